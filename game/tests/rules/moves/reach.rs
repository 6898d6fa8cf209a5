//! The table of reaches in `docs/moves.md` is what the campaign's rules give.

use super::air_kick::{bounces, over_a_dummy};
use super::gym::Gym;
use super::swimming::{afloat, pool};
use crate::yard::{CELL, Yard};
use tommy::world::Keys;

/// A row of the table: how high he goes from here, and how far until he is back at this height.
fn row(name: &str, mut yard: Yard, keys: Keys) -> String {
    let start = yard.body();
    let mut top = start.y;
    loop {
        let body = yard.hold(keys, 1)[0];
        top = top.min(body.y);
        if body.y >= start.y {
            let cells = |pixels: i32| f64::from(pixels * 10 / CELL) / 10.0;
            let (high, far) = (start.y - top, body.x - start.x);
            return format!("| {name} | {:.1} | {:.1} |", cells(high), cells(far));
        }
    }
}

fn running(gym: Gym) -> Yard {
    let mut yard = gym.play();
    yard.hold(Keys::RIGHT, 8);
    yard
}

fn at_a_bounce(kick_height: i32) -> Yard {
    let mut yard = over_a_dummy().play();
    yard.hold_until(Keys::NONE, |yard| yard.height() <= kick_height);
    yard.hold_until(Keys::KICK, |yard| bounces(yard) > 0);
    yard
}

/// Two well-timed bounces from a jump, each off a dummy as high as he can get over.
fn chain() -> String {
    let gym = Gym::new(&["@"]).put("dummy", (7, 3), (1, 1), &[]);
    let mut yard = running(gym.put("dummy", (11, 10), (1, 1), &[]));
    let start = yard.body();
    let mut top = 0;
    for (keys, steps) in [
        (Keys::JUMP, 11),
        (Keys::KICK, 1),
        (Keys::NONE, 14),
        (Keys::KICK, 1),
    ] {
        yard.hold(keys | Keys::RIGHT, steps);
    }
    while yard.is_airborne() {
        yard.hold(Keys::RIGHT, 1);
        top = top.max(yard.height());
    }
    assert_eq!(yard.times_heard("rebound-timed"), 2);
    let cells = |pixels: i32| f64::from(pixels * 10 / CELL) / 10.0;
    let (high, far) = (cells(top), cells(yard.body().x - start.x));
    format!("| Running jump and two timed bounces, each near the top | {high:.1} | {far:.1} |")
}

#[test]
fn the_documented_reaches_are_the_measured_ones() {
    let (flat, jump) = (|| Gym::new(&["@"]), Keys::RIGHT | Keys::JUMP);
    let moon = flat().put("moon", (-4, 0), (40, 20), &[]);
    let mut on_a_vine = flat().fill('H', 0..1, 0..12).play();
    on_a_vine.hold(Keys::UP, 30);
    let table = [
        row("Jump from standing", flat().play(), jump),
        row("Running jump", running(flat()), jump),
        row("Bounce", at_a_bounce(8 * CELL), Keys::RIGHT),
        row("Timed bounce", at_a_bounce(4 * CELL), Keys::RIGHT),
        chain(),
        row("Running jump at half gravity", running(moon), jump),
        row("Jump from a vine", on_a_vine, jump),
        row("Leap from water", afloat(pool()), jump),
    ];
    let table = table.join("\n");
    assert!(
        include_str!("../../../../docs/moves.md").contains(&table),
        "\n{table}"
    );
}
