//! The integer instructions that do not jump.

use super::operands::{Operands, general};
use crate::assembly::x86::decode::Operand;
use crate::assembly::x86::{AX, BP, BX, DS, DX, REPEAT_PREFIX, SP, condition_code};

const CARRY: &str = "dos.flags & DOS_CARRY";

impl Operands<'_> {
    pub fn integer(self) -> Option<String> {
        let name = self.step.instruction.name;
        let statement = match name {
            // These work out their address in a way of their own.
            "lea" => return Some(self.write(0, &self.offset(None))),
            "pop" => {
                let store = self.with_address(self.write(0, "value"));
                return Some(format!(
                    "{{ dos_u32 value = dos_pop{}(); {store} }}",
                    8 * self.step.instruction.operand_size
                ));
            }
            "bt" | "bts" | "btr" | "btc" => return Some(self.bit_test()),
            _ => self
                .arithmetic()
                .or_else(|| self.movement())
                .or_else(|| self.system())?,
        };
        Some(self.with_address(statement))
    }

    fn arithmetic(self) -> Option<String> {
        let name = self.step.instruction.name;
        let (a, b, c, size) = (self.read(0), self.read(1), self.read(2), self.size(0));
        let bits = 8 * size;
        let result = match name {
            "add" => format!("dos_asm_add({a}, {b}, 0, {bits})"),
            "adc" => format!("dos_asm_add({a}, {b}, {CARRY}, {bits})"),
            "sub" | "cmp" => format!("dos_asm_subtract({a}, {b}, 0, {bits})"),
            "sbb" => format!("dos_asm_subtract({a}, {b}, {CARRY}, {bits})"),
            "neg" => format!("dos_asm_subtract(0, {a}, 0, {bits})"),
            "inc" => format!("dos_asm_increment({a}, {bits})"),
            "dec" => format!("dos_asm_decrement({a}, {bits})"),
            "and" | "test" => format!("dos_asm_logic({a} & {b}, {bits})"),
            "or" => format!("dos_asm_logic({a} | {b}, {bits})"),
            "xor" => format!("dos_asm_logic({a} ^ {b}, {bits})"),
            "not" => format!("~{a}"),
            "shl" | "shr" | "sar" | "rol" | "ror" | "rcl" | "rcr" => {
                format!("dos_asm_{name}({a}, {b}, {bits})")
            }
            "shld" | "shrd" => format!("dos_asm_{name}({a}, {b}, {c}, {bits})"),
            "bsf" | "bsr" => format!("dos_asm_scan({a}, {b}, {})", u8::from(name == "bsr")),
            "bswap" => format!("__builtin_bswap32({a})"),
            "imul" if !c.is_empty() => format!("dos_asm_product({b}, {c}, 1, {bits})"),
            "imul" if !b.is_empty() => format!("dos_asm_product({a}, {b}, 1, {bits})"),
            "mul" | "imul" => {
                return Some(format!(
                    "dos_asm_multiply({a}, {}, {bits});",
                    u8::from(name == "imul")
                ));
            }
            "div" | "idiv" => {
                return Some(format!(
                    "if (!dos_asm_divide({a}, {}, {bits})) dos_divide_error();",
                    u8::from(name == "idiv")
                ));
            }
            "daa" | "das" => {
                return Some(format!(
                    "dos_asm_adjust_packed({});",
                    if name == "daa" { 1 } else { -1 }
                ));
            }
            "aaa" | "aas" => {
                return Some(format!(
                    "dos_asm_adjust_unpacked({});",
                    if name == "aaa" { 1 } else { -1 }
                ));
            }
            "aam" => {
                return Some(format!(
                    "if (!dos_asm_split_digits({a})) dos_divide_error();"
                ));
            }
            "aad" => {
                return Some(format!(
                    "dos.a.x = dos_asm_logic((dos_u8)(dos.a.h * {a} + dos.a.l), 8);"
                ));
            }
            _ => format!(
                "dos_asm_holds({})",
                condition_code(name.strip_prefix("set")?)?
            ),
        };
        Some(if matches!(name, "cmp" | "test") {
            result + ";"
        } else {
            self.write(0, &result)
        })
    }

    fn bit_test(self) -> String {
        let (bits, number) = (8 * self.size(0), self.read(1));
        let change = match self.step.instruction.name {
            "bts" => self.write(0, "value | bit"),
            "btr" => self.write(0, "value & ~bit"),
            "btc" => self.write(0, "value ^ bit"),
            _ => String::new(),
        };
        // A register can number a bit far beyond the operand.
        let beyond = format!(
            "((dos_i{bits}){number} >> {}) * {}",
            bits.trailing_zeros(),
            bits / 8
        );
        let address =
            self.address(matches!(self.get(1), Some(Operand::Register(_))).then_some(&beyond));
        let at = address.map_or(String::new(), |address| format!("at = {address}, "));
        let value = self.read(0);
        format!(
            "{{ dos_u32 {at}value = {value}, bit = 1u << {number} % {bits}; dos_asm_set(DOS_CARRY, value & bit); {change} }}"
        )
    }

    fn movement(self) -> Option<String> {
        let instruction = &self.step.instruction;
        let (name, size, address_size) = (
            instruction.name,
            instruction.operand_size,
            instruction.address_size,
        );
        let (a, b, bits) = (self.read(0), self.read(1), 8 * size);
        Some(match name {
            "nop" | "wait" => String::new(),
            "mov" | "movzx" => self.write(0, &b),
            "movsx" => self.write(0, &format!("(dos_i{}){b}", 8 * self.size(1))),
            "xchg" => format!(
                "{{ dos_u32 value = {b}; {} {} }}",
                self.write(1, &a),
                self.write(0, "value")
            ),
            "les" | "lds" | "lss" | "lfs" | "lgs" => {
                // A flat program's far pointers are linear, and no longer than its near ones.
                let segment = if self.image.word_size == 4 {
                    "0".into()
                } else {
                    format!("dos_read16(at + {size})")
                };
                format!("{a} = dos_read{bits}(at); dos.{} = {segment};", &name[1..])
            }
            "cbw" => format!(
                "{} = (dos_i{}){};",
                general(AX, size),
                bits / 2,
                general(AX, size / 2)
            ),
            "cwd" => format!(
                "{} = -({} >> {});",
                general(DX, size),
                general(AX, size),
                bits - 1
            ),
            "xlat" => {
                let offset = format!(
                    "(dos_u{})({} + dos.a.l)",
                    8 * address_size,
                    general(BX, address_size)
                );
                format!(
                    "dos.a.l = dos_read8({} * 16u + {offset});",
                    self.segment(DS)
                )
            }
            "push" => format!("dos_push{bits}({a});"),
            "pusha" => {
                let pushes = (0..8).map(|number| {
                    format!(
                        " dos_push{bits}({});",
                        if number == SP {
                            "top".into()
                        } else {
                            general(number, size)
                        }
                    )
                });
                format!(
                    "{{ dos_u32 top = dos.sp.e;{} }}",
                    pushes.collect::<String>()
                )
            }
            "popa" => {
                let pop = |number| {
                    if number == SP {
                        format!("dos_pop{bits}(); ")
                    } else {
                        format!("{} = dos_pop{bits}(); ", general(number, size))
                    }
                };
                (0..8).rev().map(pop).collect()
            }
            "enter" => format!("dos_asm_open_frame({a}, {b}, {bits});"),
            "leave" => format!(
                "DOS_SP = dos.bp.e; {} = dos_pop{bits}();",
                general(BP, size)
            ),
            "movs" | "cmps" | "stos" | "lods" | "scas" | "ins" | "outs" => {
                let repeat = instruction.repeat.map_or("DOS_ONCE", |prefix| {
                    if prefix == REPEAT_PREFIX {
                        "DOS_WHILE_EQUAL"
                    } else {
                        "DOS_WHILE_UNEQUAL"
                    }
                });
                let (name, mask) = (
                    name.to_ascii_uppercase(),
                    super::operands::hex(-1, address_size),
                );
                format!(
                    "dos_asm_string(DOS_{name}, {repeat}, {size}, {}, {mask}, DOS_HERE);",
                    self.segment(DS)
                )
            }
            _ => return None,
        })
    }

    fn system(self) -> Option<String> {
        let (a, b, bits) = (
            self.read(0),
            self.read(1),
            8 * self.step.instruction.operand_size,
        );
        Some(match self.step.instruction.name {
            "clc" => "dos.flags &= ~DOS_CARRY;".into(),
            "stc" => "dos.flags |= DOS_CARRY;".into(),
            "cmc" => "dos.flags ^= DOS_CARRY;".into(),
            "cld" => "dos.flags &= ~DOS_DIRECTION;".into(),
            "std" => "dos.flags |= DOS_DIRECTION;".into(),
            "cli" => "dos.flags &= ~DOS_INTERRUPTS;".into(),
            "sti" => "dos_asm_load_flags(dos.flags | DOS_INTERRUPTS, 32, DOS_HERE);".into(),
            "salc" => format!("dos.a.l = -({CARRY});"),
            "lahf" => "dos.a.h = dos_asm_flags();".into(),
            "sahf" => "dos_asm_load_flags(dos.a.h, 8, DOS_HERE);".into(),
            "pushf" => format!("dos_push{bits}(dos_asm_flags());"),
            "popf" => format!("dos_asm_load_flags(dos_pop{bits}(), {bits}, DOS_HERE);"),
            "in" => self.write(0, &format!("dos_in({b}, {})", self.size(0))),
            "out" => format!("dos_out({a}, {}, {b});", self.size(1)),
            // Real mode, with a coprocessor.
            "smsw" | "mov_from_cr0" => self.write(0, "0x10"),
            "mov_to_cr0" => format!(
                "if ({a} & 1) {}",
                super::stop("the program enters protected mode")
            ),
            "hlt" => "dos_halt();".into(),
            "int" => format!("dos_interrupt({a});"),
            "int3" => "dos_interrupt(3);".into(),
            "into" => "if (dos.flags & DOS_OVERFLOW) dos_interrupt(4);".into(),
            "bound" => {
                let limit = |offset| format!("(dos_i{bits})dos_read{bits}(at + {offset})");
                format!(
                    "if ((dos_i{bits}){a} < {} || (dos_i{bits}){a} > {}) dos_interrupt(5);",
                    limit(0),
                    limit(bits / 8)
                )
            }
            _ => return None,
        })
    }
}
