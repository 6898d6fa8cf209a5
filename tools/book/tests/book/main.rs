//! The book against the emulator. With `WRITE_BOOK=1`, what is made from code is written afresh.

mod exercises;
mod pictures;
mod references;

use std::path::{Path, PathBuf};

use vga_book::pages;

fn in_book(path: &str) -> PathBuf {
    Path::new(pages::FOLDER).join(path)
}

fn is_writing() -> bool {
    std::env::var_os("WRITE_BOOK").is_some()
}

#[test]
fn every_chapter_has_a_figure_and_an_exercise_and_no_code_that_goes_unrun() {
    let chapters = pages::chapters().unwrap();
    assert_eq!(chapters.len(), 15);
    for chapter in chapters {
        let kinds = Vec::from_iter(
            chapter
                .blocks
                .iter()
                .map(|block| Vec::from_iter(block.label.split(' ').take(2)).join(" ")),
        );
        let known = "vga figure,vga exercise,vga solution,rust src/main.rs,rust src/vga.rs,sh,text";
        let known = Vec::from_iter(known.split(','));
        assert!(kinds.iter().all(|it| known.contains(&&**it)), "{kinds:?}");
        assert!(
            known[..2].iter().all(|it| kinds.contains(&it.to_string())),
            "{}",
            chapter.name
        );
    }
}
