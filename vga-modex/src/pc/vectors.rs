//! Handlers, and the table at address 0 that leads to them.
//!
//! A vector is an address, as on a PC. A handler is a closure, so it is given an address in the ROM
//! when it is first installed, and whatever leads to that address runs it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::low_memory::LowMemory;
use super::{FarPointer, Machine, Processor, Registers, rom};

/// Vectors that lead round in a circle would overflow the stack, as they do on a real PC. A call
/// this deep is left out.
const MAX_DEPTH: u8 = 100;
/// The first handlers, which include the BIOS's, keep their addresses for good.
const LASTING_ENTRIES: u16 = 256;

/// The registers of an interrupt that passes none. No service has this function.
fn no_request() -> Registers {
    Registers {
        ax: u16::MAX,
        ..Registers::default()
    }
}

/// An interrupt handler. Keep the one that you replace, to call it or to put it back.
///
/// ```
/// use std::time::Duration;
/// use vga_modex::pc::{Handler, Machine, vector};
///
/// let mut pc = Machine::headless();
/// let old = pc.vector(vector::TIMER);
/// let (handler, ticks) = Handler::with_state(0, move |pc, ticks| {
///     *ticks += 1;
///     old.call(pc);
/// });
/// pc.set_vector(vector::TIMER, handler);
/// pc.delay(Duration::from_secs(1))?;
/// assert_eq!(ticks.get(), 18);
/// # Ok::<(), vga_modex::Closed>(())
/// ```
#[derive(Clone)]
pub struct Handler(Code);

#[derive(Clone)]
enum Code {
    Closure(Rc<dyn Fn(&mut Machine)>),
    /// An address that no closure has: an `iret`, a table, or a routine of a C program.
    At(FarPointer),
}

impl Handler {
    /// A handler that may even run inside itself. For one with variables, see
    /// [`with_state`](Self::with_state). It has nobody to return [`Closed`](super::Closed) to: it
    /// just returns, and the main loop's next wait reports it.
    pub fn new(handler: impl Fn(&mut Machine) + 'static) -> Self {
        Self(Code::Closure(Rc::new(handler)))
    }

    /// A handler that reads and changes its caller's registers, as a driver does.
    ///
    /// ```
    /// use vga_modex::pc::{Handler, Machine, Registers};
    ///
    /// let mut pc = Machine::headless();
    /// let bios = pc.vector(0x12);
    /// pc.set_vector(0x12, Handler::with_registers(move |pc, registers| {
    ///     bios.call_with(pc, registers);
    ///     registers.ax -= 128;
    /// }));
    /// let mut registers = Registers::default();
    /// pc.call_bios(0x12, &mut registers, &mut [])?;
    /// assert_eq!(registers.ax, 512);
    /// # Ok::<(), vga_modex::Closed>(())
    /// ```
    pub fn with_registers(handler: impl Fn(&mut Machine, &mut Registers) + 'static) -> Self {
        Self::new(move |pc| {
            let mut registers = pc.vectors.registers;
            handler(pc, &mut registers);
            pc.take_over_from_stand_in();
            pc.vectors.registers = registers;
        })
    }

    /// Runs the handler: this is how one handler chains to another.
    #[track_caller]
    pub fn call(&self, pc: &mut Machine) {
        pc.begin_call();
        if pc.vectors.depth == MAX_DEPTH {
            return;
        }
        pc.vectors.depth += 1;
        match &self.0 {
            Code::Closure(closure) => closure(pc),
            Code::At(address) if let Some(processor) = pc.vectors.processor.clone() => {
                let mut registers = pc.vectors.registers;
                processor.call(pc, *address, &mut registers);
                pc.vectors.registers = registers;
            }
            Code::At(address) => {
                let program = pc.devices.low_memory.program;
                if !program.is_some_and(|program| program.call(pc, *address)) {
                    pc.vectors.registers.carry = true;
                }
            }
        }
        pc.take_over_from_stand_in();
        pc.vectors.depth -= 1;
    }

    /// Runs the handler with these registers. If there is nothing to run, it sets the carry flag.
    #[track_caller]
    pub fn call_with(&self, pc: &mut Machine, registers: &mut Registers) {
        pc.begin_call();
        let callers = std::mem::replace(&mut pc.vectors.registers, *registers);
        self.call(pc);
        *registers = std::mem::replace(&mut pc.vectors.registers, callers);
    }
}

/// Handlers are equal when one is a clone of the other.
impl PartialEq for Handler {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Code::Closure(one), Code::Closure(other)) => Rc::ptr_eq(one, other),
            (Code::At(one), Code::At(other)) => one == other,
            _ => false,
        }
    }
}

/// The CPU's part of a machine, which belongs to the program and is in no snapshot.
#[derive(Clone)]
pub(super) struct Vectors {
    /// By physical address.
    handlers: BTreeMap<u32, (FarPointer, Handler)>,
    next_entry: u16,
    pub processor: Option<Rc<dyn Processor>>,
    /// Those of the handler that is running.
    registers: Registers,
    /// The buffer of the BIOS call that is passing through a hook.
    pub buffer: Vec<u8>,
    /// Whether the BIOS ended that call with [`Closed`](super::Closed).
    pub was_closed: bool,
    depth: u8,
    /// How many hardware interrupts are being served.
    pub nesting: u8,
    /// How many hardware interrupts there have been.
    pub served: u64,
}

