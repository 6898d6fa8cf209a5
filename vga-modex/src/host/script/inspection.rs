//! The inspector as a script works it.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use crate::Machine;
use crate::host::{HostError, picture, print_line};
use crate::inspector::{Command, Controls, Inspector, MemoryView, Topic};

/// A break or a step that has not come after this much virtual time is given up.
const PATIENCE: Duration = Duration::from_secs(10);

/// An `inspect` line.
#[derive(Clone, Debug)]
pub(super) enum Request {
    Perform(Command),
    Print(Vec<Topic>),
}

impl Request {
    pub fn parse(line: &str) -> Result<Self, String> {
        let mut words = line.split_whitespace();
        if !words
            .next()
            .is_some_and(|it| it.eq_ignore_ascii_case("print"))
        {
            return line
                .parse()
                .map(Self::Perform)
                .map_err(|it| format!("{it} (or print)"));
        }
        let topic = |word: &str| {
            let named = Topic::ALL
                .into_iter()
                .find(|it| it.1.eq_ignore_ascii_case(word));
            named.map(|it| it.0).ok_or_else(|| {
                let names = Topic::ALL.map(|it| it.1).join(", ");
                format!("expected one of {names}, found {word:?}")
            })
        };
        let mut topics = words.map(topic).collect::<Result<Vec<_>, _>>()?;
        if topics.is_empty() {
            topics = vec![Topic::Status, Topic::Tearing, Topic::Card, Topic::Bus];
        }
        Ok(Self::Print(topics))
    }
}

pub(super) struct Inspection {
    inspector: Inspector,
    /// Paused whenever the script's lines are being carried out.
    controls: Controls,
    /// While the machine runs for a command: when to give up.
    runs_until: Option<Duration>,
}

fn command(line: &str) -> Command {
    line.parse().expect("the line is a command")
}

impl Inspection {
    pub fn new() -> Self {
        Self {
            inspector: Inspector::new(MemoryView::Picture),
            controls: Controls::default(),
            runs_until: None,
        }
    }

    /// Whether a command has set the machine running, and the script must wait for it.
    pub fn is_running(&self) -> bool {
        self.runs_until.is_some()
    }

    /// Begins a refresh, and says whether it is the one that a command was waiting for.
    pub fn has_arrived(&mut self, pc: &mut Machine) -> bool {
        let Some(until) = self.runs_until else {
            return false;
        };
        self.controls.follow(pc);
        if !self.controls.is_paused() && pc.now() >= until {
            print_line(format_args!(
                "No break or step came in {} s",
                PATIENCE.as_secs()
            ));
            self.obey("pause", pc);
        }
        self.runs_until
            .take_if(|_| self.controls.is_paused())
            .is_some()
    }

    fn obey(&mut self, line: &str, pc: &mut Machine) {
        let outcome = self
            .controls
            .perform(&command(line), &mut self.inspector, pc);
        outcome.expect("the command cannot fail");
    }

    /// Goes back to the present, for time to pass.
    pub fn resume(&mut self, pc: &mut Machine) {
        self.obey("run", pc);
    }

    pub fn perform(&mut self, request: Request, pc: &mut Machine) -> Result<(), Box<dyn Error>> {
        self.obey("pause", pc);
        match request {
            Request::Perform(command) => {
                self.controls.perform(&command, &mut self.inspector, pc)?;
                self.runs_until = self
                    .controls
                    .lets_machine_run()
                    .then(|| pc.now() + PATIENCE);
            }
            Request::Print(topics) => {
                (topics.into_iter()).for_each(|it| print_line(self.inspector.answer(pc, it)));
            }
        }
        Ok(())
    }

    pub fn save(
        &mut self,
        view: Option<MemoryView>,
        path: &Path,
        pc: &mut Machine,
    ) -> Result<(), HostError> {
        self.obey("pause", pc);
        let chosen = self.inspector.view;
        self.inspector.view = view.unwrap_or(chosen);
        let pixels = self.inspector.draw_with(pc, &self.controls);
        let outcome = picture::save_pixels(pixels, Inspector::SIZE.0, path);
        self.inspector.view = chosen;
        outcome
    }
}
