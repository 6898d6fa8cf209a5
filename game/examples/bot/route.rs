//! A route: the waypoints that take the bot through one level.

use std::path::Path;
use tommy::data::Problem;

/// A cell of the map: its column and its row.
pub type Cell = (i32, i32);

/// What must be true for a waypoint to be passed.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// Tommy touches the cell.
    Go,
    /// He touches it, and is not in the air.
    Stand,
    /// The item there is gone.
    Take,
    /// The signal of this name is on, or off.
    Signal(String, bool),
    /// He has found another secret.
    Secret,
    /// The boss is defeated.
    Beat,
    /// The level is won.
    Exit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    pub aim: Aim,
    pub cell: Cell,
    /// Only the run for the secrets goes this way.
    pub is_detour: bool,
    /// Its file, line and words, for messages.
    pub source: String,
}

const EXPECTED: &str = "expected `go`, `stand`, `take`, `signal NAME`, `quiet NAME`, `secret`, \
                        `beat` or `exit`, then a column and a row, as in `go 34 20`";

pub fn read(path: &Path) -> Result<Vec<Waypoint>, Problem> {
    let problem = |cause: String| Problem::new(path.display(), cause);
    let bytes = std::fs::read(path).map_err(|error| problem(error.to_string()))?;
    parse(&vga_modex::text::decode(&bytes)).map_err(problem)
}

pub fn parse(text: &str) -> Result<Vec<Waypoint>, String> {
    let mut route = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let words = line.split('#').next().unwrap_or_default().trim();
        if !words.is_empty() {
            let source = format!("line {number}: {words}");
            route.push(waypoint(words, &source).ok_or(format!("{source}: {EXPECTED}"))?);
        }
    }
    match route.last() {
        Some(last) if last.aim == Aim::Exit && !last.is_detour => Ok(route),
        _ => Err("the last waypoint must be `exit`".into()),
    }
}

fn waypoint(line: &str, source: &str) -> Option<Waypoint> {
    let lower_case = line
        .trim_start_matches('+')
        .to_lowercase()
        .replace(',', " ");
    let words: Vec<_> = lower_case.split_whitespace().collect();
    let (aim, [column, row]) = words.split_last_chunk()?;
    let aim = match *aim {
        ["go"] => Aim::Go,
        ["stand"] => Aim::Stand,
        ["take"] => Aim::Take,
        ["signal", name] => Aim::Signal(name.into(), true),
        ["quiet", name] => Aim::Signal(name.into(), false),
        ["secret"] => Aim::Secret,
        ["beat"] => Aim::Beat,
        ["exit"] => Aim::Exit,
        _ => return None,
    };
    Some(Waypoint {
        aim,
        cell: (column.parse().ok()?, row.parse().ok()?),
        is_detour: line.starts_with('+'),
        source: source.into(),
    })
}

#[test]
fn a_route_is_read_as_it_is_typed_and_a_slip_is_named() {
    let route = parse("# Start\r\n\r\n+ Signal Gate 3 4 # kick it\r\nexit 5, 6").unwrap();
    assert_eq!(route[0].aim, Aim::Signal("gate".into(), true));
    assert!(route[0].is_detour && !route[1].is_detour);
    assert_eq!(route[1].cell, (5, 6));
    let error = parse("go 1\nexit 5 6").unwrap_err();
    assert_eq!(error, format!("line 1: go 1: {EXPECTED}"));
    assert!(parse("go 1 2").is_err());
}
