//! Finding the moments at which the port must get its keys.
//!
//! Pictures place a key only to within a few frames: a program that is slower reads its keys at
//! another point between two of them. So a difference counts only if it stays when the last keys
//! before it come a little earlier or later.

use vga_modex::host::print_notice;

use super::Result;
use super::film::Film;
use super::follow::{Outcome, Rules, follow};
use super::process::Program;
use super::take::Camera;

/// In the original's frames, in the order in which they are tried.
const SHIFTS: [isize; 13] = [0, -1, 1, -2, 2, -3, 3, -4, 4, -6, 6, -9, 9];
/// For a port that shows a picture long before it is ready for a key.
const DELAYS: [isize; 2] = [20, 100];
/// So many cues before a difference may have caused it, if they are this close to the last.
const SUSPECTS: usize = 4;
const SUSPECT_FRAMES: usize = 140;

/// The run that gets furthest, and the number of inputs that were moved for it.
pub fn closest_run(
    film: &Film,
    port: &Program,
    rules: &Rules,
    may_retime: bool,
) -> Result<(Outcome, usize)> {
    let mut shifts = vec![0; film.cues.len()];
    let mut best = follow(film, rules, &shifts, Camera::new(port, Vec::new()))?;
    'improving: while let Some(difference) = best.difference.as_ref().filter(|_| may_retime) {
        let mut failures = Vec::new();
        let others = alternatives(film, &shifts, best.barrier);
        if !others.is_empty() {
            print_notice(format_args!(
                "the port differs at {}; trying up to {} other timings of its keys, which --no-retiming leaves out",
                best.take.moment(difference.port_frame),
                others.len()
            ));
        }
        for other in others {
            let camera = Camera::new(port, failures.iter().chain([&best.take]).collect());
            let outcome = follow(film, rules, &other, camera)?;
            if outcome.difference.is_none() || outcome.reached > best.reached {
                (best, shifts) = (outcome, other);
                continue 'improving;
            }
            failures.push(outcome.take);
        }
        break;
    }
    let given = film
        .cues
        .iter()
        .zip(shifts)
        .filter(|(cue, _)| cue.frame < best.barrier);
    let moved = given
        .filter(|(_, shift)| *shift != 0)
        .map(|(cue, _)| cue.inputs.len())
        .sum();
    Ok((best, moved))
}

fn alternatives(film: &Film, shifts: &[isize], barrier: usize) -> Vec<Vec<isize>> {
    let cues = &film.cues[..film.cues.partition_point(|it| it.frame < barrier)];
    let latest = cues.last().map_or(0, |it| it.frame);
    let suspects = (0..cues.len()).rev().take(SUSPECTS);
    let suspects = suspects.filter(|&cue| cues[cue].frame + SUSPECT_FRAMES >= latest);
    let with = |changed: std::ops::Range<usize>, shift| {
        let mut shifts = shifts.to_vec();
        shifts[changed].fill(shift);
        shifts
    };
    // What suits one key most likely suits those after it.
    let nudged = SHIFTS.iter().flat_map(|&shift| {
        suspects
            .clone()
            .map(move |cue| with(cue..shifts.len(), shift))
    });
    let delayed = DELAYS.iter().flat_map(|&delay| {
        suspects
            .clone()
            .map(move |cue| with(cue..cues.len(), delay))
    });
    nudged.chain(delayed).collect()
}
