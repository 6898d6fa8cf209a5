//! Hears what a program prints.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;

use vga_modex::Machine;
use vga_modex::pc::Host;
use vga_modex_dos::kernel::Parent;

/// What is printed, with each notice in brackets.
#[derive(Clone, Default)]
pub struct Output(pub Rc<RefCell<String>>);

impl Parent for Output {
    fn printed(&self, _: &Machine, bytes: &[u8], _: bool) {
        *self.0.borrow_mut() += &String::from_utf8_lossy(bytes);
    }
}

impl Host for Output {
    fn refresh(&mut self, _: &mut Machine) -> Result<(), Box<dyn Error>> {
        Ok(())
    }

    fn notice(&mut self, message: &str) {
        *self.0.borrow_mut() += &format!("[{message}]");
    }
}
