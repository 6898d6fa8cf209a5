//! Reading a routine's instructions: to list them, and to learn how it returns.

use std::collections::BTreeMap;
use std::fmt::Write;

use iced_x86::{
    Code, Decoder, DecoderOptions, Formatter, Instruction, Mnemonic, NasmFormatter, OpKind,
    Register,
};
use vga_modex::pc::FarPointer;
use vga_modex::{Machine, vga};

use super::symbols::Symbols;
use super::value::{further, load};

/// Bounds a walk through what is not code.
const MAX_INSTRUCTIONS: usize = 20_000;
/// How far from a routine's start a case of its `switch` is believed to be.
const MAX_ROUTINE_BYTES: u16 = 0x2000;
const INT: u8 = 0xCD;
/// The stub of an overlay that is not loaded, in Borland's and Microsoft's programs.
const OVERLAY_INTERRUPT: u8 = 0x3F;

/// How a routine returns, and so where its arguments are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// `ret`. The first argument was pushed last, and the caller removes them.
    NearC,
    /// `retf`, and likewise.
    FarC,
    /// `ret` with the number of bytes to remove. The first argument was pushed first.
    NearPascal(u16),
    /// `retf` with that number.
    FarPascal(u16),
    /// `iret`.
    Interrupt,
}

impl Convention {
    /// What lies on the stack above the arguments.
    pub(super) fn return_bytes(self) -> u16 {
        match self {
            Self::NearC | Self::NearPascal(_) => 2,
            Self::FarC | Self::FarPascal(_) => 4,
            Self::Interrupt => 6,
        }
    }

    pub(super) fn is_near(self) -> bool {
        matches!(self, Self::NearC | Self::NearPascal(_))
    }

    pub(super) fn pascal_bytes(self) -> Option<u16> {
        match self {
            Self::NearPascal(bytes) | Self::FarPascal(bytes) => Some(bytes),
            _ => None,
        }
    }

    fn of_return(it: &Instruction) -> Option<Self> {
        Some(match (it.mnemonic(), it.immediate16()) {
            (Mnemonic::Ret, 0) => Self::NearC,
            (Mnemonic::Ret, bytes) => Self::NearPascal(bytes),
            (Mnemonic::Retf, 0) => Self::FarC,
            (Mnemonic::Retf, bytes) => Self::FarPascal(bytes),
            (Mnemonic::Iret, _) => Self::Interrupt,
            _ => return None,
        })
    }

    /// The one way in which all of a routine's paths return.
    pub(super) fn of_routine(pc: &mut Machine, entry: FarPointer) -> Result<Self, &'static str> {
        let code = reach(pc, entry, false);
        if (code.get(&entry.physical())).is_some_and(|line| line.it.mnemonic() == Mnemonic::Pop) {
            return Err("it takes its return address off the stack");
        }
        let mut returns = code.values().filter_map(|line| Self::of_return(&line.it));
        let first = returns.next().ok_or("it leads to no return instruction")?;
        (returns.all(|other| other == first).then_some(first)).ok_or("it returns in several ways")
    }
}

struct Line {
    place: FarPointer,
    bytes: Vec<u8>,
    it: Instruction,
}

impl Line {
    fn at(pc: &mut Machine, place: FarPointer) -> Option<Self> {
        // A read from the card would change its latches.
        if vga::ADDRESSES.contains(&place.physical()) {
            return None;
        }
        let bytes: [u8; 16] = load(pc, place);
        let mut window = bytes;
        let skipped = usize::from(restore_floating_point(&mut window));
        let ip = u64::from(place.offset) + skipped as u64;
        let it = Decoder::with_ip(16, &window[skipped..], ip, DecoderOptions::NONE).decode();
        let bytes = bytes[..(skipped + it.len()).min(bytes.len())].to_vec();
        (!it.is_invalid()).then_some(Self { place, bytes, it })
    }

    fn target(&self) -> Option<FarPointer> {
        let it = &self.it;
        match it.op0_kind() {
            OpKind::NearBranch16 => Some(FarPointer::new(self.place.segment, it.near_branch16())),
            OpKind::FarBranch16 => {
                Some(FarPointer::new(it.far_branch_selector(), it.far_branch16()))
            }
            _ => None,
        }
    }

    fn falls_through(&self) -> bool {
        self.it.mnemonic() != Mnemonic::Jmp
            && Convention::of_return(&self.it).is_none()
            && self.bytes != [INT, OVERLAY_INTERRUPT]
    }

