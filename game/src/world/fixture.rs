//! What stays where the map put it: items, checkpoints, exits, signs and secrets.

use super::body::{Body, Fit};
use super::level::Spot;
use super::message::Tone;
use super::object::Turn;
use super::player::Player;
use super::stage::Stage;
use crate::data::episode::{Clip, Placement, Role, Size};
use serde::{Deserialize, Serialize};

/// Too tall to jump over by accident.
const CHECKPOINT_SIZE: Size = Size {
    width: 24,
    height: 78,
};
const DOOR_SIZE: Size = Size {
    width: 12,
    height: 48,
};
/// How far into a secret he must go, so that brushing the outside of its wall does not find it.
const SECRET_DEPTH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Item,
    Checkpoint,
    Exit,
    Sign,
    Secret,
}

/// Something that waits for Tommy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub(super) kind: String,
    pub(super) purpose: Purpose,
    pub(super) body: Body,
}

impl Fixture {
    pub(super) fn item(kind: &str, feet: (i32, i32), stage: &mut Stage) -> Self {
        Self::new(kind, Purpose::Item, None, feet, stage)
    }

    /// What an object of the map becomes, if it is a fixture.
    pub(super) fn placed(placement: &Placement, role: Role, stage: &mut Stage) -> Option<Self> {
        let area = Size {
            width: placement.width,
            height: placement.height,
        };
        let (purpose, size) = match role {
            Role::Item => (Purpose::Item, None),
            Role::Checkpoint => (Purpose::Checkpoint, Some(CHECKPOINT_SIZE)),
            Role::Exit => (Purpose::Exit, Some(DOOR_SIZE)),
            Role::Sign => (Purpose::Sign, Some(DOOR_SIZE)),
            Role::Secret => (Purpose::Secret, Some(area)),
            Role::Start | Role::Enemy => return None,
        };
        let mut fixture = Self::new(&placement.kind, purpose, size, placement.feet(), stage);
        fixture.body.facing = placement.facing.unwrap_or(fixture.body.facing);
        Some(fixture)
    }

    fn new(
        kind: &str,
        purpose: Purpose,
        size: Option<Size>,
        feet: (i32, i32),
        stage: &mut Stage,
    ) -> Self {
        let body = stage.new_body().boxed(size, Fit::Standing);
        let mut fixture = Self {
            kind: kind.to_owned(),
            purpose,
            body,
        };
        fixture.animate(stage);
        fixture.body.put_feet(feet);
        fixture
    }

    pub(super) fn take_turn(&mut self, player: &mut Player, stage: &mut Stage) -> Turn {
        if stage.scene.camera.sees(&self.body, self.body.height) {
            self.animate(stage);
        }
        if !player.is_in_play() || !self.body.overlaps(&player.character.body) {
            return Turn::GoesOn;
        }
        match self.purpose {
            Purpose::Item => return Turn::finished_if(player.pick_up(&self.kind, stage)),
            Purpose::Secret => return self.reveal(&player.character.body, stage),
            Purpose::Checkpoint if !self.is_lit(stage) => self.light(player, stage),
            Purpose::Exit if !has_boss(stage) => player.leave(stage),
            _ => {}
        }
        Turn::GoesOn
    }

    fn animate(&mut self, stage: &Stage) {
        // Neighbours shimmer in a wave, not all at once.
        let steps = stage.scene.clock.wrapping_add(self.body.id);
        self.body.sprite = None;
        if let Some(clip) = self.clip(stage) {
            self.body
                .show(stage.content.looped(clip, steps), stage.content);
        }
    }

    fn clip<'a>(&self, stage: &Stage<'a>) -> Option<&'a Clip> {
        let markers = &stage.rules.markers;
        match self.purpose {
            Purpose::Item => Some(&stage.rules.items[&self.kind].clip),
            Purpose::Checkpoint if self.is_lit(stage) => markers.lit_checkpoint.as_ref(),
            Purpose::Checkpoint => markers.checkpoint.as_ref(),
            Purpose::Exit => markers.exit.as_ref().filter(|_| !has_boss(stage)),
            Purpose::Sign => markers.sign.as_ref(),
            Purpose::Secret => None,
        }
    }

    /// Only the checkpoint that he would come back to is lit.
    fn is_lit(&self, stage: &Stage) -> bool {
        stage
            .scene
            .progress
            .checkpoint
            .is_some_and(|spot| spot.feet == self.body.feet())
    }

    fn light(&self, player: &Player, stage: &mut Stage) {
        let facing = player.character.body.facing;
        stage.scene.progress.checkpoint = Some(Spot {
            feet: self.body.feet(),
            facing,
        });
        stage.report.checkpoint = true;
        stage.say(&player.character.body, "Checkpoint", Tone::Good);
        stage.play("checkpoint");
    }

    fn reveal(&self, tommy: &Body, stage: &mut Stage) -> Turn {
        let is_inside = tommy.is_within(-SECRET_DEPTH, &self.body);
        if is_inside {
            stage.scene.progress.secrets.add_found();
            stage.scene.add_score(stage.rules.game.secret_score);
            stage.say(tommy, "A secret!", Tone::Rich);
            stage.play("secret");
        }
        Turn::finished_if(is_inside)
    }
}

fn has_boss(stage: &Stage) -> bool {
    stage
        .scene
        .enemies()
        .any(|enemy| enemy.character.rules(stage.rules).boss)
}
