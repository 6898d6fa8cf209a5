//! Drivers and their modes. Every driver is built in, so no `.BGI` file is read.

use super::errors::{self, failure, report, report_file};
use super::state::{Settings, change, screen, settings};
use super::{fonts, palette};
use crate::process::*;
use crate::raster::{Screen, video, video_call};
use crate::runtime::constant;

const DETECT: i32 = 0;
const CURRENT_DRIVER: i32 = -1;
const CGA: i32 = 1;
const MCGA: i32 = 2;
const EGA: i32 = 3;
const EGA64: i32 = 4;
const EGAMONO: i32 = 5;
const IBM8514: i32 = 6;
const HERCMONO: i32 = 7;
const ATT400: i32 = 8;
const VGA: i32 = 9;
const PC3270: i32 = 10;
const VGAHI: i32 = 2;
const FIRST_USER_DRIVER: i32 = 16;
const MOST_USER_DRIVERS: usize = 10;

/// A mode's number in the BIOS, and its name.
type Modes = &'static [(u8, &'static str)];

const CGA_MODES: Modes = &[
    (0x04, "320 x 200 CGA C0  "),
    (0x04, "320 x 200 CGA C1  "),
    (0x04, "320 x 200 CGA C2  "),
    (0x04, "320 x 200 CGA C3  "),
    (0x06, "640 x 200 CGA     "),
    (0x11, "640 x 480 MCGA    "),
];
const EGA_MODES: Modes = &[
    (0x0E, "640 x 200 EGA"),
    (0x10, "640 x 350 EGA"),
    (0x12, "640 x 480 VGA"),
    (0x0F, "640 X 350 EGA MONO"),
];
const MODES_OF_256_COLOURS: Modes = &[(0x13, "320 x 200 x 256")];
/// The user drivers whose mode 0 is mode 13h.
const DRIVERS_OF_256_COLOURS: [&str; 5] = ["VGA256", "SVGA256", "SVGA256M", "ISVGA256", "BGI256"];

#[derive(Default)]
struct Drivers {
    /// Each one's name, and its function for detecting the card.
    installed: Vec<(String, Ptr)>,
    number: i32,
    mode: i32,
    /// The BIOS's mode before `initgraph`.
    text_mode: u8,
    buffer_bytes: Option<u32>,
}

impl Drivers {
    fn name(&self, driver: i32) -> Option<&str> {
        Some(match driver {
            CGA | MCGA => "CGA",
            EGA | EGA64 | EGAMONO | VGA => "EGAVGA",
            IBM8514 => "IBM8514",
            HERCMONO => "HERC",
            ATT400 => "ATT",
            PC3270 => "PC3270",
            _ => {
                &self
                    .installed
                    .get(usize::try_from(driver.checked_sub(FIRST_USER_DRIVER)?).ok()?)?
                    .0
            }
        })
    }

    /// Those of a driver's modes that a VGA has.
    fn modes(&self, driver: i32) -> Modes {
        match self.name(driver).unwrap_or_default() {
            "CGA" => CGA_MODES,
            "ATT" => &CGA_MODES[..5],
            "EGAVGA" => EGA_MODES,
            name if DRIVERS_OF_256_COLOURS.contains(&name) => MODES_OF_256_COLOURS,
            _ => &[],
        }
    }

    fn mode(&self, driver: i32, mode: i32) -> Option<(u8, &'static str)> {
        self.modes(driver).get(usize::try_from(mode).ok()?).copied()
    }

    fn range(&self, driver: i32) -> [i32; 2] {
        match driver {
            CGA => [0, 4],
            MCGA | ATT400 => [0, 5],
            EGA | EGA64 | IBM8514 => [0, 1],
            EGAMONO => [3, 3],
            VGA => [0, VGAHI],
            _ if self.name(driver).is_some() => [0, 0],
            _ => [-1, -1],
        }
    }
}

/// The latest user driver that finds its card, or else the VGA's.
fn detect(p: &mut Process) -> (i32, i32) {
    let installed = p.borrow::<Drivers>().installed.clone();
    for (index, (_, detector)) in installed.iter().enumerate().rev() {
        if let Some(detector) = detector.given() {
            let mode = answer_of(p, detector);
            if mode >= 0 {
                return (FIRST_USER_DRIVER + index as i32, mode);
            }
        }
    }
    (VGA, VGAHI)
}

/// Calls a function that takes nothing and returns an `int`.
pub fn answer_of(p: &mut Process, function: Ptr) -> i32 {
    p.call(p.function(function), |_| {});
    (p.cpu.ax.word() as i16).into()
}

/// Why `initgraph` cannot start, if it cannot.
fn refusal(p: &Process, driver: i32, mode: i32) -> Option<i32> {
    let drivers = p.borrow::<Drivers>();
    let Some(name) = drivers.name(driver) else {
        return Some(failure(p, errors::NOT_DETECTED));
    };
    if drivers.mode(driver, mode).is_some() {
        return None;
    }
    if !matches!(name, "CGA" | "EGAVGA") {
        warn(format_args!(
            "initgraph: mode {mode} of {name}.BGI is not one that the emulated VGA has"
        ));
    }
    Some(match drivers.modes(driver) {
        [] if driver >= FIRST_USER_DRIVER => {
            report_file(p, errors::INVALID_DRIVER, format!("{name}.BGI").into())
        }
        [] => failure(p, errors::NOT_DETECTED),
        _ => failure(p, errors::INVALID_MODE),
    })
}

