//! The pages that are made from code.

use std::fs;

use vga_book::pages;
use vga_modex::register_script::constant;
use vga_modex::vga::{Unchained, Unit, Vga};

use crate::{in_book, is_writing};

/// A page's own words end here, and the rest of it is made.
const MARK: &str = "<!-- The rest is made from the code: see tools/book/README.md. -->\n";

fn hold(name: &str, made: &str) {
    let page = fs::read_to_string(in_book(name)).unwrap();
    let (words, rest) = page.split_once(MARK).unwrap();
    if rest != made {
        assert!(is_writing(), "{name} is behind the code");
        fs::write(in_book(name), [words, MARK, made].concat()).unwrap();
    }
}

/// Documentation without rustdoc's links.
fn plain(text: &str) -> String {
    let mut text = text.replace("[`", "`");
    while let Some(start) = text.find("`](") {
        let end = start + text[start..].find(')').unwrap();
        text.replace_range(start + 1..=end, "");
    }
    text.replace("`]", "`")
}

/// The constants of a source file that scripts know, as rows for ports and rows for values.
fn port_rows(source: &str) -> [String; 2] {
    let (mut rows, mut words) = ([String::new(), String::new()], String::new());
    for line in source.lines() {
        if let Some(more) = line.strip_prefix("///") {
            words += more;
            continue;
        }
        let meaning = plain(&std::mem::take(&mut words));
        if let Some((name, rest)) = line
            .strip_prefix("pub const ")
            .and_then(|it| it.split_once(':'))
            && let Ok(value) = constant(&format!("port::{name}"))
        {
            rows[usize::from(rest.contains("u8"))] +=
                &format!("| {value:02X}h | `{name}` |{meaning} |\n");
        }
    }
    rows
}

fn bit_numbers(mask: u8) -> String {
    match (mask.ilog2(), mask.trailing_zeros()) {
        (high, low) if high == low => format!("Bit {low}"),
        (high, low) => format!("Bits {high}–{low}"),
    }
}

#[test]
fn the_register_reference_is_that_of_the_code() {
    let mut page = String::new();
    for (title, source) in [
        (
            "The card's ports",
            include_str!("../../../../vga-modex/src/vga/port.rs"),
        ),
        (
            "The PC's ports",
            include_str!("../../../../vga-modex/src/pc/port.rs"),
        ),
    ] {
        let [ports, values] = port_rows(source);
        page += &format!("\n## {title}\n\n| Port | Name | Meaning |\n|---|---|---|\n{ports}");
        page += &format!("\n| Value | Name | Meaning |\n|---|---|---|\n{values}");
    }
    let mut mode_x = Vga::new();
    mode_x.set_unchained_mode(Unchained::X320x240);
    let cards = [
        Vga::in_mode(0x12).unwrap(),
        Vga::in_mode(0x13).unwrap(),
        mode_x,
    ];
    let titles = [
        "sequencer",
        "graphics controller",
        "CRT controller",
        "attribute controller",
    ];
    for (unit, title) in Unit::ALL.into_iter().zip(titles) {
        let (module, port) = (unit.module_name(), unit.index_port());
        page += &format!(
            "\n## The {title}\n\nIts index port is {port:X}h, and its names are in `{module}`.\n\n"
        );
        page += "| Index | Register | 12h | 13h | X |\n|---|---|---|---|---|\n";
        for register in unit.registers() {
            let (index, name, meaning) = (register.index, register.name, plain(register.meaning));
            page += &format!("| {index:02X}h | **`{name}`**<br>{meaning}");
            for (&(mask, name), meaning) in register.fields.iter().zip(register.field_meanings) {
                page += &format!("<br>{}, `{name}`: {}", bit_numbers(mask), plain(meaning));
            }
            page.extend(
                cards
                    .iter()
                    .map(|it| format!(" | {:02X}", it.register(unit, index))),
            );
            page += " |\n";
        }
    }
    hold("registers.md", &page);
}

#[test]
fn the_toolbox_is_that_of_the_chapters() {
    let chapters = pages::chapters().unwrap();
    let code = String::from_iter(chapters.iter().map(|it| it.file("src/vga.rs")));
    hold(
        "toolbox.md",
        &format!("\n```rust\n{}\n```\n", code.trim_end()),
    );
}
