//! What is kept about Tommy, and the small questions and moves that all his states share.

use super::moves::Moves;
use crate::data::demo::Keys;
use crate::data::episode::{POSES, TOMMY};
use crate::world::common::arrows::Arrows;
use crate::world::common::body::{Body, Direction, Facing};
use crate::world::common::collision::Collision;
use crate::world::common::grid::CELL;
use crate::world::common::timer::Timer;
use crate::world::content::Content;
use crate::world::content::choices::{CameraKind, JumpTrigger};
use crate::world::episode::model::character::{ActionKind, Character};
use crate::world::episode::model::context::Context;
use crate::world::episode::model::inventory::Inventory;
use crate::world::original::blink::Blink;
use crate::world::original::idle::Idle;
use crate::world::original::player::State;
use crate::world::original::{camera, sprite as pose};

/// How his time in a level ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Departure {
    Died,
    Exited,
}

/// What he keeps track of off the ground.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AirState {
    /// Whether an arrow was held as the jump or fall began.
    pub is_boosted: bool,
    /// Whether something threw him up, so that the jump key has no say in how high.
    pub is_thrown: bool,
    /// Moves since the jump or fall began.
    pub moves: u32,
    pub gun_clock: Timer,
    /// Steps for which a press of the jump key still counts.
    pub buffered: u32,
    /// Steps for which he can still jump from the ground that he has left.
    pub coyote: u32,
}

/// How far a kick has got.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KickState {
    /// Whether the touch of an enemy does him no harm.
    pub is_immune: bool,
    /// The height that he bounces from.
    pub base: i32,
    /// Steps for which a press of the key still counts.
    pub buffered: u32,
    pub bounces: u32,
    /// The ids of those that this kick has struck, once each.
    pub struck: Vec<u32>,
}

/// The two keys that act with his gear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GearKey {
    Use,
    Special,
}

/// A press that waits for him to be charged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BufferedPress {
    pub key: GearKey,
    /// How much longer it waits.
    pub steps: u32,
}

/// His state machine and its counters. Each start in a level or at a checkpoint resets it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controller {
    pub state: State,
    /// A frame of the strip `tommy`. The frames are in the order of the 1994 sprites.
    pub pose: usize,
    /// How far through the state's pictures he is. It carries into the next state.
    pub phase: u32,
    /// Shared by all the states.
    pub timer: Timer,
    /// Steps for which a landing still shows.
    pub landing: u32,
    /// Strides since he began to run with the gun.
    pub gun_strides: Option<u32>,
    pub air: AirState,
    pub kick: KickState,
    pub moves: Moves,
    pub blink: Blink,
    /// Steps for which a shield still keeps harm away.
    pub shield_steps: u32,
    pub gear_press: Option<BufferedPress>,
}

/// What he carries.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gear {
    pub items: Inventory,
    pub weapons: Inventory,
}

/// The character that the keys control.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub lives: u32,
    pub idle: Idle,
    /// A pose's shift stays until it is set again, whichever way he then faces.
    pub shifts: [i32; POSES],
    /// Of the keys whose presses count, those that were held in the last step.
    pub held: Keys,
    /// The keys that he obeys in this step.
    pub keys: Keys,
    /// Set in his turn, and acted on at the end of the same step.
    pub departure: Option<Departure>,
    pub character: Character,
    pub control: Controller,
    pub gear: Gear,
}

impl Player {
    pub fn new(content: &Content) -> Self {
        let rules = content.rules();
        Self {
            lives: rules.game.lives,
            idle: Idle::AT_START_UP,
            shifts: [0; POSES],
            held: Keys::NONE,
            keys: Keys::NONE,
            departure: None,
            character: Character::new(TOMMY, Body::NOWHERE, rules),
            control: Controller::default(),
            gear: Gear::default(),
        }
    }

    /// Heals him and stands him where `place` says. He keeps his energy and gear.
    pub fn enter(&mut self, facing: Facing, ctx: &Context, place: impl FnOnce(&mut Body)) {
        let fresh = Character::new(
            TOMMY,
            Body {
                facing,
                ..self.character.body
            },
            ctx.rules,
        );
        self.character = Character {
            energy: self.character.energy,
            ..fresh
        };
        self.control = Controller::default();
        self.set_pose(pose::STANDING, ctx);
        place(&mut self.character.body);
        ctx.terrain.lift_onto_slope(&mut self.character.body);
        // Run is the state that notices a missing floor.
        let is_settled = ctx.rules.game.prompt && !self.is_free(Direction::Down, ctx);
        self.control.state = if is_settled { State::Stand } else { State::Run };
    }

    /// Whether he is neither dying nor cheering at the exit.
    pub fn is_in_play(&self) -> bool {
        self.character.is_alive() && !self.character.is_cheering()
    }

