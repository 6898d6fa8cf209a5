//! The programs in `cases/`, each of which shows one way in which DOS's C was not today's.
//!
//! `NAME.expected` holds what Borland C++ 3.1's build of it printed in DOSBox, unless the program's
//! first comment names another source.

use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::Folder;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cc/cases")
}

fn prints_what_is_expected(name: &str) {
    let scratch = Folder::with(&[]);
    for source in ["C", "CPP", "ASM"].map(|extension| format!("{name}.{extension}")) {
        if let Ok(text) = fs::read(folder().join(&source)) {
            scratch.write(&source, text);
        }
    }
    let expected = fs::read_to_string(folder().join(format!("{name}.expected"))).unwrap();
    scratch.build(".").prints("wait 120000", name, &expected);
}

macro_rules! cases {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            prints_what_is_expected(&stringify!($name).to_uppercase());
        }
    )*};
}

cases! {
    arith asmfile asmport asmptr bgi crt doslib dosname evalord farptr fgbest fgcga fgdither fggif
    fgmisc fgtxtpg fgworld intfile intvid intwrap jumpout laxc laxcpp msasm msgraph pace pack
    percent segptr stray classes gnuc msext narrow order pointers streams
}
