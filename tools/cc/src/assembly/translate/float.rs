//! The x87's instructions.

use super::operands::Operands;
use crate::assembly::x86::decode::Operand;

const TOP: &str = "DOS_ST(0)";
const SECOND: &str = "DOS_ST(1)";
const POP: &str = " dos.top++;";

impl Operands<'_> {
    pub fn float(self) -> Option<String> {
        let name = self.step.instruction.name.strip_prefix('f')?;
        let statement = self
            .float_with_operands(name)
            .or_else(|| on_the_stack(name))?;
        Some(self.with_address(statement))
    }

    fn float_with_operands(self, name: &str) -> Option<String> {
        let operands = &self.step.instruction.operands;
        let is_memory = matches!(operands.first()?, Operand::Memory { .. });
        let (size, first) = (self.size(0), self.read(0));
        let (kind, name) = name
            .strip_prefix('i')
            .map_or(("real", name), |name| ("integer", name));
        let source = if is_memory {
            format!("dos_asm_load_{kind}(at, {size}, DOS_HERE)")
        } else {
            self.read(operands.len() - 1)
        };
        let target = if operands.len() == 2 {
            first.as_str()
        } else {
            TOP
        };
        let (name, pop) = name
            .strip_suffix('p')
            .map_or((name, ""), |name| (name, POP));
        let statement = match name {
            "ld" => format!("dos_push_float({source});"),
            "st" if is_memory => format!("dos_asm_store_{kind}(at, {size}, {TOP}, DOS_HERE);"),
            "st" => format!("{first} = {TOP};"),
            "add" => format!("{target} += {source};"),
            "sub" => format!("{target} -= {source};"),
            "mul" => format!("{target} *= {source};"),
            "div" => format!("{target} /= {source};"),
            "subr" => format!("{target} = {source} - {target};"),
            "divr" => format!("{target} = {source} / {target};"),
            "com" | "ucom" => format!("dos_asm_compare({source});"),
            "xch" => format!("{{ double value = {first}; {first} = {TOP}; {TOP} = value; }}"),
            // No register is ever marked as full.
            "free" => String::new(),
            "ldcw" => format!("dos.float_control = {first};"),
            "nstcw" => self.write(0, "dos.float_control"),
            "nstsw" => self.write(0, "dos_asm_float_status()"),
            "nsave" | "rstor" => format!(
                "dos_asm_f{name}(at, {}, DOS_HERE);",
                self.step.instruction.operand_size
            ),
            _ => return None,
        };
        Some(statement + pop)
    }
}

fn on_the_stack(name: &str) -> Option<String> {
    let constant = |value: f64| format!("dos_push_float({value:?});");
    let function = |name: &str| format!("{TOP} = __builtin_{name}({TOP}); dos_asm_conclude(0);");
    let into_second = |value: String| format!("{SECOND} = {value};{POP}");
    let two_results = |first: &str, pushed: &str| {
        format!(
            "{{ double x = {TOP}; {TOP} = {first}; dos_push_float({pushed}); dos_asm_conclude(0); }}"
        )
    };
    Some(match name {
        "nop" => String::new(),
        "ninit" => "dos_asm_fninit();".into(),
        "nclex" => "dos.float_status &= 0x7F00;".into(),
        "incstp" => POP.into(),
        "decstp" => "dos.top--;".into(),
        "ld1" => constant(1.0),
        "ldz" => constant(0.0),
        "ldpi" => constant(std::f64::consts::PI),
        "ldl2t" => constant(std::f64::consts::LOG2_10),
        "ldl2e" => constant(std::f64::consts::LOG2_E),
        "ldlg2" => constant(std::f64::consts::LOG10_2),
        "ldln2" => constant(std::f64::consts::LN_2),
        "chs" => format!("{TOP} = -{TOP};"),
        "abs" => function("fabs"),
        "sqrt" | "sin" | "cos" => function(name),
        "rndint" => format!("{TOP} = dos_asm_round({TOP});"),
        "2xm1" => format!(
            "{TOP} = __builtin_expm1({TOP} * {:?});",
            std::f64::consts::LN_2
        ),
        "scale" => format!("{TOP} *= __builtin_exp2(__builtin_trunc({SECOND}));"),
        "yl2x" => into_second(format!("{SECOND} * __builtin_log2({TOP})")),
        "yl2xp1" => into_second(format!(
            "{SECOND} * __builtin_log1p({TOP}) * {:?}",
            std::f64::consts::LOG2_E
        )),
        "patan" => into_second(format!("__builtin_atan2({SECOND}, {TOP})")),
        "ptan" => two_results("__builtin_tan(x)", "1"),
        "sincos" => two_results("__builtin_sin(x)", "__builtin_cos(x)"),
        "xtract" => two_results("__builtin_logb(x)", "x / __builtin_exp2(__builtin_logb(x))"),
        "prem" => format!("dos_asm_remainder(__builtin_fmod({TOP}, {SECOND}));"),
        "prem1" => format!("dos_asm_remainder(__builtin_remainder({TOP}, {SECOND}));"),
        "tst" => "dos_asm_compare(0);".into(),
        "xam" => "dos_asm_examine();".into(),
        "compp" | "ucompp" => format!("dos_asm_compare({SECOND});{POP}{POP}"),
        _ => return None,
    })
}
