//! The most that the rules let Tommy do.

use super::feature::{Launch, widened};
use crate::episode::{Area, Fine, Rules, Size, TOMMY};

/// He rises by no more than this in a move.
const TOP_RISE: i32 = 15;
/// The upward speed of a knock-back.
pub const KNOCK_RISE: i32 = 5;
/// For how many moves a fling overrules the arrows.
const FLING_MOVES: i32 = 12;
/// Taking him for no slower than this bounds the work.
const LEAST_PACE: i32 = 4;
/// The steps that he can take past the end of a floor, besides those that the rules allow.
const OVERSTEPS: i32 = 2;

#[derive(Clone)]
pub struct Physique {
    pub body: Size,
    /// The height of the lowest gap that he can get through.
    pub least_height: i32,
    /// The farthest that he goes across in a move.
    pub pace: i32,
    pub jump: Launch,
    /// The least drop in each move of a fall, or in any later one.
    pub drops: Vec<i32>,
    pub corner_slack: i32,
    pub ledge_slack: i32,
    /// The fewest moves between two hits.
    pub safe_moves: i32,
    /// Moves in the air for each pixel a move that he can lose of a fling.
    coast: i32,
}

impl Physique {
    /// `is_carried` says whether anything can take him, crouching, where he cannot stand.
    pub fn of(rules: &Rules, is_carried: bool) -> Option<Self> {
        let (jump, fall, kick, shoot) = (&rules.jump, &rules.fall, &rules.kick, &rules.shoot);
        let quirks = [
            kick.left.back_off,
            kick.right.back_off,
            shoot.back_off,
            shoot.sink,
        ];
        let body = rules.characters[TOMMY].body.filter(|_| quirks == [0; 4])?;
        let speeds = [
            LEAST_PACE,
            rules.run.speed,
            jump.steer,
            jump.boosted_left,
            jump.boosted_right,
            fall.drift,
            kick.creep,
            kick.lunge,
            shoot.stride,
            rules.hurt.knock_back,
        ];
        let pace = *speeds.iter().chain(&fall.boosted_drifts).max()?;
        let crouch = rules.crouch.as_ref().filter(|_| is_carried);
        let least_from = |index: usize| fall.drops[index..].iter().min().copied();
        // A kick's hop keeps him off the floor for the rest of its poses.
        let hopping = kick.left.poses.len().max(kick.right.poses.len()) as i32;
        let hopping = hopping * kick.creep.max(kick.lunge) * kick.hop.signum();
        let hop = Self::launch(kick.hop).rise;
        Some(Self {
            body,
            least_height: crouch.map_or(body.height, |it| it.height.min(body.height)),
            pace,
            jump: Launch {
                // He can walk up any slope.
                rise: jump.rise.max(hop).max(pace + 1),
                run_up: (jump.coyote as i32 + OVERSTEPS) * pace + hopping,
                fling: 0,
            },
            drops: (0..fall.drops.len()).filter_map(least_from).collect(),
            corner_slack: jump.corner_slack,
            ledge_slack: jump.ledge_slack,
            safe_moves: (rules.hurt.blinks / rules.air.period) as i32,
            coast: rules.air.coast.max(1) as i32,
        })
    }

    /// A take-off that goes at least `height` up.
    pub fn launch(height: i32) -> Launch {
        let (mut rise, mut risen) = (1, 0);
        while risen < height {
            risen += rise.min(TOP_RISE);
            rise += 1;
        }
        Launch {
            rise,
            ..Launch::default()
        }
    }

    /// How much farther he flies for starting at a speed.
    pub fn fling(&self, speed: i32) -> i32 {
        let excess = (speed - self.pace).max(0);
        excess * FLING_MOVES + excess * (excess + 1) / 2 * self.coast
    }

    /// How far down a move takes him. `speed` is upwards, in hundredths of a pixel.
    pub fn drop_at(&self, speed: i32) -> i32 {
        match usize::try_from(-speed / 100 - 1) {
            Ok(moves) => self.drops[moves.min(self.drops.len() - 1)],
            Err(_) => -((speed + 99) / 100).min(TOP_RISE),
        }
    }

    /// The speed from which a fall gets no faster.
    pub fn terminal_speed(&self) -> i32 {
        -100 * self.drops.len() as i32
    }

    /// Where his feet are while his body touches an area.
    pub fn touching(&self, area: Area) -> Area {
        widened(area, self.body.width / 2 + 1, 1, self.body.height)
    }

    /// Where they are while a kick of his reaches it.
    pub fn kicking(&self, area: Area, rules: &Rules) -> Area {
        let (sides, below) =
            (rules.air_kick.as_ref()).map_or((0, 0), |it| (it.ahead.max(it.behind), it.below));
        widened(self.touching(area), sides.max(rules.kick.reach), below, 0)
    }
}

/// A speed in whole pixels, rounded up.
pub fn whole(parts: i32) -> i32 {
    (parts.max(0) + Fine::PARTS - 1) / Fine::PARTS
}
