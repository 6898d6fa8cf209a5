//! The computer player. It has the same five controls as a person.

use std::collections::VecDeque;
use std::ops::Range;

use crate::sim::{
    ARENA_SIZE, Controls, Heading, Kind, Obstacle, PIXEL, Phase, SHELL_SPEED, Vector, World,
};

/// The route is planned on a grid of this many pixels.
const GRID: i32 = 4;
const COLUMNS: i32 = ARENA_SIZE.0 / GRID;
const ROWS: i32 = ARENA_SIZE.1 / GRID;
/// One plan in this many makes it move although it has a shot, so that it is no sitting target.
const REPOSITION_ODDS: u8 = 4;
const WAYPOINT_CELLS_AHEAD: usize = 4;
/// Further off than this it closes in, even with a clear shot.
const FIGHTING_RANGE: i32 = 130 * PIXEL;
/// A turn sharper than this, in headings, is made standing still.
const SHARP_TURN: i32 = 7;
/// Straight steps come first, so that routes prefer them.
const NEIGHBOURS: [(i32, i32); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (-1, -1),
    (1, -1),
    (-1, 1),
];
const STUCK_TICKS: u32 = 40;
const BACKING_TICKS: u32 = 25;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Difficulty {
    /// It is slow to react, and aims loosely at where you are.
    Easy,
    /// It aims half way to where you will be, so a swerve still works.
    #[default]
    Normal,
    /// It is quick, and hits a tank that keeps its course.
    Hard,
}

struct Skill {
    /// Ticks from one plan to the next: the reaction time that lets a person beat it.
    replan_ticks: Range<u32>,
    /// How far from its target, in pixels on each axis, it may aim.
    aim_error: i32,
    /// How much of a moving target's true lead it allows for, in halves.
    lead_halves: i32,
}

impl Difficulty {
    fn skill(self) -> Skill {
        let (replan_ticks, aim_error, lead_halves) = match self {
            Self::Easy => (36..70, 28, 0),
            Self::Normal => (14..34, 13, 1),
            Self::Hard => (8..16, 3, 2),
        };
        Skill {
            replan_ticks,
            aim_error,
            lead_halves,
        }
    }
}

#[derive(Clone, Copy)]
enum Plan {
    ShootAt(Vector),
    DriveTo(Vector),
}

/// Drives one player's tank.
pub struct Pilot {
    player: usize,
    skill: Skill,
    plan: Plan,
    ticks_to_replan: u32,
    ticks_stuck: u32,
    random: fastrand::Rng,
}

impl Pilot {
    /// A pilot for player 0 or 1.
    pub fn new(player: usize, difficulty: Difficulty) -> Self {
        Self {
            player,
            skill: difficulty.skill(),
            plan: Plan::DriveTo(Vector::default()),
            ticks_to_replan: 0,
            ticks_stuck: 0,
            random: fastrand::Rng::with_seed(player as u64),
        }
    }

    /// What to hold for the next tick.
    pub fn decide(&mut self, world: &World) -> Controls {
        if world.phase != Phase::Fight {
            return Controls::default()
                .with(Controls::FIRE, world.is_match_over() && self.random.bool());
        }
        self.ticks_to_replan = self.ticks_to_replan.saturating_sub(1);
        if self.ticks_to_replan == 0 || world.ticks == 0 {
            self.ticks_to_replan = self.random.u32(self.skill.replan_ticks.clone());
            self.plan = self.make_plan(world);
        }
        let plan @ (Plan::ShootAt(goal) | Plan::DriveTo(goal)) = self.plan;
        let (tank, sprite) = (world.tanks[self.player], &world.sprites[self.player]);
        let turn = tank
            .heading
            .steps_to(Heading::towards(goal - sprite.position));
        let controls = Controls::default()
            .with(Controls::LEFT, turn < 0)
            .with(Controls::RIGHT, turn > 0);
        match plan {
            Plan::ShootAt(_) => controls.with(Controls::FIRE, turn == 0),
            Plan::DriveTo(_) if self.should_back_off(sprite.velocity) => {
                controls.with(Controls::BACK, true)
            }
            Plan::DriveTo(_) => controls.with(Controls::FORWARD, turn.abs() <= SHARP_TURN),
        }
    }

    fn should_back_off(&mut self, velocity: Vector) -> bool {
        let is_stuck = self.ticks_stuck >= STUCK_TICKS || velocity == Vector::default();
        self.ticks_stuck = if is_stuck {
            (self.ticks_stuck + 1) % (STUCK_TICKS + BACKING_TICKS)
        } else {
            0
        };
        self.ticks_stuck >= STUCK_TICKS
    }

    fn make_plan(&mut self, world: &World) -> Plan {
        let (from, enemy) = (
            world.sprites[self.player].position,
            &world.sprites[1 - self.player],
        );
        let distance = (enemy.position - from).length();
        let lead = distance / SHELL_SPEED * self.skill.lead_halves / 2;
        let repositions = self.random.u8(..REPOSITION_ODDS) == 0;
        if distance < FIGHTING_RANGE
            && !repositions
            && self.has_line_of_fire(world, from, enemy.position)
        {
            let error = self.skill.aim_error;
            let [across, down] = [(); 2].map(|()| self.random.i32(-error..=error));
            Plan::ShootAt(
                enemy.position
                    + Vector::at(across, down)
                    + Vector(enemy.velocity.0 * lead, enemy.velocity.1 * lead),
            )
        } else {
            Plan::DriveTo(waypoint(world, from, enemy.position))
        }
    }

    /// A crate in the way is worth shooting too.
    fn has_line_of_fire(&self, world: &World, from: Vector, target: Vector) -> bool {
        let heading = Heading::towards(target - from);
        let mut path = (1..).map(|step| from + heading.vector(step * SHELL_SPEED));
        match path.find_map(|place| world.obstacle_at(place, Some(self.player))) {
            Some(Obstacle::Sprite(index)) => {
                index == 1 - self.player || world.sprites[index].kind == Kind::Crate
            }
            _ => false,
        }
    }
}

/// A little way along the shortest route, found by a breadth-first search from the goal.
fn waypoint(world: &World, from: Vector, goal: Vector) -> Vector {
    let cell_of = |place: Vector| {
        (
            (place.pixel().0 + GRID / 2) / GRID,
            (place.pixel().1 + GRID / 2) / GRID,
        )
    };
    let place_of = |(column, row): (i32, i32)| Vector::at(column * GRID, row * GRID);
    let index = |(column, row): (i32, i32)| (row * COLUMNS + column) as usize;
    let (start, end) = (cell_of(from), cell_of(goal));

    let mut next_cells = vec![None; (COLUMNS * ROWS) as usize];
    next_cells[index(end)] = Some(end);
    let mut frontier = VecDeque::from([end]);
    while let Some(cell) = frontier
        .pop_front()
        .filter(|_| next_cells[index(start)].is_none())
    {
        for (across, down) in NEIGHBOURS {
            let neighbour = (cell.0 + across, cell.1 + down);
            // The fence keeps every cell that has room, and so its neighbours, inside the grid.
            if next_cells[index(neighbour)].is_none() {
                next_cells[index(neighbour)] = Some(cell);
                frontier.extend(
                    world
                        .has_room_for_tank(place_of(neighbour), None)
                        .then_some(neighbour),
                );
            }
        }
    }
    let route = std::iter::successors(Some(start), |&cell| next_cells[index(cell)]);
    route
        .take(WAYPOINT_CELLS_AHEAD + 1)
        .skip(1)
        .last()
        .map_or(goal, place_of)
}
