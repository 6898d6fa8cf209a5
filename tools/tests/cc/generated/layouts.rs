//! Writes a program that prints the size of random structures, and the bit where each member starts.

use super::dice::Dice;

const PRELUDE: &str = "#include <stdio.h>
#include <string.h>
enum small { FEW = 3 };
enum wide { MANY = 300 };
struct inner { char a; long b; char c; };
FILE *results;
void first_bit(void *object, int size) {
    int bit = 0;
    while (!(((char *)object)[bit / 8] >> bit % 8 & 1)) bit++;
    fprintf(results, \" %d\", bit);
    memset(object, 0, size);
}
";

/// A member's declaration, and what sets its lowest bit. `@` stands for its name.
fn member(dice: &mut Dice, may_pad: bool) -> (String, &'static str) {
    let plain = "char @, char @[3], short @, int @, long @, float @, double @, long double @, \
        char *@, void (*@)(), enum small @, enum wide @, struct inner @";
    let (ty, bits) = match dice.below(8) {
        0..3 => return (dice.pick(plain).into(), "*(char *)&s.@ = 1"),
        3 => ("unsigned char", 8),
        _ => (dice.pick("unsigned, unsigned, int, unsigned short"), 16),
    };
    match dice.below(10) {
        0 if may_pad => (
            format!("{ty} @ : 1; {ty} : {}", dice.below(bits)),
            "s.@ = 1",
        ),
        _ => (format!("{ty} @ : {}", 1 + dice.below(bits)), "s.@ = 1"),
    }
}

/// The structures, and a program that writes a line of `RESULTS.OUT` about each.
pub fn program(seed: u32, count: usize) -> (Vec<String>, String) {
    let mut dice = Dice(seed);
    let (mut records, mut text, mut calls) = (Vec::new(), PRELUDE.to_owned(), String::new());
    for number in 0..count {
        let (mut members, mut probes) = (String::new(), String::new());
        let keyword = if number % 10 == 9 { "union" } else { "struct" };
        for name in ["a", "b", "c", "d", "e"] {
            let (declaration, setting) = member(&mut dice, keyword == "struct");
            members += &format!("{declaration}; ").replace('@', name);
            probes += &format!("{setting}; first_bit(&s, sizeof s);\n").replace('@', name);
        }
        let record = format!("{keyword} {{ {members}}}");
        text += &format!(
            "void part{number}(void) {{ static {record} s;
            fprintf(results, \"%d\", (int)sizeof s);\n{probes}fputc('\\n', results); }}\n"
        );
        calls += &format!("part{number}();\n");
        records.push(record);
    }
    text += &format!(
        "int main(void) {{ results = fopen(\"RESULTS.OUT\", \"w\");\n{calls}return fclose(results); }}\n"
    );
    (records, text)
}
