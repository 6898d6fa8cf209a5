//! A loaded program: its descriptor, its memory, and the ways into its code.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};
use std::path::Path;
use std::ptr::NonNull;

use super::Cpu;

/// The native code of one of the program's functions.
pub type Function = unsafe extern "C" fn();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compiler {
    Borland,
    Microsoft,
    Watcom,
    Djgpp,
}

/// What a program's compiler and memory model decide.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub compiler: Compiler,
    pub is_flat: bool,
    pub has_far_code: bool,
    pub has_far_data: bool,
}

impl Dialect {
    /// Whether the program was written for 16 bits, whatever its model now.
    pub fn is_real_mode_compiler(self) -> bool {
        matches!(self.compiler, Compiler::Borland | Compiler::Microsoft)
    }

    /// The size of an `int`, and of a slot on the stack.
    #[inline]
    pub fn int_bytes(self) -> u32 {
        if self.is_flat { 4 } else { 2 }
    }
}

/// Where a `longjmp` arrives, in a native frame that is still live.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Landing(NonNull<[*mut c_void; 5]>);

/// A string literal of the generated code.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Message(*const c_char);

impl Message {
    pub fn text(self) -> &'static str {
        // SAFETY: only generated code makes one, and the shared object is never unloaded.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.and_then(|text| text.to_str().ok()).unwrap_or_default()
    }
}

#[repr(C)]
pub struct Host {
    pub catch_up: extern "C" fn(),
    pub halt: extern "C" fn(),
    pub read: extern "C" fn(u32, u32) -> u32,
    pub write: extern "C" fn(u32, u32, u32),
    pub copy: extern "C" fn(u32, u32, u32),
    pub input: extern "C" fn(u32, u32) -> u32,
    pub output: extern "C" fn(u32, u32, u32),
    pub interrupt: extern "C" fn(u32),
    pub find: extern "C" fn(u32) -> Function,
    pub library: extern "C" fn(u32, u32),
    pub set_jump: extern "C" fn(Landing, u32),
    pub forget_landing: extern "C" fn(Landing),
    pub divide_error: extern "C" fn(),
    pub stop: extern "C" fn(Message),
}

#[repr(C)]
struct Data {
    bytes: *const u8,
    address: u32,
    length: u32,
}

#[repr(C)]
struct Entry {
    function: Option<Function>,
    address: u32,
}

#[repr(C)]
struct Variable {
    name: Message,
    address: u32,
}

#[repr(C)]
struct Descriptor {
    compiler: u32,
    model: u32,
    code_segment: u32,
    data_segment: u32,
    end: u32,
    flat_end: u32,
    data: *const Data,
    entries: *const Entry,
    routines: *const Message,
    variables: *const Variable,
    main: Function,
    before_main: Option<Function>,
    after_main: Option<Function>,
    cpu: &'static Cpu,
    host: *mut Host,
    memory: *mut Cell<u8>,
    memory_bytes: usize,
    run: unsafe extern "C" fn(Function, Landing),
    jump: unsafe extern "C" fn(Landing) -> !,
}

pub struct Program {
    pub dialect: Dialect,
    pub cpu: &'static Cpu,
    /// RAM by linear address. The parts that the card, the ROMs and the page frame hide are unused.
    pub memory: &'static [Cell<u8>],
    pub code_segment: u16,
    pub data_segment: u16,
    /// Where the image ends in conventional memory, and in flat memory.
    pub end: u32,
    pub flat_end: u32,
    /// The names of the routines that it calls, by its numbers for them.
    pub routines: Vec<&'static str>,
    pub variables: HashMap<&'static str, u32>,
    pub main: Function,
    pub before_main: Option<Function>,
    pub after_main: Option<Function>,
    /// In the order of their addresses.
    entries: Vec<(u32, Function)>,
    descriptor: &'static Descriptor,
}

