//! What is known once a port has played.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use super::Profiled;
use crate::cpu::Stop;

/// How a port played. Its text is the profile, the checks, and any replacement that never ran.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Why the program stopped.
    pub stop: Stop,
    /// The replaced routines, in the order of their addresses.
    pub replaced: Vec<Tally>,
    /// The routines that ran, busiest first, if [that was asked for](super::Port::profile).
    pub profile: Vec<Profiled>,
}

/// How often a replacement ran.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The routine's name or address.
    pub name: String,
    /// All of its calls.
    pub calls: u64,
    /// Those that were checked.
    pub checked: u64,
    /// Those that were to be, but the original could not be run aside.
    pub unchecked: u64,
    /// The last reason for that.
    pub obstacle: Option<&'static str>,
}

impl Report {
    /// Writes its text to standard error.
    pub fn print(&self) {
        // Nobody need be reading it.
        let _ = io::stderr().write_all(self.to_string().as_bytes());
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.profile.is_empty() {
            write_profile(f, &self.profile)?;
        }
        for it in &self.replaced {
            let (name, calls, checked) = (&it.name, it.calls, it.checked);
            match it.obstacle {
                _ if calls == 0 => writeln!(f, "{name}: replaced, but never called")?,
                Some(reason) => writeln!(
                    f,
                    "{name}: {checked} of {calls} calls agree; {} not checked, as {reason}",
                    it.unchecked
                )?,
                None if checked > 0 => writeln!(f, "{name}: {checked} of {calls} calls agree")?,
                None => {}
            }
        }
        Ok(())
    }
}

fn write_profile(f: &mut fmt::Formatter, rows: &[Profiled]) -> fmt::Result {
    let all: Duration = rows.iter().map(|row| row.own_time).sum();
    let share = |time: Duration| 100.0 * time.div_duration_f64(all.max(Duration::from_nanos(1)));
    let count = |number: u64| match number {
        0 => "-".to_owned(),
        _ => number.to_string(),
    };
    let heading =
        "   Own   Whole     Calls  Screen bytes  Port writes  INT 10h  Address    Routine";
    writeln!(f, "{heading}")?;
    for row in rows {
        let line = format!(
            "{:5.1}%  {:5.1}%  {:8}  {:>12}  {:>11}  {:>7}  {}  {}{}",
            share(row.own_time),
            share(row.whole_time),
            row.calls,
            count(row.screen_bytes),
            count(row.port_writes),
            count(row.bios_calls),
            row.address,
            row.name,
            if row.is_replaced { " (Rust)" } else { "" },
        );
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}
