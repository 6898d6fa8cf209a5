//! Tommy's states. One runs each frame; the [`Rules`](crate::data::episode::Rules) give every number.

mod air;
mod gear;
mod ground;
mod harm;
mod kick;
mod shoot;

use super::body::{Body, Direction};
use super::camera::Subject;
use super::character::{Character, Deed};
use super::stage::{Stage, TOMMY_ID};
use super::timer::Timer;
use super::{Content, Facing, Keys};
use crate::data::episode::{POSES, TOMMY};
use serde::{Deserialize, Serialize};

/// Frames of the strip `tommy`, which are also the 1994 sprite numbers.
mod pose {
    pub const STANDING: usize = 0;
    pub const RUNNING: usize = 3;
    pub const JUMPING: usize = 9;
    pub const JUMPING_WITH_GUN: usize = 11;
    pub const FALLING_WITH_GUN: usize = 12;
    pub const GUN_DRAWN: usize = 21;
    pub const FIRING: usize = 22;
    pub const RECOILING: usize = 23;
    pub const RUNNING_WITH_GUN: usize = 24;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum State {
    #[default]
    Stand,
    Run,
    JumpStart,
    Jump,
    FallStart,
    Fall,
    KickStart,
    Kick,
    ShootStart,
    Shoot,
}

impl State {
    /// Whether it moves him. The others only lead to one that does.
    fn acts(self) -> bool {
        matches!(
            self,
            Self::Run | Self::Jump | Self::Fall | Self::Kick | Self::Shoot
        )
    }

    fn is_airborne(self) -> bool {
        matches!(
            self,
            Self::JumpStart | Self::Jump | Self::FallStart | Self::Fall
        )
    }
}

/// How his time in a level ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Died,
    Left,
}

/// What each start in a level or at a checkpoint resets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stance {
    state: State,
    pub pose: usize,
    /// How far through the state's pictures he is. It carries into the next state.
    phase: u32,
    /// Shared by all the states.
    timer: Timer,
    /// Steps for which a landing still shows.
    landing: u32,
    /// Strides since he began to run with the gun.
    gun_strides: Option<u32>,
    air: air::Flight,
    pub kick: kick::Progress,
    pub guard: harm::Guard,
    wish: Option<gear::Wish>,
}

/// The character that the keys control.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Player {
    pub lives: u32,
    /// Ticks until he next changes his face.
    idle: u32,
    /// A pose's shift stays until it is set again, whichever way he then faces.
    pub shifts: [i32; POSES],
    /// The keys of the last step, from which presses are found.
    held: u16,
    /// The keys that he obeys in this step.
    #[serde(skip)]
    keys: Keys,
    pub character: Character,
    pub stance: Stance,
    pub gear: gear::Gear,
}

impl Player {
    pub fn new(content: &Content) -> Self {
        let rules = content.rules();
        Self {
            lives: rules.game.lives,
            idle: ground::FIRST_IDLE_TICKS,
            shifts: [0; POSES],
            held: 0,
            keys: Keys::NONE,
            character: Character::new(
                TOMMY,
                Body {
                    id: TOMMY_ID,
                    ..Body::NOWHERE
                },
                rules,
            ),
            stance: Stance::default(),
            gear: gear::Gear::default(),
        }
    }

    /// Makes him whole and stands him where `place` says. He keeps his energy and gear.
    pub fn enter(&mut self, facing: Facing, stage: &Stage, place: impl FnOnce(&mut Body)) {
        let fresh = Character::new(
            TOMMY,
            Body {
                facing,
                ..self.character.body
            },
            stage.rules,
        );
        self.character = Character {
            energy: self.character.energy,
            ..fresh
        };
        self.stance = Stance::default();
        self.strike_pose(pose::STANDING, stage);
        place(&mut self.character.body);
        // Run is the state that notices a missing floor.
        let is_settled = stage.rules.game.prompt && !self.is_free(Direction::Down, stage);
        self.stance.state = if is_settled { State::Stand } else { State::Run };
    }

    /// Whether he is neither dying nor on his way out.
    pub fn is_in_play(&self) -> bool {
        self.character.is_alive() && !self.character.is_cheering()
    }

    pub fn leave(&mut self, stage: &mut Stage) {
        (self.character.poison, self.character.stun) = (None, None);
        self.character
            .begin(Deed::Cheer, stage.rules.game.cheer_steps);
        stage.play("exit");
    }

    pub fn take_turn(&mut self, held: Keys, stage: &mut Stage) -> Option<Fate> {
        let pressed = held - Keys::from_bits_truncate(self.held);
        self.held = held.bits();
        let was_alive = self.character.is_alive();
        match self.character.live(stage) {
            Some(Deed::Die) if stage.rules.game.mortal => return Some(Fate::Died),
            Some(Deed::Cheer) => return Some(Fate::Left),
            Some(deed) => self.finish(deed, stage),
            None => {}
        }
        if was_alive && !self.character.is_alive() {
            self.collapse(stage);
        }
        let is_helpless = !self.is_in_play()
            || self.character.stun.is_some()
            || self.character.deed() == Some(&Deed::Reel);
        let obeyed = if is_helpless { Keys::NONE } else { Keys::all() };
        self.keys = held & obeyed;
        self.handle_gear(pressed & obeyed, stage);
        self.note_jump_key(pressed & obeyed, stage);
        self.note_kick_key(pressed & obeyed, stage);
        self.run_states(stage);
        self.mind_hazards(stage);
        self.dress(stage);
        self.lead_camera(stage);
        self.keys = Keys::NONE;
        None
    }

