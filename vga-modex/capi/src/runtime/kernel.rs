//! The DOS that a program runs on.

use std::cell::OnceCell;
use std::rc::Rc;

use vga_modex_dos::kernel::Dos;

use crate::process::Process;

#[derive(Default)]
struct Kernel(OnceCell<Rc<Dos>>);

pub fn use_kernel(p: &Process, dos: Rc<Dos>) {
    p.state::<Kernel>().0.get_or_init(|| dos);
}

pub fn dos(p: &Process) -> &'static Dos {
    p.state::<Kernel>()
        .0
        .get()
        .expect("DOS starts before the program")
}