impl Vectors {
    pub fn new() -> Self {
        Self {
            handlers: BTreeMap::new(),
            next_entry: 0,
            processor: None,
            registers: no_request(),
            buffer: Vec::new(),
            was_closed: false,
            depth: 0,
            nesting: 0,
            served: 0,
        }
    }

    fn handler_at(&self, address: FarPointer) -> Handler {
        let known = self.handlers.get(&address.physical());
        known.map_or(Handler(Code::At(address)), |(_, handler)| handler.clone())
    }

    /// The next entry in turn that no vector leads to.
    fn free_entry(&mut self, memory: &LowMemory) -> FarPointer {
        loop {
            let entry = rom::handler_entry(self.next_entry);
            self.next_entry += 1;
            if self.next_entry == rom::HANDLER_ENTRIES {
                self.next_entry = LASTING_ENTRIES;
            }
            let leads_here = |number| memory.vector(number).physical() == entry.physical();
            if !self.handlers.contains_key(&entry.physical()) || !(0..=u8::MAX).any(leads_here) {
                return entry;
            }
        }
    }

    /// Carries each vector that leads to a handler in either memory over from `present`.
    /// With a CPU the program is in memory and goes back too, so its vectors must.
    pub fn keep_handlers(&self, present: &LowMemory, restored: &mut LowMemory) {
        if self.processor.is_some() {
            return;
        }
        for number in 0..=u8::MAX {
            let (now, then) = (present.vector(number), restored.vector(number));
            let is_handler = |address: FarPointer| self.handlers.contains_key(&address.physical());
            if now != then && (is_handler(now) || is_handler(then)) {
                restored.set_vector(number, now);
            }
        }
    }
}

/// Which handlers were running at one moment, from [`Machine::handler_depth`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandlerDepth {
    calls: u8,
    nesting: u8,
    is_in_mouse_callback: bool,
}

impl Machine {
    /// For `setjmp`: the handlers that are running now.
    pub fn handler_depth(&self) -> HandlerDepth {
        self.ask(|pc| HandlerDepth {
            calls: pc.vectors.depth,
            nesting: pc.vectors.nesting,
            is_in_mouse_callback: pc.devices.mouse.driver.is_in_callback,
        })
    }

    /// For `longjmp`: forgets the handlers that have begun since `depth`, which will never return.
    pub fn leave_handlers(&mut self, depth: HandlerDepth) {
        self.begin_call();
        (self.vectors.depth, self.vectors.nesting) = (depth.calls, depth.nesting);
        self.devices.mouse.driver.is_in_callback = depth.is_in_mouse_callback;
        self.recheck_devices();
    }

    /// The handler of an interrupt, as DOS's `getvect` gives it.
    pub fn vector(&self, number: u8) -> Handler {
        self.ask(|pc| pc.vectors.handler_at(pc.devices.low_memory.vector(number)))
    }

    /// Installs a handler, as DOS's `setvect` does.
    ///
    /// A handler of a hardware interrupt, such as [`vector::TIMER`](super::vector::TIMER), must
    /// chain to the old one or call [`end_of_interrupt`](Self::end_of_interrupt), or it will not be
    /// called again.
    pub fn set_vector(&mut self, number: u8, handler: Handler) {
        let address = self.address_of(&handler);
        self.devices.low_memory.set_vector(number, address);
    }

    /// An address that runs a handler, for a vector, [`call_far`](Self::call_far) or a driver's
    /// callback. Unless a vector holds it, it may pass to another handler after 512 later ones.
    pub fn address_of(&mut self, handler: &Handler) -> FarPointer {
        self.begin_call();
        if let Code::At(address) = handler.0 {
            return address;
        }
        let mut known = self.vectors.handlers.values();
        if let Some((address, _)) = known.find(|(_, known)| known == handler) {
            return *address;
        }
        let address = self.vectors.free_entry(&self.devices.low_memory);
        self.place_handler(address, handler.clone());
        address
    }

    /// Gives a handler an address of your choice, for a driver that programs know by the bytes
    /// around its entry.
    pub fn place_handler(&mut self, address: FarPointer, handler: Handler) {
        self.begin_call();
        (self.vectors.handlers).insert(address.physical(), (address, handler));
    }

    /// Whether a handler has this address. It is not counted as a call.
    pub fn has_handler_at(&self, address: FarPointer) -> bool {
        self.vectors.handlers.contains_key(&address.physical())
    }

    /// Runs the handler at an address, as `call far` does. If there is none, it sets the carry flag.
    #[track_caller]
    pub fn call_far(&mut self, address: FarPointer, registers: &mut Registers) {
        self.begin_call();
        self.vectors.handler_at(address).call_with(self, registers);
    }

    /// Runs an interrupt's handler with interrupts disabled, as `int` does.
    #[track_caller]
    pub fn interrupt(&mut self, number: u8) {
        self.interrupt_with(number, &mut no_request());
    }

    #[track_caller]
    pub(super) fn interrupt_with(&mut self, number: u8, registers: &mut Registers) {
        self.begin_call();
        let were_enabled = std::mem::replace(&mut self.devices.interrupts_enabled, false);
        self.call_far(self.devices.low_memory.vector(number), registers);
        self.devices.interrupts_enabled = were_enabled;
        self.recheck_devices();
    }
}
