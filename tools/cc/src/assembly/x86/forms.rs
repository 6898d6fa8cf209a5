//! Every form of every instruction.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Register;

/// Each form is a mnemonic, operands, and an opcode with perhaps a value for the reg field.
/// Where two forms fit, the earlier is the one assembled.
///
/// An operand is a register's name, `1`, or a place and a size as in Intel's opcode map. Places:
/// `E` register or memory, `M` memory, `G` and `S` general and segment register in the reg field,
/// `Z` and `T` general and floating register in the opcode, `A` accumulator, `O` bare address,
/// `I` immediate, `J` relative target, `P` far target, `N` nothing but a size. Sizes: `b`, `w`, `d`,
/// `q` and `t` are 1, 2, 4, 8 and 10 bytes, `v` the operand size, `s` a byte extended to that,
/// `p` a far pointer and `x` anything.
const TABLE: &str = "
    mov Ab,Ob A0; mov Av,Ov A1; mov Ob,Ab A2; mov Ov,Av A3; mov Gb,Eb 8A; mov Gv,Ev 8B
    mov Eb,Gb 88; mov Ev,Gv 89; mov Mw,Sw 8C; mov Ev,Sw 8C; mov Sw,Ew 8E; mov Sw,Ed 8E
    mov Zb,Ib B0; mov Zv,Iv B8; mov Eb,Ib C6/0; mov Ev,Iv C7/0
    movzx Gv,Eb 0FB6; movzx Gv,Ew 0FB7; movsx Gv,Eb 0FBE; movsx Gv,Ew 0FBF
    nop - 90; xchg Av,Zv 90; xchg Zv,Av 90; xchg Gb,Eb 86; xchg Gv,Ev 87; xchg Eb,Gb 86; xchg Ev,Gv 87
    lea Gv,Mx 8D; les Gv,Mp C4; lds Gv,Mp C5; lss Gv,Mp 0FB2; lfs Gv,Mp 0FB4; lgs Gv,Mp 0FB5
    push Zv 50; push es 06; push cs 0E; push ss 16; push ds 1E; push fs 0FA0; push gs 0FA8
    push Is 6A; push Iv 68; push Ev FF/6
    pop Zv 58; pop es 07; pop ss 17; pop ds 1F; pop fs 0FA1; pop gs 0FA9; pop Ev 8F/0
    pusha Nv 60; popa Nv 61; pushf Nv 9C; popf Nv 9D; sahf - 9E; lahf - 9F; enter Iw,Ib C8; leave - C9
    test Gb,Eb 84; test Gv,Ev 85; test Eb,Gb 84; test Ev,Gv 85; test Ab,Ib A8; test Av,Iv A9
    test Eb,Ib F6/0; test Ev,Iv F7/0; test Eb,Ib F6/1; test Ev,Iv F7/1
    inc Zv 40; inc Eb FE/0; inc Ev FF/0; dec Zv 48; dec Eb FE/1; dec Ev FF/1
    not Eb F6/2; not Ev F7/2; neg Eb F6/3; neg Ev F7/3; mul Eb F6/4; mul Ev F7/4
    imul Eb F6/5; imul Ev F7/5; div Eb F6/6; div Ev F7/6; idiv Eb F6/7; idiv Ev F7/7
    imul Gv,Ev 0FAF; imul Gv,Ev,Is 6B; imul Gv,Ev,Iv 69; cbw Nv 98; cwd Nv 99
    daa - 27; das - 2F; aaa - 37; aas - 3F; aam Ib D4; aad Ib D5; salc - D6; xlat - D7
    shld Ev,Gv,Ib 0FA4; shld Ev,Gv,cl 0FA5; shrd Ev,Gv,Ib 0FAC; shrd Ev,Gv,cl 0FAD
    bt Ev,Gv 0FA3; bts Ev,Gv 0FAB; btr Ev,Gv 0FB3; btc Ev,Gv 0FBB; bsf Gv,Ev 0FBC; bsr Gv,Ev 0FBD
    bt Ev,Ib 0FBA/4; bts Ev,Ib 0FBA/5; btr Ev,Ib 0FBA/6; btc Ev,Ib 0FBA/7; bswap Zv 0FC8
    movs Nb A4; movs Nv A5; cmps Nb A6; cmps Nv A7; stos Nb AA; stos Nv AB; lods Nb AC; lods Nv AD
    scas Nb AE; scas Nv AF; ins Nb 6C; ins Nv 6D; outs Nb 6E; outs Nv 6F
    in Ab,Ib E4; in Av,Ib E5; in Ab,dx EC; in Av,dx ED; out Ib,Ab E6; out Ib,Av E7; out dx,Ab EE; out dx,Av EF
    jmp Jb EB; jmp Jv E9; jmp Ev FF/4; jmpf Pp EA; jmpf Mp FF/5; call Jv E8; call Ev FF/2; callf Pp 9A; callf Mp FF/3
    loopne Jb E0; loope Jb E1; loop Jb E2; jcxz Jb E3; retn - C3; retn Iw C2; retf - CB; retf Iw CA
    int3 - CC; int Ib CD; into - CE; iret Nv CF; bound Gv,Mx 62; hlt - F4; wait - 9B
    smsw Ew 0F01/4; mov_from_cr0 Zd 0F20C0; mov_to_cr0 Zd 0F22C0
    cmc - F5; clc - F8; stc - F9; cli - FA; sti - FB; cld - FC; std - FD

    fld Md D9/0; fld Mq DD/0; fld Mt DB/5; fld Tt D9C0; fild Mw DF/0; fild Md DB/0; fild Mq DF/5
    fst Md D9/2; fst Mq DD/2; fst Tt DDD0; fstp Md D9/3; fstp Mq DD/3; fstp Mt DB/7; fstp Tt DDD8
    fist Mw DF/2; fist Md DB/2; fistp Mw DF/3; fistp Md DB/3; fistp Mq DF/7; fxch Tt D9C8; ffree Tt DDC0
    fcom Tt D8D0; fcomp Tt D8D8; fcompp - DED9; fucom Tt DDE0; fucomp Tt DDE8; fucompp - DAE9
    fldcw Mw D9/5; fnstcw Mw D9/7; fnstsw Mw DD/7; fnstsw ax DFE0; fnclex - DBE2; fninit - DBE3
    fnsave Mx DD/6; frstor Mx DD/4; fnop - D9D0; fchs - D9E0; fabs - D9E1; ftst - D9E4; fxam - D9E5
    fld1 - D9E8; fldl2t - D9E9; fldl2e - D9EA; fldpi - D9EB; fldlg2 - D9EC; fldln2 - D9ED; fldz - D9EE
    f2xm1 - D9F0; fyl2x - D9F1; fptan - D9F2; fpatan - D9F3; fxtract - D9F4; fprem1 - D9F5
    fdecstp - D9F6; fincstp - D9F7; fprem - D9F8; fyl2xp1 - D9F9; fsqrt - D9FA; fsincos - D9FB
    frndint - D9FC; fscale - D9FD; fsin - D9FE; fcos - D9FF
