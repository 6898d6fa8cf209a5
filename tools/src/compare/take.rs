//! The record of one run. Runs are repeatable, so it keeps only a checksum of each picture.

use vga_modex::host::remote::Report;

use super::Result;
use super::picture::Picture;
use super::process::{Process, Program};

/// Few enough that a program which takes long over them is not thought to have hung.
const FRAMES_AT_ONCE: usize = 32;

pub struct Frame {
    /// What the program was given as the frame began.
    pub inputs: Vec<String>,
    pub report: Report,
}

#[derive(Default)]
pub struct Take {
    pub frames: Vec<Frame>,
    /// What it wrote to standard error, if it has ended.
    pub last_words: Vec<String>,
    pub status: Option<i32>,
}

impl Take {
    pub fn has_ended(&self) -> bool {
        self.frames.last().is_some_and(|it| it.report.is_last)
    }

    pub fn moment(&self, frame: usize) -> String {
        let ms = self.frames[frame].report.time.as_millis();
        format!("{ms} ms, frame {}", frame + 1)
    }

    pub fn picture(&self, program: &Program, frame: usize) -> Result<Picture> {
        repeat(program, &self.frames[..=frame])?.into_picture()
    }
}

/// A new process that has been through the same frames.
fn repeat(program: &Program, frames: &[Frame]) -> Result<Process> {
    let mut process = program.start()?;
    let stretches = frames.chunk_by(|_, next| next.inputs.is_empty());
    for stretch in stretches.flat_map(|it| it.chunks(FRAMES_AT_ONCE)) {
        let report = process.advance(&stretch[0].inputs, stretch.len())?;
        if stretch.last().is_some_and(|it| it.report != report) {
            let (name, ms) = (program.path.display(), report.time.as_millis());
            return Err(format!("{name} does not run the same way twice, by {ms} ms. Does it use a random seed, the host's clock or files outside its folder?").into());
        }
    }
    Ok(process)
}

/// Makes a take. While its input is that of an earlier one, nothing needs to run.
pub struct Camera<'a> {
    program: &'a Program,
    earlier: Vec<&'a Take>,
    process: Option<Process>,
    pub take: Take,
}

impl<'a> Camera<'a> {
    pub fn new(program: &'a Program, earlier: Vec<&'a Take>) -> Self {
        Self {
            program,
            earlier,
            process: None,
            take: Take::default(),
        }
    }

    pub fn next(&mut self, inputs: Vec<String>) -> Result<Report> {
        let index = self.take.frames.len();
        self.earlier
            .retain(|take| take.frames.get(index).is_some_and(|it| it.inputs == inputs));
        let report = if let Some(known) = self.earlier.first() {
            self.take.last_words.clone_from(&known.last_words);
            self.take.status = known.status;
            known.frames[index].report
        } else {
            let process = match &mut self.process {
                Some(process) => process,
                none => none.insert(repeat(self.program, &self.take.frames)?),
            };
            let report = process.advance(&inputs, 1)?;
            if report.is_last {
                self.take.status = process.finish();
                self.take.last_words.clone_from(&process.last_words);
            }
            report
        };
        self.take.frames.push(Frame { inputs, report });
        Ok(report)
    }
}