    /// Whether he obeys no keys.
    pub(super) fn is_helpless(&self) -> bool {
        !self.is_in_play()
            || self.character.stun.is_some()
            || self.character.action_kind() == Some(&ActionKind::Reel)
    }

    /// Starts the cheer, after which he leaves the level.
    pub fn leave(&mut self, ctx: &mut Context) {
        (self.character.poison, self.character.stun) = (None, None);
        self.character
            .begin(ActionKind::Cheer, ctx.rules.game.cheer_steps);
        ctx.play("exit");
    }

    pub fn is_airborne(&self) -> bool {
        matches!(
            self.control.state,
            State::JumpStart | State::Jump | State::FallStart | State::Fall
        )
    }

    pub(super) fn wants_to_jump(&self, ctx: &Context) -> bool {
        match ctx.modes.jump_trigger {
            JumpTrigger::KeyHeld => self.keys.contains(Keys::JUMP),
            JumpTrigger::BufferedPress => {
                self.control.air.buffered > 0 && self.character.stun.is_none() && self.is_in_play()
            }
        }
    }

    /// Whether a press has been waiting for the charge that he now has.
    pub(super) fn is_kick_due(&self) -> bool {
        self.control.kick.buffered > 0 && self.character.is_ready()
    }

    pub(super) fn wants_to_kick(&self) -> bool {
        self.is_kick_due() || (self.keys.intersects(Keys::KICK) && self.character.is_ready())
    }

    /// 1 for Down, -1 for Up, and 0 for neither or both.
    pub(super) fn vertical_arrow(&self) -> i32 {
        i32::from(self.keys.contains(Keys::DOWN)) - i32::from(self.keys.contains(Keys::UP))
    }

    pub(super) fn holds_forward(&self) -> bool {
        self.keys.has_arrow_to(self.facing())
    }

    pub(super) fn facing(&self) -> Facing {
        self.character.body.facing
    }

    pub(super) fn forward(&self) -> Direction {
        self.character.body.forward()
    }

    /// His speed in the direction that he faces.
    pub(super) fn speed(&self) -> i32 {
        self.character.vx * self.facing().sign()
    }

    pub(super) fn set_speed(&mut self, speed: i32) {
        self.character.vx = speed * self.facing().sign();
    }

    /// Stops him. Without momentum he keeps his last speed, and the run after a shot starts with it.
    pub(super) fn halt(&mut self, ctx: &Context) {
        if ctx.rules.run.momentum {
            self.character.vx = 0;
        }
    }

    pub(super) fn is_free(&self, direction: Direction, ctx: &Context) -> bool {
        ctx.terrain.is_free(&self.character.body, direction)
    }

    /// Steps forward in a kick or with the gun. The 1994 game checks the distance only rightwards.
    pub(super) fn step_forward(&mut self, distance: i32, ctx: &mut Context) {
        let forward = self.forward();
        if self.is_free(forward, ctx) {
            let (y, body) = (self.character.body.y, &mut self.character.body);
            let distance = match body.facing {
                Facing::Left => ctx.terrain.stride(body, forward, distance),
                Facing::Right => ctx.terrain.slide(body, forward, distance),
            };
            self.set_speed(distance);
            self.follow_slope(y, ctx);
            self.follow(forward, distance, ctx);
        }
    }

    /// Pushes the dead-zone camera, if that is the one in use.
    pub(super) fn follow(&self, direction: Direction, distance: i32, ctx: &mut Context) {
        if ctx.modes.camera == CameraKind::DeadZone {
            camera::follow(
                &mut ctx.field.camera,
                &self.character.body,
                direction,
                distance,
                ctx.terrain.grid,
            );
        }
    }

    /// The same for all the way that he has come from `start`.
    pub(super) fn follow_from(&self, start: &Body, ctx: &mut Context) {
        let body = &self.character.body;
        for (direction, distance) in [
            Direction::across(body.x - start.x),
            Direction::downwards(body.y - start.y),
        ] {
            if distance > 0 {
                self.follow(direction, distance.min(CELL - 1), ctx);
            }
        }
    }

    /// The same for as far as a slope has taken him from the row `y`.
    pub(super) fn follow_slope(&self, y: i32, ctx: &mut Context) {
        let body = self.character.body;
        self.follow_from(&Body { y, ..body }, ctx);
    }

    pub(super) fn set_pose(&mut self, pose: usize, ctx: &Context) {
        self.control.pose = pose;
        self.control.gun_strides = None;
        self.character.body.shift = self.shifts.get(pose).copied().unwrap_or(0);
        self.character
            .body
            .show(ctx.content.pose(pose), ctx.content.sprites());
    }
}
