//! Stored files and the high-score table.
#![cfg(feature = "files")]

mod held;
mod updates;

use std::fs;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use vga_modex::host::scores::{HighScores, NameEntry};
use vga_modex::host::store::{MAX_BYTES, Slot, Store, replace_file};

type Table = HighScores<3>;

const VERSION_1: &str = include_str!("scores-v1.toml");

fn slot_holding(bytes: impl AsRef<[u8]>) -> (TempDir, Slot<'static, Table>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scores.toml"), bytes).unwrap();
    let slot = Store::at(folder.path()).slot("scores");
    (folder, slot)
}

fn table(rows: &[(&str, u32)]) -> Table {
    let mut table = Table::default();
    for (name, score) in rows {
        table.insert(name, *score);
    }
    table
}

#[test]
fn a_version_1_table_opens_however_an_editor_saved_it() {
    let windows = format!("\u{feff}\r\n{}\x1a", VERSION_1.replace('\n', "\r\n"));
    for text in [VERSION_1, &windows] {
        let (_folder, slot) = slot_holding(text);
        assert_eq!(slot.load().value, Some(table(&[("Ann", 900), ("Bob", 40)])));
    }
}

#[test]
fn the_folder_appears_with_the_first_save_and_names_stay_text() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("a/b");
    let slot = Store::at(&folder).slot("scores");
    let loaded = slot.load();
    assert!(loaded.value.is_none() && loaded.problems.is_empty() && !folder.exists());

    let scores = table(&[("\"'\\\n[x]#", 7)]);
    slot.save(&scores).unwrap();
    assert_eq!(slot.load().value, Some(scores));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn an_unreadable_file_is_reported_and_kept_and_saving_goes_on_beside_it() {
    let cases = [
        (String::new(), "entries"),
        (VERSION_1.replace("900", "many"), "line 5"),
        (VERSION_1.replace("= 1", "= 2"), "later release"),
        ("#".repeat(MAX_BYTES as usize + 1), "larger than"),
    ];
    for (text, cause) in cases {
        let (folder, slot) = slot_holding(&text);
        assert_eq!(slot.load().value, None);
        for score in [1, 2] {
            slot.save(&table(&[("Cy", score)])).unwrap();
        }
        let loaded = slot.load();
        assert_eq!(loaded.value, Some(table(&[("Cy", 2)])));
        let [problem] = &loaded.problems[..] else {
            panic!("{:?}", loaded.problems)
        };
        let problem = problem.to_string();
        assert!(problem.contains("scores.toml"), "{problem}");
        assert!(problem.contains(cause), "{problem}");
        let kept = fs::read_to_string(folder.path().join("scores.toml"));
        assert_eq!(kept.unwrap(), text);
    }
}

#[test]
fn a_value_that_fails_its_check_is_kept_too() {
    let (folder, slot) = slot_holding(VERSION_1);
    let slot = slot.checked_by(|table| match table.entries().len() {
        2 => Err("two is wrong".to_owned()),
        _ => Ok(()),
    });
    assert!(slot.load().problems[0].to_string().contains("two is wrong"));
    slot.save(&Table::default()).unwrap();
    let kept = fs::read_to_string(folder.path().join("scores.toml"));
    assert_eq!(kept.unwrap(), VERSION_1);
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error() {
    let (folder, _) = slot_holding(VERSION_1);
    let slot = Store::at(folder.path().join("scores.toml")).slot("scores");
    let error = slot.save(&Table::default()).unwrap_err();
    assert!(error.to_string().contains("cannot be written"), "{error}");
}

#[test]
fn a_named_file_that_cannot_be_read_is_not_saved_over() {
    let (folder, _) = slot_holding("a letter");
    let path = folder.path().join("scores.toml");
    assert!(Slot::file(&path).save(&Table::default()).is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), "a letter");
}

#[test]
fn an_error_does_not_name_the_draft() {
    let folder = tempfile::tempdir().unwrap();
    let error = replace_file(&folder.path().join("missing/file"), b"new").unwrap_err();
    assert!(!error.to_string().contains("draft"), "{error}");
}