";

/// Families whose members differ by three bits of the opcode.
const ARITHMETIC: [&str; 8] = ["add", "or", "adc", "sbb", "and", "sub", "xor", "cmp"];
const SHIFTS: [&str; 8] = ["rol", "ror", "rcl", "rcr", "shl", "shr", "shl", "sar"];
const FLOATING: [&str; 8] = ["add", "mul", "com", "comp", "sub", "subr", "div", "divr"];
const CONDITIONS: [&str; 16] = [
    "o", "no", "b c nae", "ae nb nc", "e z", "ne nz", "be na", "a nbe", "s", "ns", "p pe", "np po",
    "l nge", "ge nl", "le ng", "g nle",
];

/// The number of the condition that follows `j` or `set` in a mnemonic.
pub fn condition_code(suffix: &str) -> Option<u8> {
    let code = CONDITIONS
        .iter()
        .position(|names| names.split(' ').any(|name| name == suffix));
    code.map(|code| code as u8)
}

pub fn is_mnemonic(name: &str) -> bool {
    FORMS.by_name.contains_key(name)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Fixed(Register),
    One,
    RegisterOrMemory,
    Memory,
    General,
    Segment,
    GeneralInOpcode,
    FloatInOpcode,
    Accumulator,
    BareAddress,
    Immediate,
    Relative,
    FarTarget,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Bytes(u32),
    Operand,
    ExtendedByte,
    FarPointer,
    Any,
}