    /// Where the `jmp [cs:bx+table]` of a `switch` leads.
    fn cases(&self, pc: &mut Machine, entry: FarPointer) -> Vec<FarPointer> {
        if self.it.code() != Code::Jmp_rm16 || self.it.segment_prefix() != Register::CS {
            return Vec::new();
        }
        let at = |offset| FarPointer::new(self.place.segment, offset);
        let table = at(self.it.memory_displacement32() as u16);
        (0..256)
            .map(|index| load::<u16>(pc, further(table, 2 * index)))
            .take_while(|case| case.wrapping_sub(entry.offset) < MAX_ROUTINE_BYTES)
            .map(at)
            .collect()
    }
}

/// Compilers turn the first two bytes of a 387's instruction into a call of their emulator. This
/// puts the instruction back from the second byte on, and says whether there was one.
fn restore_floating_point(bytes: &mut [u8; 16]) -> bool {
    const ESCAPE: u8 = 0xD8;
    const WAIT: u8 = 0x9B;
    const DS_SS_CS_ES: [u8; 4] = [0x3E, 0x36, 0x2E, 0x26];
    match bytes {
        [INT, number @ 0x34..=0x3B, ..] => *number = ESCAPE + (*number - 0x34),
        [INT, number @ 0x3C, opcode, ..] => {
            (*number, *opcode) = (DS_SS_CS_ES[usize::from(*opcode >> 6)], *opcode | ESCAPE);
        }
        [INT, number @ 0x3D, ..] => *number = WAIT,
        _ => return false,
    }
    true
}

/// The instructions that jumps lead to from `entry`, by physical address.
fn reach(pc: &mut Machine, entry: FarPointer, guesses_tables: bool) -> BTreeMap<u32, Line> {
    let (mut lines, mut pending) = (BTreeMap::new(), vec![entry]);
    while let Some(place) = pending.pop().filter(|_| lines.len() < MAX_INSTRUCTIONS) {
        if lines.contains_key(&place.physical()) {
            continue;
        }
        let Some(line) = Line::at(pc, place) else {
            continue;
        };
        if guesses_tables {
            pending.extend(line.cases(pc, entry));
        }
        pending.extend(
            line.target()
                .filter(|_| line.it.mnemonic() != Mnemonic::Call),
        );
        if line.falls_through() {
            pending.push(further(place, line.bytes.len() as u16));
        }
        lines.insert(place.physical(), line);
    }
    lines
}

/// In nasm's syntax, with the addresses of the map.
pub fn listing(pc: &mut Machine, entry: FarPointer, symbols: &Symbols) -> String {
    let mut formatter = NasmFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_show_branch_size(false);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    let (mut text, mut next) = (String::new(), None);
    for (address, line) in reach(pc, entry, true) {
        let Line { place, mut it, .. } = line;
        if next.is_some_and(|next| next != address) {
            text += "  ...\n";
        }
        next = Some(address + line.bytes.len() as u32);
        if place == entry || symbols.name_at(place).is_some() {
            let _ = writeln!(text, "{}:", symbols.describe(place));
        }
        if let Some(target) = line
            .target()
            .filter(|_| it.op0_kind() == OpKind::FarBranch16)
        {
            it.set_far_branch_selector(symbols.address(target).segment);
        }
        let mut words = String::new();
        formatter.format(&it, &mut words);
        let hex: String = line.bytes.iter().map(|it| format!("{it:02X}")).collect();
        let _ = write!(text, "  {}  {hex:14}  ", symbols.address(place));
        let _ = match name_in(&line, symbols) {
            Some(name) => writeln!(text, "{words:28} ; {name}"),
            None => writeln!(text, "{words}"),
        };
    }
    if text.is_empty() {
        text = format!("There is no instruction at {}.\n", symbols.describe(entry));
    }
    text
}

/// The routine or the variable that an instruction refers to.
fn name_in<'a>(line: &Line, symbols: &'a Symbols) -> Option<&'a str> {
    let (it, offset) = (&line.it, line.it.memory_displacement32() as u16);
    if let Some(target) = line.target() {
        return symbols.name_at(target);
    }
    let is_variable =
        it.op_kinds().any(|kind| kind == OpKind::Memory) && it.memory_displ_size() > 1;
    match it.memory_segment() {
        Register::DS if is_variable => symbols.variable_at(offset),
        Register::CS if is_variable => symbols.name_at(FarPointer::new(line.place.segment, offset)),
        _ => None,
    }
}