#[test]
fn a_draft_that_a_crash_left_is_removed_but_not_one_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (".vga-modex-draft-aB3xYz", 3600),
        (".vga-modex-draft-Qr7sTu", 0),
        (".draft-letter", 3600),
    ];
    for (name, age) in files {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        let written = SystemTime::now() - Duration::from_secs(age);
        file.set_modified(written).unwrap();
    }
    replace_file(&folder.path().join("file"), b"new").unwrap();
    let are_left = files.map(|(name, _)| folder.path().join(name).exists());
    assert_eq!(are_left, [false, true, true]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let (folder, _) = slot_holding("old");
    let (link, file) = (
        folder.path().join("link"),
        folder.path().join("scores.toml"),
    );
    std::os::unix::fs::symlink(&file, &link).unwrap();
    replace_file(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(file).unwrap(), b"new");
}

#[test]
fn a_tie_does_not_displace_an_older_score() {
    let mut scores = table(&[("a", 10), ("b", 30), ("c", 10)]);
    assert_eq!(scores.insert("d", 10), None);
    assert_eq!(scores.insert("e", 30), Some(1));
    let names: Vec<_> = scores.entries().iter().map(|row| &row.name).collect();
    assert_eq!(names, ["b", "e", "a"]);
    assert_eq!(Table::default().place_of(0), None);
}

#[test]
fn an_edited_table_is_sorted() {
    let (_folder, slot) = slot_holding(VERSION_1.replace("900", "9"));
    assert_eq!(slot.load().value, Some(table(&[("Bob", 40), ("Ann", 9)])));
}

#[test]
fn a_name_is_typed_within_its_length() {
    let mut entry = NameEntry::new(4);
    for &ascii in b"\x08 Ax\x08l\0\r\xe9 Bcd" {
        entry.type_key(ascii);
    }
    assert_eq!(entry.name(), "Al B");
}

#[test]
fn a_name_is_spun_round_the_wheel() {
    let mut entry = NameEntry::new(4);
    entry.spin(1);
    entry.spin(2);
    entry.type_key(b'a');
    entry.spin(-4);
    assert_eq!(entry.name(), "C9");
}

#[test]
fn a_name_holds_letters_of_any_script_and_counts_them_as_letters() {
    let mut entry = NameEntry::new(4);
    "\tJörðin".chars().for_each(|it| _ = entry.type_char(it));
    assert_eq!(entry.name(), "Jörð");
}

#[test]
fn a_run_has_one_row_with_its_best_score() {
    let mut scores = table(&[("a", 30), ("b", 10)]);
    let places = [20, 20, 5, 40].map(|score| scores.insert_run("r", "c", score));
    assert_eq!(places, [Some(1), None, None, Some(0)]);
    let points = Vec::from_iter(scores.entries().iter().map(|row| row.score));
    assert_eq!(points, [40, 30, 10]);

    let (_folder, slot) = slot_holding("entries = []");
    scores.insert("d", 50);
    slot.save(&scores).unwrap();
    let stored = slot.load().value.unwrap();
    let (name, score) = ("c".to_owned(), 40);
    assert_eq!(stored.place_of_run("r"), Some(1));
    assert_eq!(
        stored.entries()[1],
        vga_modex::host::scores::Entry { name, score }
    );
}

#[test]
fn saving_goes_on_past_any_number_of_unreadable_files() {
    let (folder, slot) = slot_holding("damaged");
    for number in 2..=30 {
        fs::write(folder.path().join(format!("scores.{number}.toml")), "[").unwrap();
    }
    for score in 1..=3 {
        slot.save(&table(&[("Cy", score)])).unwrap();
        assert_eq!(slot.load().value, Some(table(&[("Cy", score)])));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 31);
    assert_eq!(Store::at(folder.path()).slot_names(), ["scores"]);
}

#[test]
fn the_file_written_last_counts_whatever_its_name() {
    let (folder, slot) = slot_holding(VERSION_1);
    let (old, new) = (slot.load().value.unwrap(), table(&[("Cy", 1)]));
    let spare = folder.path().join("scores.2.toml");
    Slot::file(&spare).save(&new).unwrap();
    let file = fs::File::options().write(true).open(spare).unwrap();
    let (now, hour) = (SystemTime::now(), Duration::from_secs(3600));
    for (time, order) in [(now + hour, [&new, &old]), (now - hour, [&old, &new])] {
        file.set_modified(time).unwrap();
        assert_eq!(slot.load().value.as_ref(), Some(order[0]));
        assert!(slot.load_all().flatten().eq(order.into_iter().cloned()));
    }
    slot.remove().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
