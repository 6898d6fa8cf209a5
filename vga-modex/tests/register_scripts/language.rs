//! Names, loops, functions and handlers in register scripts, and the slips that people make in them.

use vga_modex::Machine;
use vga_modex::register_script::{RegisterScript, StillLooping};

/// What the lines print after a mode set on line 1, or their error.
fn printed(lines: &str) -> Result<String, String> {
    let script = RegisterScript::parse(&format!("mode(0x13)\n{lines}"));
    let (mut pc, mut out) = (Machine::headless(), Vec::new());
    pc.set_counts_calls(false);
    let outcome = script.map_err(|it| it.to_string())?.run(&mut pc, &mut out);
    outcome.map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
#[expect(
    clippy::nonminimal_bool,
    reason = "Rust is the oracle for these constants"
)]
fn arithmetic_is_that_of_rust() {
    macro_rules! check {
        ($($sum:expr),*) => {$(
            let text = printed(&format!("let x = {}\nprint(x)", stringify!($sum))).unwrap();
            assert_eq!(text.split_whitespace().nth(2).unwrap(), i64::from($sum).to_string());
        )*};
    }
    check!(
        2 + 3 * 4,
        20 - 3 - 4,
        -7 / 2,
        -7 % 4,
        0xE3 & !0b100_0000,
        6 ^ 3,
        0x4B00 >> 8
    );
    check!(9 & 8 == 8, 3 > 2 || 7 <= 6 && 4 == 5, 4 != 5, (2 + 3) * 4);
}

#[test]
fn blocks_tables_and_functions_mix_with_short_commands() {
    let script = "let sizes = [\n1, 2,\n3]\nlet sums = [5; 2]\n\
        fn add(at, n) { sums[at] += n }\n\
        for i in 0..=2 {\n if !(i == 1) { add(0, sizes[i]) } else if i == 1 { add(1, 10) }\n}\n\
        let n = 0\nloop {\n n += 1; if n == 3 { break }\n peek A0000\n}\n\
        set(MAP_MASK, n)\nset(attribute::PEL_PANNING, 4)\n\
        print(sums[0], sums[1], get(sequencer::MAP_MASK) + get(PEL_PANNING))";
    let expected = "peek A0000 = 00\npeek A0000 = 00\nsums[0] = 9\nsums[1] = 15 (0x0F)\n\
        get(sequencer::MAP_MASK) + get(PEL_PANNING) = 7\n";
    assert_eq!(printed(script).unwrap(), expected);
}

#[test]
fn a_loop_that_only_watches_a_variable_sees_a_handler_change_it() {
    let script = "let n = 0\non TIMER { n += 1; pass_on() }\nlet t = bios_ticks()\n\
        while n < 1 {}\nprint(bios_ticks() - t)";
    assert_eq!(printed(script).unwrap(), "bios_ticks() - t = 1\n");
}

#[test]
fn a_slip_gets_its_line_and_its_cause() {
    let deep = format!("let x = {}1", "-".repeat(9999));
    let nested = "loop {".repeat(9999);
    for (line, cause) in [
        ("poke(VIDEO, 256)", "the byte 256 is not between 0 and 255"),
        ("poke(100, 1)", "address 64h is outside video memory"),
        ("outb(3D4h, 9)", "is written 0x3D4"),
        ("for v in 63..0 {}", "use `63 - v`"),
        ("fill(VIDEO, 1)", "`fill(address, count, byte)`"),
        ("outb(3C4, 1)", "0x3C4"),
        ("outb(DAC_DATA, 1", "a `(` is never closed"),
        ("loop {", "a `{` is never closed"),
        (
            "set(MODE_CONTROL, 1)",
            "`crtc::MODE_CONTROL` or `attribute::",
        ),
        (
            "set(overscan_color, 1)",
            "there is `attribute::OVERSCAN_COLOUR`",
        ),
        ("set(CHAIN_4, 1)", "a field of `sequencer::MEMORY_MODE`"),
        ("set(DAC_DATA, 1)", "not an indexed register, such as"),
        ("x = 1", "needs a `let`"),
        ("let x = 1 / 0", "division by zero"),
        ("let t = [1]; print(t[1])", "no element 1"),
        ("let t = [0; 999999]", "at most"),
        ("fn f() { f() }", "no call is named `f`"),
        ("break", "outside any loop"),
        ("pass_on()", "belongs in an interrupt handler"),
        ("on TIMER { loop {} }; delay(99999)", "no time to run"),
        ("loop { on TIMER {} }", "has a handler already"),
        (&deep, "at most"),
        (&nested, "at most"),
    ] {
        let error = printed(&format!("\n{line}\nretrace")).unwrap_err();
        assert!(
            error.starts_with("line 3: ") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_loop_that_only_draws_is_seen() {
    let script = RegisterScript::parse("mode 13\nloop { fill(VIDEO, 64000, 7) }").unwrap();
    let (mut run, mut pc) = (script.start(), Machine::headless());
    pc.set_counts_calls(false);
    while run.work() < 900_000 {
        run.step(&mut pc, &mut std::io::sink()).unwrap();
    }
    assert_eq!(pc.vga().frame().pixel(319, 199), 7);
}

#[test]
fn an_endless_script_is_stopped() {
    let script = RegisterScript::parse("mode 13\nloop { delay(4000000000) }").unwrap();
    let outcome = script.run(&mut Machine::headless(), &mut std::io::sink());
    assert!(outcome.unwrap_err().is::<StillLooping>());
}

#[test]
fn mutated_programs_run_or_name_a_line() {
    const SAMPLE: &str = "mode(0x13)\nlet t = [1, 2]\nfn f(a) { fill(VIDEO + a, 9, t[a % 2]) }\n\
        on TIMER { t[0] <<= 1 }\nfor i in 0..3 { if i & 1 == 0 { f(i) } else { print(sin(i, 9)) } }\n";
    let (mut random, mut pc) = (fastrand::Rng::with_seed(4), Machine::headless());
    let mut accepted = 0;
    for _ in 0..test_support::fuzz_rounds(3000) {
        let mut text = SAMPLE.to_owned();
        let at = random.usize(..text.len());
        let sign = random
            .choice(Vec::from_iter("0129ai(){}[];,=-!/.: \né".chars()))
            .unwrap();
        text.replace_range(at..at + random.usize(..2), &sign.to_string());
        let outcome = RegisterScript::parse(&text).map_err(Box::from);
        match outcome.and_then(|script| script.run(&mut pc, &mut std::io::sink())) {
            Ok(()) => accepted += 1,
            Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
    assert!(accepted > 0);
}
