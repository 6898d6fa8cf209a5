//! The part of a saved enemy that only later rules use. One that uses none of it leaves it out.

use serde::{Deserialize, Serialize};

use super::checks::{Checked, known, placement};
use super::devices::is_default;
use crate::world::Content;
use crate::world::episode::model::object::{Enemy, Form};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EnemyState {
    /// Its place among the map's objects, from 0.
    placement: Option<usize>,
    /// What it was as the level began, if it has changed.
    first_kind: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    age: u32,
    #[serde(skip_serializing_if = "is_default")]
    lost: i32,
    #[serde(skip_serializing_if = "is_default")]
    thrown: bool,
    #[serde(skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    hurt_steps: u32,
    #[serde(skip_serializing_if = "is_default")]
    away_steps: u32,
    #[serde(skip_serializing_if = "is_default")]
    shake_steps: u32,
    #[serde(skip_serializing_if = "is_default")]
    dropped: Vec<u32>,
}

impl EnemyState {
    pub fn of(enemy: &Enemy) -> Self {
        Self {
            placement: enemy.placement,
            first_kind: enemy.form.first_kind.clone(),
            age: enemy.form.age,
            lost: enemy.form.lost,
            thrown: enemy.form.is_thrown,
            hidden: enemy.is_hidden,
            hurt_steps: enemy.form.hurt_steps,
            away_steps: enemy.away_steps,
            shake_steps: enemy.shake_steps,
            dropped: enemy.dropped.clone(),
        }
    }

    /// `enemy` in this state.
    pub fn rebuild(&self, enemy: Enemy, level: usize, content: &Content) -> Checked<Enemy> {
        let kinds = &content.rules().characters;
        let first_kind = (self.first_kind.as_ref().map(|name| known(kinds, name))).transpose()?;
        Ok(Enemy {
            placement: (self.placement.map(|it| placement(it, level, content))).transpose()?,
            form: Form {
                first_kind,
                age: self.age,
                lost: self.lost,
                is_thrown: self.thrown,
                hurt_steps: self.hurt_steps,
            },
            is_hidden: self.hidden,
            away_steps: self.away_steps,
            shake_steps: self.shake_steps,
            dropped: self.dropped.clone(),
            ..enemy
        })
    }
}