/// The elements of a list before the one that ends it.
///
/// # Safety
/// `first` must be null or lead to such a list, which lasts.
unsafe fn list<T: 'static>(first: *const T, is_end: impl Fn(&T) -> bool) -> Vec<&'static T> {
    // SAFETY: the caller's promise, and nothing past the end is asked for.
    let elements = (0..).map_while(|index| unsafe { first.add(index).as_ref() });
    elements.take_while(|element| !is_end(element)).collect()
}

impl Program {
    /// Loads a shared object that `modex cc` built, for good, and puts its data in its memory.
    pub fn load(shared_object: &Path, host: Host) -> Result<Self, libloading::Error> {
        // SAFETY: it is the program that the user asked to run, whose one symbol is a descriptor.
        // That vouches for every pointer in it.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(shared_object)?));
            let descriptor = *library.get::<&'static Descriptor>(b"dos_program")?;
            descriptor.host.write(host);
            let memory = std::slice::from_raw_parts(descriptor.memory, descriptor.memory_bytes);
            for data in list(descriptor.data, |data| data.bytes.is_null()) {
                let bytes = std::slice::from_raw_parts(data.bytes, data.length as usize);
                for (cell, &byte) in memory[data.address as usize..].iter().zip(bytes) {
                    cell.set(byte);
                }
            }
            let entries = list(descriptor.entries, |entry| entry.function.is_none());
            let mut entries: Vec<_> = (entries.iter())
                .filter_map(|entry| Some((entry.address, entry.function?)))
                .collect();
            entries.sort_by_key(|&(address, _)| address);
            let routines = list(descriptor.routines, |name| name.0.is_null());
            let variables = list(descriptor.variables, |variable| variable.name.0.is_null());
            Ok(Self {
                dialect: descriptor.dialect(),
                cpu: descriptor.cpu,
                memory,
                code_segment: descriptor.code_segment as u16,
                data_segment: descriptor.data_segment as u16,
                end: descriptor.end,
                flat_end: descriptor.flat_end,
                routines: routines.iter().map(|name| name.text()).collect(),
                variables: (variables.iter())
                    .map(|variable| (variable.name.text(), variable.address))
                    .collect(),
                main: descriptor.main,
                before_main: descriptor.before_main,
                after_main: descriptor.after_main,
                entries,
                descriptor,
            })
        }
    }

    /// The code that has this linear address.
    #[inline]
    pub fn function_at(&self, address: u32) -> Option<Function> {
        let index = self.entries.binary_search_by_key(&address, |entry| entry.0);
        index.ok().map(|index| self.entries[index].1)
    }

    /// The file and line from which the program last called the library, as `GAME.C:12`.
    pub fn position(&self) -> &'static str {
        Message(self.cpu.position.get()).text()
    }

    /// Runs a function of the program's. It ends early if [`jump`](Self::jump) is given the
    /// landing that `begin` was.
    pub fn run(&self, function: Function, begin: impl FnOnce(Landing)) {
        let mut native = [std::ptr::null_mut(); 5];
        let landing = Landing(NonNull::from(&mut native));
        begin(landing);
        // SAFETY: functions come from the descriptor, and reach no memory but the program's.
        unsafe { (self.descriptor.run)(function, landing) };
    }

    /// Abandons the native frames below a landing.
    ///
    /// # Safety
    /// Its frame must be live, and no frame of Rust's below it may have anything to drop.
    pub unsafe fn jump(&self, landing: Landing) -> ! {
        // SAFETY: the caller's promise.
        unsafe { (self.descriptor.jump)(landing) }
    }
}

impl Descriptor {
    fn dialect(&self) -> Dialect {
        use Compiler::*;
        const MEDIUM: u32 = 2;
        const COMPACT: u32 = 3;
        const LARGE: u32 = 4;
        const HUGE: u32 = 5;
        const FLAT: u32 = 6;
        Dialect {
            compiler: [Borland, Microsoft, Watcom, Djgpp][self.compiler as usize],
            is_flat: self.model == FLAT,
            has_far_code: matches!(self.model, MEDIUM | LARGE | HUGE),
            has_far_data: matches!(self.model, COMPACT | LARGE | HUGE),
        }
    }
}
