//! Replacing, checking and profiling the routines of a packed program of ours.

use std::fs;
use std::process::Command;

use tempfile::TempDir;
use vga_modex::Machine;
use vga_modex::pc::Speed;
use vga_modex_dos::cpu::Stop;
use vga_modex_dos::port::{Call, Difference, Port, Reg, Report, Result};

/// 5 + (30 - 10) + 12 / 4 + 2 dots.
const STATUS: u8 = 30;

fn load() -> (Port, Machine, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/port/CALLS.ASM");
    let mut nasm = Command::new("nasm");
    nasm.args([source, "-o", "calls.com"]).current_dir(&folder);
    assert!(nasm.status().unwrap().success());
    let mut pc = Machine::headless();
    pc.set_speed(Speed::LocalBus486);
    let port = Port::load(&mut pc, &folder.path().join("calls.com"), &[], ()).unwrap();
    (port, pc, folder)
}

fn play(prepare: impl FnOnce(&mut Port) -> Result) -> Result<Report> {
    let (mut port, mut pc, _folder) = load();
    prepare(&mut port)?;
    port.play(&mut pc)
}

fn subtract(_: &mut Call, a: i16, b: i16) -> Result<i16> {
    Ok(a - b)
}

fn divide(_: &mut Call, a: u16, b: u16) -> Result<u16> {
    Ok(a / b)
}

fn dot(call: &mut Call) -> Result {
    call.poke(0xA0000 + 321, 7);
    call.outb(0x61, 3);
    call.update("dots", |dots: &mut u16| *dots += 1)
}

#[test]
#[ignore = "needs nasm"]
fn true_replacements_agree_in_each_convention() {
    let report = play(|port| {
        port.replace("subtract", subtract)?;
        port.replace("DIVIDE", divide)?;
        port.replace("dot", dot)?;
        port.check_all();
        Ok(())
    });
    let report = report.unwrap();
    assert_eq!(report.stop, Stop::Ended(STATUS));
    assert_eq!(
        report.to_string(),
        "subtract: 1 of 1 calls agree\ndivide: 1 of 1 calls agree\ndot: 2 of 2 calls agree\n"
    );
}

#[test]
#[ignore = "needs nasm"]
fn a_replacement_calls_its_original_and_other_routines() {
    let report = play(|port| {
        port.replace("0000:0102", |call: &mut Call, a: i16, b: i16| {
            let usual: i16 = call.original()?;
            let reversed: i16 = call.original_with((b, a + 1))?;
            let quotient: i16 = call.call("divide", (700_i16, 7_i16))?;
            Ok(usual + reversed + quotient)
        })?;
        Ok(())
    });
    assert_eq!(report.unwrap().stop, Stop::Ended(STATUS - 21 + 100));
}

#[test]
#[ignore = "needs nasm"]
fn the_check_names_the_first_register_byte_port_or_pixel_that_differs() {
    let difference = |slip: fn(&mut Call) -> Result| {
        let outcome = play(|port| {
            let wrong = move |call: &mut Call| dot(call).and_then(|()| slip(call));
            port.replace("dot", wrong)?.check();
            Ok(())
        });
        let it = outcome.unwrap_err().downcast::<Difference>().unwrap();
        assert!(it.context.starts_with("called from main+"), "{it}");
        format!("{}: {}, {}", it.what, it.original, it.rust)
    };
    let register = difference(|call| {
        call.set(Reg::Si, 1_u16);
        Ok(())
    });
    assert_eq!(register, "SI: 001Ch, 0001h");
    let byte = difference(|call| call.write("dots", 0x0201_u16));
    assert!(byte.ends_with("(dots+1): 00h, 02h"), "{byte}");
    let port = difference(|call| {
        call.outb(0x61, 0);
        Ok(())
    });
    assert_eq!(port, "port write 2: missing, 00h to port 61h");
    let pixel = difference(|call| {
        call.poke(0xA0000 + 645, 9);
        Ok(())
    });
    assert_eq!(pixel, "the pixel at (5, 2): 00h, 09h");
}

#[test]
#[ignore = "needs nasm"]
fn the_profile_tells_who_ran_and_who_drew() {
    let report = play(|port| {
        port.profile();
        Ok(())
    });
    let profile = report.unwrap().profile;
    let row = |name| {
        let row = profile.iter().find(|it| it.name == name).unwrap();
        (row.calls, row.screen_bytes, row.port_writes)
    };
    assert_eq!([row("dot"), row("divide")], [(2, 2, 2), (1, 0, 0)]);
}

#[test]
#[ignore = "needs nasm"]
fn a_listing_shows_the_unpacked_code() {
    let listing = load().0.disassemble("subtract").unwrap();
    assert!(listing.contains("sub ax"), "{listing}");
}

#[test]
#[ignore = "needs nasm"]
fn each_linkers_map_gives_names() {
    let maps = [
        "  Address         Publics by Name\r\n\r\n 0000:0102 idle  _minus\r\n",
        "\u{feff}  Address   Publics by Value\n 0000:0102       MINUS\n\x1a",
        "Address        Symbol\n=======        ======\nModule: a.obj\n0000:0102*     minus_\n",
    ];
    for map in maps {
        let (mut port, _, folder) = load();
        let path = folder.path().join("other.map");
        fs::write(&path, map).unwrap();
        port.read_map(path).unwrap();
        assert!(port.disassemble("minus").unwrap().contains("sub ax"));
    }
}

#[test]
#[ignore = "needs nasm"]
fn a_porters_slips_are_named() {
    let failure = |prepare: fn(&mut Port) -> Result| play(prepare).unwrap_err().to_string();
    assert_eq!(
        failure(|port| port.replace("tract", subtract).map(drop)),
        "nothing is named \"tract\"; there is subtract"
    );
    assert_eq!(
        failure(|port| (port.replace("divide", |_: &mut Call, a: u16| Ok(a))).map(drop)),
        "in divide: divide takes 4 bytes of arguments, not 2"
    );
}