fn enter_mode(p: &mut Process, mode: i32) {
    let mut drivers = p.borrow::<Drivers>();
    let Some((number, _)) = drivers.mode(drivers.number, mode) else {
        return report(p, errors::INVALID_MODE);
    };
    drivers.mode = mode;
    drop(drivers);
    video_call(p, [number.into(), 0, 0, 0]);
    change(p, |settings| {
        *settings = Settings::for_screen(Screen::of_mode(number))
    });
    palette::start(p, mode);
}

fn leave_mode(p: &mut Process) {
    if settings(p).screen.is_none() {
        return report(p, errors::NOT_INSTALLED);
    }
    let mode = p.borrow::<Drivers>().text_mode;
    video_call(p, [mode.into(), 0, 0, 0]);
}

routines! {
    fn detectgraph(p, driver: FarPtr, mode: FarPtr) {
        p.set::<Int>(driver, VGA);
        p.set::<Int>(mode, VGAHI);
    }

    fn initgraph(p, driver_place: FarPtr, mode_place: FarPtr, folder: FarPtr) {
        let (driver, mode) = match p.get::<Int>(driver_place) {
            DETECT => detect(p),
            driver => (driver, p.get::<Int>(mode_place)),
        };
        if let Some(error) = refusal(p, driver, mode) {
            return p.set::<Int>(driver_place, error);
        }
        p.set::<Int>(driver_place, driver);
        p.set::<Int>(mode_place, mode);
        let folder = folder.given().map(|folder| p.string(folder));
        fonts::look_in(p, folder.unwrap_or_default());
        if settings(p).screen.is_none() || p.pc.card().is_text() {
            p.borrow::<Drivers>().text_mode = p.pc.video_mode();
        }
        p.borrow::<Drivers>().number = driver;
        report(p, 0);
        enter_mode(p, mode);
    }

    fn closegraph(p) {
        leave_mode(p);
        change(p, |settings| settings.screen = None);
    }

    fn restorecrtmode(p) {
        leave_mode(p);
    }

    fn setgraphmode(p, mode: Int) {
        screen(p);
        let drivers = p.borrow::<Drivers>();
        let [_, last] = drivers.range(drivers.number);
        drop(drivers);
        enter_mode(p, if mode > last { -1 } else { mode });
    }

    fn getgraphmode(p) -> Int {
        p.borrow::<Drivers>().mode
    }

    fn getmaxmode(p) -> Int {
        let drivers = p.borrow::<Drivers>();
        drivers.range(drivers.number)[1]
    }

    fn getmoderange(p, driver: Int, low: FarPtr, high: FarPtr) {
        let drivers = p.borrow::<Drivers>();
        let [first, last] = drivers.range(if driver == CURRENT_DRIVER { drivers.number } else { driver });
        p.set::<Int>(low, first);
        p.set::<Int>(high, last);
    }

    fn getdrivername(p) -> FarPtr {
        let drivers = p.borrow::<Drivers>();
        constant(p, drivers.name(drivers.number).unwrap_or_default().as_bytes())
    }

    fn getmodename(p, mode: Int) -> FarPtr {
        let drivers = p.borrow::<Drivers>();
        constant(p, drivers.mode(drivers.number, mode).unwrap_or_default().1.as_bytes())
    }

    fn installuserdriver(p, name: FarPtr, detector: FarPtr) -> Int {
        let name = fonts::stem(&p.string(name));
        let mut drivers = p.borrow::<Drivers>();
        let known = drivers.installed.iter().position(|driver| driver.0 == name);
        let index = known.unwrap_or(drivers.installed.len());
        match known {
            Some(_) => drivers.installed[index].1 = detector,
            None if index == MOST_USER_DRIVERS => return failure(p, errors::ERROR),
            None => drivers.installed.push((name, detector)),
        }
        FIRST_USER_DRIVER + index as i32
    }

    /// It takes a linked driver, or a `.BGI` file that the program has read.
    fn registerfarbgidriver(p, driver: FarPtr) -> Int {
        let is_linked = p.program.function_at(driver.address()).is_some();
        match is_linked || p.bytes(driver, 2) == b"pk" {
            true => 0,
            false => failure(p, errors::INVALID_DRIVER),
        }
    }

    /// What `BGIOBJ` makes. Only their addresses are used.
    fn CGA_driver | EGAVGA_driver | IBM8514_driver | Herc_driver | ATT_driver | PC3270_driver(_) {}

    /// Fills need no buffer of the program's, so the size is only remembered.
    fn setgraphbufsize(p, bytes: Unsigned) -> Unsigned {
        const DEFAULT_BYTES: u32 = 4096;
        p.borrow::<Drivers>().buffer_bytes.replace(bytes).unwrap_or(DEFAULT_BYTES)
    }

    fn setactivepage(p, page: Byte) {
        change(p, |settings| settings.page = page);
    }

    fn setvisualpage(p, page: Byte) {
        let page = page % screen(p).pages;
        video_call(p, [video::SHOW_PAGE | u16::from(page), 0, 0, 0]);
    }
}
