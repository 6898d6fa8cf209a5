//! The hardware that this PC does not have, and telling the user when a program addresses it.
//!
//! A program that waits for such a device would otherwise hang with no word of why. The ports are
//! from Ralf Brown's `PORTS.LST`.

use std::ops::RangeInclusive;

use super::Machine;
use crate::vga::port::OPEN_BUS;

/// A search gives up after at most a 16-bit count of tries. This many is a wait.
const PATIENCE: u32 = 200_000;
/// A scan of every port must not fill the terminal.
const MAX_UNKNOWN_PORTS: usize = 8;
const MAX_NAMED_CALLS: usize = 32;

/// Ports whose silence is part of the plan: those that programs write to pause, those beside a real
/// one that a word access spills on to, and the coprocessor's reset.
const HARMLESS: [RangeInclusive<u16>; 7] = [
    0x22..=0x3F,
    0x44..=0x5F,
    0x62..=0x6F,
    0x72..=0x8F,
    0xA2..=0xBF,
    0xE0..=0xFF,
    0x200..=0x207,
];

/// Where programs look for a better or another card before they settle for the one that is there.
const SEARCHED: [(RangeInclusive<u16>, &str); 12] = [
    (0x1CE..=0x1CF, "an ATI Super VGA"),
    (0x210..=0x21F, OTHER_SOUND_CARD),
    (0x230..=0x23F, OTHER_SOUND_CARD),
    (0x240..=0x24F, OTHER_SOUND_CARD),
    (0x250..=0x25F, OTHER_SOUND_CARD),
    (0x260..=0x26F, OTHER_SOUND_CARD),
    (0x270..=0x27F, "parallel port LPT2 or a sound card there"),
    (0x280..=0x28F, OTHER_SOUND_CARD),
    (0x38A..=0x38B, "the second half of an OPL3"),
    (
        MONOCHROME_PORTS,
        "a monochrome card; a VGA in a colour mode is at 3Dxh",
    ),
    (
        0x3D0..=0x3DF,
        "a colour card; a VGA in a monochrome mode is at 3Bxh",
    ),
    (0x46E8..=0x46E8, "a Super VGA's setup register"),
];
const MONOCHROME_PORTS: RangeInclusive<u16> = 0x3B0..=0x3BF;
const OTHER_SOUND_CARD: &str = "a sound card there; the Sound Blaster is at 220h";

const DEVICES: [(RangeInclusive<u16>, &str); 16] = [
    (0x90..=0x9F, "a PS/2's system control"),
    (0x170..=0x177, "the second hard disk controller"),
    (0x1F0..=0x1F7, "the hard disk controller"),
    (0x2E8..=0x2EF, "serial port COM4"),
    (0x2F8..=0x2FF, "serial port COM2"),
    (0x300..=0x31F, "a network card or an MPU-401 MIDI interface"),
    (0x320..=0x32F, "a Gravis UltraSound"),
    (0x330..=0x331, "an MPU-401 MIDI interface"),
    (0x340..=0x34F, "a Gravis UltraSound"),
    (0x370..=0x377, "the second diskette controller"),
    (0x378..=0x37F, "parallel port LPT1"),
    (0x3E8..=0x3EF, "serial port COM3"),
    (0x3F0..=0x3F7, "the diskette controller"),
    (0x3F8..=0x3FF, "serial port COM1"),
    (0x530..=0x537, "a Windows Sound System"),
    (0xCF8..=0xCFF, "the PCI bus"),
];

/// What has been addressed so far. It belongs to the user's terminal, so no snapshot holds it.
#[derive(Clone, Default)]
pub(super) struct Absences {
    searches: [u32; SEARCHED.len()],
    devices: [u32; DEVICES.len()],
    unknown_ports: Vec<u16>,
    calls: Vec<String>,
}

/// Counts an access in a table of devices. Gives `None` if the port is not in it, and otherwise the
/// device's name if this is access number `due`.
fn count(
    table: &[(RangeInclusive<u16>, &'static str)],
    accesses: &mut [u32],
    port: u16,
    due: u32,
) -> Option<Option<&'static str>> {
    let row = table.iter().position(|(ports, _)| ports.contains(&port))?;
    accesses[row] = accesses[row].saturating_add(1);
    Some((accesses[row] == due).then_some(table[row].1))
}

impl Absences {
    /// What to tell the user of this access, if anything.
    fn notice(&mut self, port: u16) -> Option<String> {
        if HARMLESS.iter().any(|ports| ports.contains(&port)) {
            return None;
        }
        let known = count(&SEARCHED, &mut self.searches, port, PATIENCE)
            .or_else(|| count(&DEVICES, &mut self.devices, port, 1));
        if let Some(device) = known {
            return device.map(|device| {
                format!("nothing answers port {port:X}h, as on a PC without {device}")
            });
        }
        let is_news =
            self.unknown_ports.len() < MAX_UNKNOWN_PORTS && !self.unknown_ports.contains(&port);
        is_news.then(|| {
            self.unknown_ports.push(port);
            format!("nothing answers port {port:X}h, where a PC has no standard device")
        })
    }
}

impl Machine {
    /// For a driver: tells the user, once, of a call that it does not provide.
    pub fn name_unsupported(&mut self, call: &str) {
        self.begin_call();
        let named = &mut self.link.absences.calls;
        if named.len() < MAX_NAMED_CALLS && !named.iter().any(|it| it == call) {
            named.push(call.into());
            self.link.notice(&format!("{call} is not supported"));
        }
    }

    /// A read or a write that no device takes. Gives what a read finds.
    #[cold]
    pub(super) fn unanswered_port(&mut self, port: u16) -> u8 {
        if let Some(notice) = self.link.absences.notice(port) {
            self.link.notice(&notice);
        }
        OPEN_BUS
    }

    /// The card answers at either 3Bxh or 3Dxh, and a wait for retrace at the other never ends.
    #[cold]
    pub(super) fn card_gave_open_bus(&mut self, port: u16) -> u8 {
        if MONOCHROME_PORTS.contains(&self.devices.vga.present_port(port)) {
            self.unanswered_port(port);
        }
        OPEN_BUS
    }
}
