//! Writes a program that prints the values of random expressions, none of which can trap.

use super::dice::Dice;

const DECLARATIONS: &str = "
char c0 = 27, c1 = -76, c2 = -128, tc;
unsigned char b0 = 233, b1 = 128, b2 = 65, tb;
int i0 = 101, i1 = -26439, i2 = 25469, i3 = -301, ti;
unsigned u0 = 34548U, u1 = 65535U, u2 = 7984U, tu;
short s0 = -4350, ts;
unsigned short w0 = 50219U, tw;
long l0 = -441948570L, l1 = 70001L, tl;
unsigned long m0 = 2209874059UL, m1 = 22UL, tm;
enum plain { EA = 3, EB = 200, EC = 32767 } e0 = EB;
enum mixed { KA = -39, KB = 320 } e1 = KA;
struct { unsigned a : 3; int b : 5; unsigned c : 12; int d : 4; unsigned e : 16; }
    f = { 5, -7, 3161, 4, 46591U }, tf;
float r0 = -2.75;
double d0 = 0.375, d1 = -1.5;
";

const POINTERS: &str = "
char far *pc = (char far *)0x2345FF00L;
long far *pl = (long far *)0x23450010L;
char huge *hc = (char huge *)0x50000008L;
int huge *hi = (int huge *)0x61230004L;
";

const VARIABLES: &str = "c0, c1, c2, b0, b1, b2, i0, i1, i2, i3, u0, u1, u2, s0, w0, l0, l1, \
    m0, m1, e0, e1, f.a, f.b, f.c, f.d, f.e";
const LITERALS: &str = "0, 1, 2, 7, 200, 255, 256, 320, 32767, 32768, 40000, 65535, 65536, 0x7FFF, \
    0x8000, 0xFFFF, 0x10000, 0x80000000, 0177777, 3U, 40000U, 5L, 9UL, 'a', '\\xE9', '\\377', \
    EB, EC, KA, sizeof(long)";
const TYPES: &str = "char, signed char, unsigned char, short, unsigned short, int, unsigned, \
    long, unsigned long";
const TARGETS: &str = "tc, tb, ti, tu, ts, tw, tl, tm, tf.a, tf.b, tf.c, tf.d, tf.e";
const COMPARISONS: &str = "<, <=, >, >=, ==, !=";

/// Old compilers run out of room in a long function.
const IN_EACH_FUNCTION: usize = 50;

/// An operator and its right operand. No divisor is 0 or -1, and no shift is too long.
fn operation(dice: &mut Dice, depth: u32) -> (&'static str, String) {
    let operator = dice.pick("+, +, -, -, *, *, /, %, &, |, ^, <<, >>");
    let operand = integer(dice, depth);
    let operand = match operator {
        "/" | "%" => format!("({operand} & ~1 | 2)"),
        "<<" | ">>" if dice.below(2) == 0 => dice.below(16).to_string(),
        "<<" | ">>" => format!("({operand} & 15)"),
        _ => operand,
    };
    (operator, operand)
}

fn integer(dice: &mut Dice, depth: u32) -> String {
    let Some(depth) = depth.checked_sub(1).filter(|_| dice.below(8) > 0) else {
        let leaves = [VARIABLES, VARIABLES, LITERALS][dice.below(3) as usize];
        return dice.pick(leaves).into();
    };
    let left = integer(dice, depth);
    match dice.below(16) {
        0 | 1 => format!("({}{left})", dice.pick("-, -, ~, ~, !, +")),
        2 | 3 => format!("(({}){left})", dice.pick(TYPES)),
        4 | 5 => format!(
            "({left} {} {})",
            dice.pick(COMPARISONS),
            integer(dice, depth)
        ),
        6 => format!("({left} {} {})", dice.pick("&&, ||"), integer(dice, depth)),
        7 => format!(
            "({left} & 1 ? {} : {})",
            integer(dice, depth),
            integer(dice, depth)
        ),
        _ => {
            let (operator, right) = operation(dice, depth);
            format!("({left} {operator} {right})")
        }
    }
}

/// Whole expressions, in which each variable is changed at most once between sequence points.
fn expression(dice: &mut Dice, has_segments: bool) -> String {
    let (value, target) = (integer(dice, 2), dice.pick(TARGETS));
    let real = dice.pick("r0, d0, d1, 0.25, 1.5f");
    match dice.below(if has_segments { 20 } else { 17 }) {
        0 => format!("{target} = {value}, {target}"),
        1 | 2 => {
            let (operator, right) = operation(dice, 1);
            format!("{target} = {value}, {target} {operator}= {right}, {target}")
        }
        3 => format!(
            "{target} = {value}, {target}{}, {target}",
            dice.pick("++, --")
        ),
        4 => format!("(long)({value} % 30000 {} {real})", dice.pick("+, -, *")),
        5 => format!("{value} {} {real}", dice.pick(COMPARISONS)),
        17 => format!("{} {} {value}", dice.pick("pc, pl"), dice.pick("+, -")),
        18 => {
            let (pointer, sign) = (dice.pick("hc, hi"), dice.pick("+, -"));
            format!("{pointer} {sign} {value} % 70000L - {pointer}")
        }
        19 => {
            let pointer = dice.pick("pc, pl, hc, hi");
            format!(
                "{pointer} + {value} % 70000L {} {pointer}",
                dice.pick(COMPARISONS)
            )
        }
        _ => integer(dice, 3),
    }
}

/// The expressions, and a program that writes each one's value on a line of `RESULTS.OUT`.
pub fn program(seed: u32, count: usize, has_segments: bool) -> (Vec<String>, String) {
    let mut dice = Dice(seed);
    let expressions = Vec::from_iter((0..count).map(|_| expression(&mut dice, has_segments)));
    let pointers = if has_segments { POINTERS } else { "" };
    let mut text = format!(
        "#include <stdio.h>{DECLARATIONS}{pointers}FILE *results;
        void put(unsigned long value) {{ fprintf(results, \"%lx\\n\", value); }}\n"
    );
    let mut calls = String::new();
    for (number, some) in expressions.chunks(IN_EACH_FUNCTION).enumerate() {
        text += &format!("void part{number}(void) {{\n");
        text.extend(
            some.iter()
                .map(|it| format!("put((unsigned long)({it}));\n")),
        );
        text += "}\n";
        calls += &format!("part{number}();\n");
    }
    text += &format!(
        "int main(void) {{ results = fopen(\"RESULTS.OUT\", \"w\");\n{calls}return fclose(results); }}\n"
    );
    (expressions, text)
}
