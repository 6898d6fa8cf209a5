//! The original's run, as the pictures that a port must show and the inputs between them.

use std::time::Duration;

use vga_modex::host::Script;
use vga_modex::host::remote::Report;

use super::Result;
use super::process::Program;
use super::take::{Camera, Take};

/// The original runs on for this long, so that a port which is ahead has something to agree with.
const OVERRUN: Duration = Duration::from_secs(3);
/// A quarter of a second.
const LASTING_FRAMES: usize = 18;

/// How sure it is that a program meant a picture to be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Black,
    /// The program was busy, and it soon changed.
    Passing,
    /// The program was busy, but it lasted.
    Held,
    Whole,
}

/// One picture, for as long as it stays.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    pub picture: u32,
    pub first_frame: usize,
    frames: usize,
    is_whole: bool,
}

impl Shot {
    pub fn is_lasting(&self) -> bool {
        self.frames >= LASTING_FRAMES
    }

    pub fn weight(&self) -> Weight {
        match () {
            () if self.picture == Report::BLACK => Weight::Black,
            () if self.is_whole => Weight::Whole,
            () if self.is_lasting() => Weight::Held,
            () => Weight::Passing,
        }
    }

    /// Adds a frame to the last of `shots`, or begins another.
    pub fn add(shots: &mut Vec<Self>, frame: usize, report: Report) {
        match shots.last_mut() {
            Some(last) if last.picture == report.picture => {
                last.frames += 1;
                last.is_whole |= report.is_whole;
            }
            _ => shots.push(Self {
                picture: report.picture,
                first_frame: frame,
                frames: 1,
                is_whole: report.is_whole,
            }),
        }
    }
}

/// The inputs that the original got at the end of one frame.
pub struct Cue {
    pub frame: usize,
    pub inputs: Vec<String>,
}

pub struct Film {
    pub take: Take,
    /// The first is black, and stands for the time before there is a picture.
    pub shots: Vec<Shot>,
    pub cues: Vec<Cue>,
    /// Where the script ends, or the program.
    pub last_frame: usize,
    /// Whether the program ended before the script.
    pub has_ended: bool,
}

/// Takes the lines of a script that are due.
pub fn due(inputs: &mut &[(Duration, String)], now: Duration) -> Vec<String> {
    let (due, later) = inputs.split_at(inputs.partition_point(|it| it.0 <= now));
    *inputs = later;
    due.iter().map(|it| it.1.clone()).collect()
}

impl Film {
    pub fn shoot(program: &Program, script: &Script, from: Duration) -> Result<Self> {
        let (inputs, length) = (script.inputs(), script.length());
        let (mut inputs, mut camera) = (&inputs[..], Camera::new(program, Vec::new()));
        let mut report = camera.next(Vec::new())?;
        while !report.is_last && report.time < length + OVERRUN {
            report = camera.next(due(&mut inputs, report.time))?;
        }
        let frames = &camera.take.frames;
        let frame_at = |time| frames.partition_point(|it| it.report.time < time);
        let (first_frame, end) = (frame_at(from), frame_at(length));
        let mut shots = vec![Shot {
            first_frame,
            ..Shot::default()
        }];
        let mut cues = Vec::new();
        for (frame, it) in frames.iter().enumerate().skip(first_frame) {
            Shot::add(&mut shots, frame, it.report);
            if frame > first_frame && !it.inputs.is_empty() {
                let (frame, inputs) = (frame - 1, it.inputs.clone());
                cues.push(Cue { frame, inputs });
            }
        }
        Ok(Self {
            shots,
            cues,
            last_frame: end.min(frames.len() - 1),
            has_ended: report.is_last && end + 1 >= frames.len(),
            take: camera.take,
        })
    }

    pub fn is_blank(&self) -> bool {
        self.shots.iter().all(|it| it.weight() == Weight::Black)
    }
}
