//! A sine in whole numbers, so that pictures are the same on every computer.

/// A whole turn.
pub const TURN: i64 = 1024;
/// The height of a crest, and a whole share in [`mix`].
pub const ONE: i32 = 256;

/// From −[`ONE`] to [`ONE`]. Each half is a parabola, which is within 6% of the real thing.
pub fn sine(angle: i64) -> i32 {
    const HALF: i64 = TURN / 2;
    let (angle, sign) = match angle.rem_euclid(TURN) {
        angle @ ..HALF => (angle, 1),
        angle => (angle - HALF, -1),
    };
    sign * (4 * i64::from(ONE) * angle * (HALF - angle) / (HALF * HALF)) as i32
}

/// The colour that is `share` of the way from one to the other.
pub fn mix(from: [u8; 3], to: [u8; 3], share: i32) -> [u8; 3] {
    std::array::from_fn(|channel| {
        let (from, to) = (i32::from(from[channel]), i32::from(to[channel]));
        (from + (to - from) * share / ONE) as u8
    })
}