    /// Runs the present state. Under prompt rules the states that it leads to follow at once, so
    /// long as only one of them acts.
    fn run_states(&mut self, stage: &mut Stage) {
        let mut has_acted = false;
        loop {
            let state = self.stance.state;
            self.run_state(stage);
            has_acted |= state.acts();
            let next = self.stance.state;
            let must_wait = has_acted && (next.acts() || next == State::Stand);
            if !stage.rules.game.prompt || next == state || must_wait {
                return;
            }
        }
    }

    fn run_state(&mut self, stage: &mut Stage) {
        match self.stance.state {
            State::Stand => self.stand(stage),
            State::Run => self.run(stage),
            State::JumpStart => self.start_jump(stage),
            State::Jump => self.jump(stage),
            State::FallStart => self.start_fall(stage),
            State::Fall => self.fall(stage),
            State::KickStart => self.start_kick(stage),
            State::Kick => self.kick(stage),
            State::ShootStart => self.start_shooting(stage),
            State::Shoot => self.shoot(stage),
        }
    }

    /// The state that the action keys ask for.
    fn action_state(&self, stage: &Stage) -> Option<State> {
        if self.is_kick_due() || (self.holds(Keys::KICK) && self.character.is_ready()) {
            Some(State::KickStart)
        } else if self.wants_to_jump(stage) {
            Some(State::JumpStart)
        } else {
            self.holds(Keys::SHOOT).then_some(State::ShootStart)
        }
    }

    fn holds(&self, key: Keys) -> bool {
        self.keys.intersects(key)
    }

    fn holds_arrow(&self) -> bool {
        self.holds(Keys::LEFT | Keys::RIGHT)
    }

    fn holds_way(&self, facing: Facing) -> bool {
        self.holds(if facing == Facing::Left {
            Keys::LEFT
        } else {
            Keys::RIGHT
        })
    }

    fn holds_forward(&self) -> bool {
        self.holds_way(self.facing())
    }

    /// The arrow that is held; `winner` if both are.
    fn arrow(&self, winner: Facing) -> Option<Facing> {
        [winner, winner.opposite()]
            .into_iter()
            .find(|&facing| self.holds_way(facing))
    }

    fn facing(&self) -> Facing {
        self.character.body.facing
    }

    fn forward(&self) -> Direction {
        self.character.body.forward()
    }

    /// His speed the way that he faces.
    fn speed(&self) -> i32 {
        self.character.vx * self.facing().sign()
    }

    fn set_speed(&mut self, speed: i32) {
        self.character.vx = speed * self.facing().sign();
    }

    fn is_free(&self, direction: Direction, stage: &Stage) -> bool {
        stage.terrain.is_free(&self.character.body, direction)
    }

    /// Steps forward in a kick or with the gun. The 1994 game checks the distance only rightwards.
    fn step_forward(&mut self, distance: i32, stage: &mut Stage) {
        let forward = self.forward();
        if self.is_free(forward, stage) {
            let body = &mut self.character.body;
            let distance = match body.facing {
                Facing::Left => stage.terrain.stride(body, forward, distance),
                Facing::Right => stage.terrain.slide(body, forward, distance),
            };
            self.set_speed(distance);
            self.follow(forward, distance, stage);
        }
    }

    /// Pushes a camera that does not glide.
    fn follow(&self, direction: Direction, distance: i32, stage: &mut Stage) {
        if !stage.rules.camera.glide {
            stage
                .scene
                .camera
                .follow(&self.character.body, direction, distance, stage.terrain);
        }
    }

    fn lead_camera(&self, stage: &mut Stage) {
        if !stage.rules.camera.glide {
            return;
        }
        let state = self.stance.state;
        let look = i32::from(self.holds(Keys::DOWN)) - i32::from(self.holds(Keys::UP));
        let subject = Subject {
            body: &self.character.body,
            is_moving: self.holds_arrow() || state == State::Shoot,
            is_grounded: !state.is_airborne(),
            fall_speed: self.character.vy.max(0),
            look: if state == State::Stand { look } else { 0 },
        };
        stage
            .scene
            .camera
            .glide(&subject, &stage.rules.camera, stage.terrain);
    }

    fn strike_pose(&mut self, pose: usize, stage: &Stage) {
        self.stance.pose = pose;
        self.stance.gun_strides = None;
        self.character.body.shift = self.shifts.get(pose).copied().unwrap_or(0);
        self.character
            .body
            .show(stage.content.pose(pose), stage.content);
    }

    /// Chooses his picture: the pose, unless the episode has one that says more.
    fn dress(&mut self, stage: &Stage) {
        let (content, poses, stance) = (stage.content, &stage.rules.poses, &mut self.stance);
        stance.landing = stance.landing.saturating_sub(1);
        if self.character.show_condition(stage) {
            return;
        }
        let at_rest = if stance.landing > 0 {
            &poses.landing
        } else {
            &poses.breathing
        };
        let is_at_rest =
            stance.state == State::Stand && (stance.pose == pose::STANDING || stance.landing > 0);
        let sprite = match (stance.gun_strides, at_rest) {
            (Some(strides), _) => content.looped(&stage.rules.shoot.running, strides),
            (None, Some(clip)) if is_at_rest => content.looped(clip, stage.scene.clock),
            _ => content.pose(stance.pose),
        };
        self.character.body.show(sprite, content);
    }
}
