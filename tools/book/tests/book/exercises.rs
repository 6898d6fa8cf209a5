//! The exercises and their judge.

use vga_book::exercise::judge;
use vga_book::figure::Figure;
use vga_book::pages;

#[test]
fn each_solution_passes_and_each_starting_point_runs_but_fails() {
    let mut faults = Vec::new();
    for chapter in pages::chapters().unwrap() {
        for (index, start) in chapter.blocks.iter().enumerate() {
            if !start.label.starts_with("vga exercise") {
                continue;
            }
            let solution = &chapter.blocks[index + 1];
            assert_eq!(solution.label, "vga solution");
            // A wait puts the solution a frame behind itself, as a reader's answer may be.
            let mut answer = solution.code.clone();
            if !start.label.contains("within=") && !answer.contains("TIMER") {
                answer = answer.replacen('\n', "\nwait_retrace()\n", 1);
            }
            let verdict =
                |answer| judge(&start.label, answer, &solution.code).map_err(|it| it.to_string());
            match (verdict(&start.code), verdict(&answer)) {
                (Err(complaint), Ok(())) if !complaint.starts_with("line ") => {
                    println!("{}, block {index}: {complaint}", chapter.name);
                }
                verdicts => faults.push(format!("{}, block {index}: {verdicts:?}", chapter.name)),
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_judge_goes_by_the_picture_and_says_what_is_wrong() {
    let verdict = |answer| {
        let solution = "mode(0x13)\nfill(VIDEO + 320 * 7 + 5, 2, 4)";
        judge("", answer, solution).map_err(|error| error.to_string())
    };
    assert_eq!(
        verdict("mode 13\npoke A08C5 9 9\nout 3C8 9\nout 3C9 2A 0 0"),
        Ok(())
    );
    for (answer, complaint) in [
        (
            "mode 13\npoke A08C5 4",
            "x = 6, y = 7. Its red, green and blue are (0, 0, 0), and should be (42, 0, 0)",
        ),
        (
            "mode 12",
            "640×480 at 60 Hz, and should be 320×200 at 70 Hz",
        ),
        ("mode 13\npoke(1)", "line 2: "),
        ("mode 13\nloop { planes = 1 }", "line 2: "),
        ("mode 13\nloop { mode(0x13) }", "far more work"),
    ] {
        assert!(verdict(answer).unwrap_err().contains(complaint), "{answer}");
    }
}

#[test]
fn panning_on_the_wrong_side_of_the_wait_is_not_smooth() {
    let script = |first: &str, second: &str| {
        format!(
            "mode_x()\nfill(VIDEO + 20, 1, 15)\n\
             for x in 0..60 {{ set(START_ADDRESS_LOW, x / 4); {first}; {second} }}"
        )
    };
    let (wait, pan) = ("wait_retrace()", "set(PEL_PANNING, 2 * (x % 4))");
    let complaint = judge("", &script(pan, wait), &script(wait, pan)).unwrap_err();
    assert!(
        complaint.to_string().contains("at the wrong time"),
        "{complaint}"
    );
}

#[test]
fn a_near_miss_at_one_of_the_books_exercises_is_explained() {
    let chapters = pages::chapters().unwrap();
    for (chapter, exercise, right, wrong, complaint) in [
        (1, 0, "320 * y, 320", "320 * y, 319", "x = 319, y = 0."),
        (2, 0, "0x43", "3", "SCAN_LINE is 03h, and should be 43h"),
        (
            2,
            1,
            "outb(ATTRIBUTE, 1)",
            "",
            "COLOUR is 00h, and should be 01h",
        ),
        (13, 1, "was_held = held[0x39]", "held[0x39] = 0", "Frame "),
        (7, 0, "SHIFT_256 | ", "", "Keep SHIFT_256 set"),
        (
            14,
            0,
            "box(old[page], 0)",
            "fill(VIDEO + 19200 * page, 19200, 0)",
            "x = 0, y = 140.",
        ),
    ] {
        let pairs = chapters[chapter - 1].blocks.windows(2);
        let mut pairs = pairs.filter(|pair| pair[1].label == "vga solution");
        let pair = pairs.nth(exercise).unwrap();
        let (label, solution) = (&pair[0].label, &pair[1].code);
        let verdict = judge(label, &solution.replace(right, wrong), solution);
        let verdict = verdict.expect_err(complaint).to_string();
        assert!(verdict.contains(complaint), "{verdict}");
    }
}

#[test]
fn an_endless_script_gives_the_page_its_turn() {
    for body in [
        "",
        "fill(VIDEO, 65536, 1)",
        "mode(0x13)",
        "\nplanes\n",
        "print(1)",
    ] {
        let mut figure = Figure::new(&format!("mode 13\nloop {{{body}}}")).unwrap();
        assert!(!figure.advance(std::time::Duration::from_secs(9)).unwrap());
        assert!(figure.work() < 300_000 && figure.printed().len() < 5000);
    }
}
