//! A script running on a machine of its own, a little at a time.

use std::error::Error;
use std::time::Duration;

use vga_modex::Machine;
use vga_modex::register_script::{RegisterScript, Run};

/// The most work in one call, which is what keeps a page alive under any script.
const WORK_AT_ONCE: u64 = 250_000;
/// A figure that falls further behind than this runs slow instead.
const MAX_LAG: Duration = Duration::from_millis(200);
const KEPT_OUTPUT_BYTES: usize = 2000;

/// A script and its machine.
pub struct Figure {
    /// The machine.
    pub pc: Machine,
    run: Run,
    start: Duration,
    /// The time that the viewer has reached. The machine may be one step beyond it.
    due: Duration,
    printed: Vec<u8>,
    took: Option<Duration>,
}

impl Figure {
    /// Reads a script, and runs none of it yet.
    pub fn new(script: &str) -> Result<Self, Box<dyn Error>> {
        let run = RegisterScript::parse(script)?.start();
        let mut pc = Machine::headless();
        pc.set_counts_calls(false);
        Ok(Self {
            start: pc.now(),
            due: pc.now(),
            pc,
            run,
            printed: Vec::new(),
            took: None,
        })
    }

    /// Takes steps while `goes_on`. Gives false if it stopped early, having done enough for now.
    pub fn run_while(&mut self, goes_on: impl Fn(&Self) -> bool) -> Result<bool, Box<dyn Error>> {
        let limit = self.work() + WORK_AT_ONCE;
        while goes_on(self) {
            if self.work() > limit {
                return Ok(false);
            }
            self.run.step(&mut self.pc, &mut self.printed)?;
            if self.took.is_none() && self.line().is_none() {
                self.took = Some(self.time());
            }
            if self.printed.len() > 2 * KEPT_OUTPUT_BYTES {
                let old = &self.printed[..self.printed.len() - KEPT_OUTPUT_BYTES];
                let line_end = old.iter().rposition(|&byte| byte == b'\n');
                self.printed
                    .drain(..line_end.map_or(old.len(), |at| at + 1));
            }
        }
        Ok(true)
    }

    /// Lets time pass. Gives false if some of it is left for the next call.
    pub fn advance(&mut self, time: Duration) -> Result<bool, Box<dyn Error>> {
        self.due = self.due.min(self.pc.now() + MAX_LAG) + time;
        self.run_while(|figure| figure.pc.now() < figure.due)
    }

    /// Runs until the script is on another line, or for a frame if it stays on this one.
    pub(crate) fn step_line(&mut self) -> Result<bool, Box<dyn Error>> {
        let (line, end) = (self.line(), self.pc.now() + self.pc.vga().frame_period());
        let outcome = self.run_while(|figure| figure.line() == line && figure.pc.now() < end);
        self.due = self.pc.now();
        outcome
    }

    /// The line that runs next, unless the script has ended.
    pub(crate) fn line(&self) -> Option<usize> {
        self.run.line()
    }

    /// See [`Run::work`].
    pub fn work(&self) -> u64 {
        self.run.work()
    }

    /// The machine's time since the script began.
    pub fn time(&self) -> Duration {
        self.pc.now() - self.start
    }

    /// How far the machine's last step took it beyond the viewer's time.
    pub(crate) fn lead(&self) -> Duration {
        self.pc.now().saturating_sub(self.due)
    }

    /// How long the script took, once it has ended.
    pub fn took(&self) -> Option<Duration> {
        self.took
    }

    /// The last lines that the script has printed.
    pub fn printed(&self) -> String {
        String::from_utf8_lossy(&self.printed).into_owned()
    }
}
