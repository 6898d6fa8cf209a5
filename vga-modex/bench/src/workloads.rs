//! Workloads a to i, in which we race the peers.

use std::hint::black_box;
use std::io::Write;

use vga_modex::vga::Vga;

use crate::Outcome;
use crate::peers::{self, Contender, Ours};
use crate::scene::{PAGE_PIXELS, SPRITES, Scene};
use crate::timing::race;

/// The sprites in a whole frame.
const FRAME_SPRITES: usize = 10;
/// The bits of a scanned-out pixel that the 6-bit palette decides.
const SIX_BITS_EACH: u32 = 0x00FC_FCFC;

struct Workload {
    name: &'static str,
    /// `None` if the contender cannot do it.
    run: fn(&mut dyn Contender) -> Option<()>,
    /// The hashes of the page and of the scan-out after one run over the background.
    page: Option<u32>,
    output: Option<u32>,
    /// How many times faster than the best peer we mean to be, with AVX-512.
    target: f64,
}

macro_rules! workload {
    ($name:literal, $page:expr, $output:expr, $target:literal, |$peer:ident| $($step:expr),+) => {
        Workload { name: $name, run: |$peer| { $($step;)+ Some(()) }, page: $page, output: $output, target: $target }
    };
}

#[rustfmt::skip]
const WORKLOADS: [Workload; 9] = [
    workload!("a clear",           Some(0xbe2f_dfc5), None, 1.2, |peer| peer.clear()),
    workload!("b copy",            Some(0x1149_9396), None, 1.15, |peer| peer.copy_background()),
    workload!("c tiles",           Some(0xa804_9ed7), None, 6.0, |peer| peer.draw_tiles()),
    workload!("d keyed",           Some(0x4a71_e35c), None, 6.0, |peer| peer.draw_keyed_tiles()),
    workload!("e sprites",         Some(0xbd48_4c3a), None, 4.0, |peer| peer.draw_sprites(SPRITES)),
    workload!("f scan-out",        None, Some(0x1fca_1449), 4.0, |peer| peer.scan_out()),
    workload!("g register pixels", Some(0x4c33_46f7), None, 1.5, |peer| peer.plot_through_registers()?),
    workload!("h whole frame",     Some(0x73e2_e751), Some(0x689c_0a29), 5.0, |peer|
        peer.copy_background(), peer.draw_tiles(), peer.draw_sprites(FRAME_SPRITES), peer.scan_out()),
    workload!("i mode 13h sprites", Some(0x2e0b_dd76), None, 3.0, |peer| peer.draw_sprites_in_mode_13h()),
];

/// Prints a row for each workload. It fails if any contender draws the wrong pixels.
pub fn report(scene: &'static Scene, out: &mut impl Write) -> Outcome {
    let mut contenders = peers::all(scene);
    write!(out, "{:<18}{:>19}", "Microseconds", "check")?;
    for (name, _) in &contenders {
        write!(out, "{name:>12}")?;
    }
    writeln!(out, "{:>8}{:>8}", "target", "ratio")?;

    for workload in &WORKLOADS {
        let (mut jobs, mut entered, mut checks) = (Vec::new(), Vec::new(), String::new());
        for (name, contender) in &mut contenders {
            // Our beam may be half way down after the last workload.
            contender.scan_out();
            contender.copy_background();
            let takes_part = (workload.run)(contender.as_mut()).is_some();
            entered.push(takes_part);
            if takes_part {
                checks = check(workload, contender.as_mut())
                    .map_err(|fault| format!("{name}: {fault}"))?;
                jobs.push(|| _ = (workload.run)(contender.as_mut()));
            }
        }
        let times = race(&mut jobs);
        write!(out, "{:<18}{checks:>19}", workload.name)?;
        let mut cells = times.iter().map(|time| format!("{time:.2}"));
        for takes_part in entered {
            let cell = takes_part.then(|| cells.next()).flatten();
            write!(out, "{:>12}", cell.as_deref().unwrap_or("-"))?;
        }
        let (ours, others) = times.split_last().ok_or("nobody took part")?;
        let best_peer = others.iter().copied().fold(f64::INFINITY, f64::min);
        writeln!(out, "{:>8.2}{:>7.2}x", workload.target, best_peer / ours)?;
    }
    beside_a_bare_copy(scene, out)
}

fn beside_a_bare_copy(scene: &'static Scene, out: &mut impl Write) -> Outcome {
    let (mut ours, mut card) = (Ours::new(scene), Vga::new());
    let memory = card.memory_mut();
    let mut jobs: [&mut dyn FnMut(); 2] = [&mut || ours.copy_background(), &mut || {
        black_box(&mut *memory).copy_within(PAGE_PIXELS..2 * PAGE_PIXELS, 0)
    }];
    let times = race(&mut jobs);
    let share = 100.0 * times[0] / times[1];
    Ok(writeln!(
        out,
        "b takes {share:.0}% of the time of a bare copy"
    )?)
}

/// The hashes of what the contender drew, if they are right.
fn check(workload: &Workload, contender: &mut dyn Contender) -> Result<String, String> {
    let (mut page, output) = contender.results();
    if workload.name.starts_with('i') {
        page = contender.mode_13h_screen();
    }
    let output = output
        .iter()
        .flat_map(|pixel| (pixel & SIX_BITS_EACH).to_le_bytes());
    let mut hashes = Vec::new();
    for (expected, found) in [
        (workload.page, fnv1a(page)),
        (workload.output, fnv1a(output)),
    ] {
        match expected {
            Some(expected) if expected != found => {
                return Err(format!(
                    "{} gave {found:08x}, not {expected:08x}",
                    workload.name
                ));
            }
            Some(_) => hashes.push(format!("{found:08x}")),
            None => {}
        }
    }
    Ok(hashes.join(" "))
}

fn fnv1a(bytes: impl IntoIterator<Item = u8>) -> u32 {
    const OFFSET_BASIS: u32 = 0x811C_9DC5;
    const PRIME: u32 = 0x0100_0193;
    bytes.into_iter().fold(OFFSET_BASIS, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(PRIME)
    })
}
