//! Picking things up, using items and firing special weapons.

use super::Player;
use crate::data::episode::ItemKind;
use crate::world::Keys;
use crate::world::character::{Arm, Deed};
use crate::world::inventory::Inventory;
use crate::world::message::Tone;
use crate::world::stage::Stage;
use serde::{Deserialize, Serialize};

const MOST_LIVES: u32 = 99;
/// How long using an item takes.
const USE_STEPS: u32 = 8;
/// How long a press waits for him to be charged.
const WISH_STEPS: u32 = 12;

/// What he carries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::world) struct Gear {
    pub items: Inventory,
    pub weapons: Inventory,
}

/// A press of Use or Special that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Wish {
    is_special: bool,
    steps: u32,
}

impl Player {
    pub(super) fn handle_gear(&mut self, pressed: Keys, stage: &mut Stage) {
        let Gear { items, weapons } = &mut self.gear;
        for (key, inventory) in [(Keys::NEXT_ITEM, items), (Keys::NEXT_WEAPON, weapons)] {
            if pressed.contains(key) && inventory.choose_next() {
                stage.play("menu-move");
            }
        }
        // The 1994 game has no items, and so no answer to these keys.
        if pressed.intersects(Keys::USE | Keys::SPECIAL) && !stage.rules.items.is_empty() {
            let is_special = pressed.contains(Keys::SPECIAL);
            self.stance.wish = Some(Wish {
                is_special,
                steps: WISH_STEPS,
            });
        }
        let Some(wish) = self.stance.wish.take() else {
            return;
        };
        if !self.character.is_ready() {
            self.stance.wish = wish
                .steps
                .checked_sub(1)
                .map(|steps| Wish { steps, ..wish });
            return;
        }
        let begun = if wish.is_special {
            self.begin_special(stage)
        } else {
            self.begin_using(stage)
        };
        if let Err(reason) = begun {
            stage.say(&self.character.body, reason, Tone::Plain);
            stage.play("denied");
        }
    }

    fn begin_special(&mut self, stage: &Stage) -> Result<(), &'static str> {
        const NONE: &str = "No weapon";
        let arm = Arm::Weapon(self.gear.weapons.chosen().ok_or(NONE)?.name.clone());
        let attack = self.character.attack(&arm, stage.rules).ok_or(NONE)?;
        if self.character.energy < attack.energy {
            return Err("No energy");
        }
        self.character.wind_up(arm, attack);
        Ok(())
    }

    fn begin_using(&mut self, stage: &mut Stage) -> Result<(), &'static str> {
        let name = self.gear.items.chosen().ok_or("No items")?.name.clone();
        if !self.has_use_for(&stage.rules.items[&name], stage) {
            return Err("No need");
        }
        self.character.charge = 0;
        self.character.begin(Deed::Use(name), USE_STEPS);
        stage.play("use");
        Ok(())
    }

    /// An item is spent only now, so a blow that cuts its use short does not waste it.
    pub(super) fn finish(&mut self, deed: Deed, stage: &mut Stage) {
        match deed {
            Deed::WindUp(arm) => {
                if let Some(attack) = self.character.attack(&arm, stage.rules) {
                    self.character.strike(arm, attack, None, stage);
                }
            }
            Deed::Use(name) if self.gear.items.remove(&name) => {
                let item = &stage.rules.items[&name];
                stage.play(if item.shield_steps > 0 {
                    "shield"
                } else {
                    "heal"
                });
                self.benefit(item, stage);
            }
            _ => {}
        }
    }

    /// Says whether he took it. What would be wasted on him is left for later.
    pub fn pick_up(&mut self, name: &str, stage: &mut Stage) -> bool {
        let item = &stage.rules.items[name];
        let is_taken = if item.carried {
            self.gear.items.add(name)
        } else {
            let is_refill = item.health > 0 || item.energy > 0 || item.cures;
            !is_refill
                || item.weapon.is_some()
                || item.treasure
                || item.goal
                || self.has_use_for(item, stage)
        };
        if !is_taken {
            return false;
        }
        stage.scene.add_score(item.score);
        stage.play_at(&self.character.body, item.sound.as_ref());
        stage.say(&self.character.body, &item.message, Tone::Rich);
        if item.treasure {
            stage.scene.progress.treasures.add_found();
        }
        if item.weapon.is_some() {
            self.gear.weapons.add(name);
            self.gear.weapons.choose(name);
        }
        if !item.carried {
            self.benefit(item, stage);
        }
        if item.goal {
            self.leave(stage);
        }
        true
    }

    fn has_use_for(&self, item: &ItemKind, stage: &Stage) -> bool {
        let (tommy, full) = (&self.character, self.character.rules(stage.rules));
        (item.health > 0 && tommy.health < full.health)
            || (item.energy > 0 && tommy.energy < full.energy)
            || (item.cures && tommy.is_poisoned())
            || item.shield_steps > self.stance.guard.shield_steps
            || item.lives > 0
    }

    fn benefit(&mut self, item: &ItemKind, stage: &mut Stage) {
        let full = self.character.rules(stage.rules);
        let tommy = &mut self.character;
        let health = item.health.min(full.health - tommy.health);
        let energy = item.energy.min(full.energy - tommy.energy);
        tommy.health += health;
        tommy.energy += energy;
        if health > 0 {
            stage.say(&tommy.body, &format!("+{health} health"), Tone::Good);
        }
        if energy > 0 {
            stage.say(&tommy.body, &format!("+{energy} energy"), Tone::Cool);
        }
        if tommy.poison.take_if(|_| item.cures).is_some() {
            stage.say(&tommy.body, "Cured", Tone::Good);
        }
        self.lives = self.lives.saturating_add(item.lives).min(MOST_LIVES);
        let shield = &mut self.stance.guard.shield_steps;
        *shield = item.shield_steps.max(*shield);
    }
}