impl Size {
    /// In bytes, with 0 for any.
    pub fn given(self, operand_size: u32) -> u32 {
        match self {
            Self::Bytes(size) => size,
            Self::Operand | Self::ExtendedByte => operand_size,
            Self::FarPointer => operand_size + 2,
            Self::Any => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Form {
    pub name: String,
    pub operands: Vec<(Place, Size)>,
    /// The size of what an instruction without operands works on.
    pub implied: Option<Size>,
    pub opcode: Vec<u8>,
    pub extension: Option<u8>,
}

impl Form {
    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (name, operands, code) = (words.next()?.to_owned(), words.next()?, words.next()?);
        let (opcode, extension) = code.split_once('/').unwrap_or((code, ""));
        let byte = |at| u8::from_str_radix(&opcode[at..at + 2], 16).ok();
        Some(Self {
            name,
            operands: operands.split(',').filter_map(operand).collect(),
            implied: operands.strip_prefix('N').map(size),
            opcode: (0..opcode.len()).step_by(2).filter_map(byte).collect(),
            extension: extension.parse().ok(),
        })
    }

    pub fn has(&self, places: &[Place]) -> bool {
        self.operands
            .iter()
            .any(|(place, _)| places.contains(place))
    }

    pub fn has_mod_rm(&self) -> bool {
        self.has(&[Place::RegisterOrMemory, Place::Memory])
    }
}

fn operand(text: &str) -> Option<(Place, Size)> {
    if let Some(register) = Register::named(text) {
        return Some((Place::Fixed(register), Size::Any));
    }
    let place = match &text[..1] {
        "1" => Place::One,
        "E" => Place::RegisterOrMemory,
        "M" => Place::Memory,
        "G" => Place::General,
        "S" => Place::Segment,
        "Z" => Place::GeneralInOpcode,
        "T" => Place::FloatInOpcode,
        "A" => Place::Accumulator,
        "O" => Place::BareAddress,
        "I" => Place::Immediate,
        "J" => Place::Relative,
        "P" => Place::FarTarget,
        _ => return None,
    };
    Some((place, size(&text[1..])))
}

fn size(letter: &str) -> Size {
    match letter {
        "b" => Size::Bytes(1),
        "w" => Size::Bytes(2),
        "d" => Size::Bytes(4),
        "q" => Size::Bytes(8),
        "t" => Size::Bytes(10),
        "v" => Size::Operand,
        "s" => Size::ExtendedByte,
        "p" => Size::FarPointer,
        _ => Size::Any,
    }
}

/// The families, in the notation of [`TABLE`].
fn families() -> String {
    let mut text = String::new();
    for n in 0..8 {
        let name = ARITHMETIC[n];
        for (operands, low) in [
            ("Gb,Eb", 2),
            ("Gv,Ev", 3),
            ("Eb,Gb", 0),
            ("Ev,Gv", 1),
            ("Ab,Ib", 4),
        ] {
            text += &format!("{name} {operands} {:02X};", 8 * n + low);
        }
        text += &format!("{name} Ev,Is 83/{n}; {name} Av,Iv {:02X};", 8 * n + 5);
        text += &format!("{name} Eb,Ib 80/{n}; {name} Ev,Iv 81/{n}; {name} Eb,Ib 82/{n};");
        for form in [
            "Eb,1 D0", "Ev,1 D1", "Eb,cl D2", "Ev,cl D3", "Eb,Ib C0", "Ev,Ib C1",
        ] {
            text += &format!("{} {form}/{n};", SHIFTS[n]);
        }
        let name = FLOATING[n];
        text += &format!(
            "f{name} Md D8/{n}; f{name} Mq DC/{n}; fi{name} Mw DE/{n}; fi{name} Md DA/{n};"
        );
        if !name.starts_with("com") {
            // With the destination on the other side, an operation trades places with its reverse.
            let (to_top, from_top) = (0xC0 + 8 * n, 0xC0 + 8 * if n < 4 { n } else { n ^ 1 });
            text += &format!("f{name} st,Tt D8{to_top:X}; f{name} Tt,st DC{from_top:X};");
            text += &format!("f{name}p Tt,st DE{from_top:X};");
        }
    }
    for (code, names) in CONDITIONS.iter().enumerate() {
        for name in names.split(' ') {
            text +=
                &format!("j{name} Jb 7{code:X}; j{name} Jv 0F8{code:X}; set{name} Eb 0F9{code:X};");
        }
    }
    text
}

pub struct Forms {
    pub by_name: HashMap<String, Vec<Form>>,
    pub by_first_byte: Vec<Vec<Form>>,
}

pub static FORMS: LazyLock<Forms> = LazyLock::new(|| {
    let mut forms = Forms {
        by_name: HashMap::new(),
        by_first_byte: vec![Vec::new(); 256],
    };
    let text = TABLE.to_owned() + &families();
    for form in text.split([';', '\n']).filter_map(Form::parse) {
        let spread = if form.opcode.len() == 1 && form.has(&[Place::GeneralInOpcode]) {
            8
        } else {
            1
        };
        for register in 0..spread {
            forms.by_first_byte[usize::from(form.opcode[0]) + register].push(form.clone());
        }
        forms
            .by_name
            .entry(form.name.clone())
            .or_default()
            .push(form);
    }
    forms
});
