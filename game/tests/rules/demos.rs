//! The demo format.

use tommy::data::demo::{Demo, Input, Keys, MAX_FRAMES};

const VERSION_1: &str = "tommy-demo 1\nseed 1994\n1 5 f2\n30 4 right+ctrl\n12 5 -\n";
const VERSION_2: &str = "tommy-demo 2\nseed 0\nlevel 3\n2 4 left+use+next\n1 0 special+weapon\n";

#[test]
fn both_versions_are_written_as_they_were_read() {
    for text in [VERSION_1, VERSION_2] {
        assert_eq!(Demo::parse(text).unwrap().to_string(), text);
    }
}

#[test]
fn a_line_is_so_many_frames_of_one_input() {
    let demo = Demo::parse(VERSION_1).unwrap();
    let inputs: Vec<_> = demo.inputs().collect();
    assert_eq!((demo.seed, demo.level, inputs.len()), (1994, 0, 43));
    assert_eq!(
        inputs[1..31],
        [Input {
            ticks: 4,
            keys: Keys::RIGHT | Keys::JUMP
        }; 30]
    );
}

#[test]
fn a_recording_is_version_1_until_it_needs_more() {
    let mut demo = Demo::new(7, 0);
    (0..2).for_each(|_| {
        demo.push(Input {
            ticks: 4,
            keys: Keys::WARP,
        })
    });
    assert_eq!(demo.to_string(), "tommy-demo 1\nseed 7\n2 4 w\n");
    demo.push(Input {
        ticks: 4,
        keys: Keys::USE,
    });
    assert!(demo.to_string().starts_with("tommy-demo 2\n"));
}

#[test]
fn letter_case_spacing_and_line_ends_do_not_matter() {
    let typed = VERSION_1
        .to_uppercase()
        .replace(' ', " \t")
        .replace('\n', " \r\n\r\n");
    assert_eq!(Demo::parse(&typed), Demo::parse(VERSION_1));
}

#[test]
fn any_number_of_ticks_is_read() {
    let demo = Demo::parse("tommy-demo 1\nseed 1\n1 99999999999999999999999 -").unwrap();
    assert_eq!(demo.inputs().next().unwrap().ticks, u32::MAX);
}

#[test]
fn a_fault_is_told_with_its_line() {
    let too_long = format!("{MAX_FRAMES} 5 -");
    for (old, new, message) in [
        ("tommy-demo", "hello", "line 1: not a demo"),
        (
            "demo 1",
            "demo 5",
            "line 1: this game reads demo versions 1 to 4",
        ),
        ("1994", "32768", "line 2: expected `seed`"),
        ("1 5 f2", "level 2", "line 3: expected FRAMES TICKS KEYS"),
        ("f2", "esc", "line 3: \"esc\" is not a key"),
        ("f2", "use", "line 3: the key use needs version 2"),
        ("30 4", "30 -4", "line 4: \"-4\" is not a whole number"),
        ("12 5 -", &too_long, "line 5: a demo holds at most"),
    ] {
        let error = Demo::parse(&VERSION_1.replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_damaged_demo_is_refused_or_survives_being_written() {
    let (rounds, mut random, mut refused) = (
        test_support::fuzz_rounds(3000),
        fastrand::Rng::with_seed(5),
        0,
    );
    for _ in 0..rounds {
        let mut text: Vec<_> = random
            .choice([VERSION_1, VERSION_2])
            .unwrap()
            .chars()
            .collect();
        let at = random.usize(..text.len());
        let new = random
            .choice(["", "0", "9999999999", "+", "-", " ", "\n", "#", "é"])
            .unwrap();
        text.splice(at..at + random.usize(..2), new.chars());
        match Demo::parse(&String::from_iter(text)) {
            Ok(demo) => assert_eq!(Demo::parse(&demo.to_string()), Ok(demo)),
            Err(_) => refused += 1,
        }
    }
    assert!((rounds / 10..rounds).contains(&refused));
}
