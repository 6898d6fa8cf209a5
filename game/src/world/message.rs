//! Short messages that float over characters.

use super::Body;
use serde::{Deserialize, Serialize};

const MOST_AT_ONCE: usize = 8;
const LIFE_STEPS: u32 = 42;
const RISING_STEPS: u32 = 12;
/// Clear of the head, and of an ailment's icon over it.
const HEAD_ROOM: i32 = 8;
/// Messages closer than this would be written over each other.
const SPACING: (i32, i32) = (96, 9);

/// A message's colour, one of the fixed ones.
#[derive(Clone, Copy)]
pub(super) enum Tone {
    Plain = 15,
    Cool = 20,
    Bad = 24,
    Good = 28,
    Rich = 29,
    Sick = 31,
}

/// Words in the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// The same for as long as it shows.
    pub id: u64,
    /// What it says.
    pub text: String,
    /// Its middle column.
    pub x: i32,
    /// Its bottom row.
    pub y: i32,
    /// One of the fixed colours.
    pub colour: u8,
    age: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Messages(Vec<Message>);

impl Messages {
    pub fn all(&self) -> &[Message] {
        &self.0
    }

    pub fn add(&mut self, id: u32, speaker: &Body, text: &str, tone: Tone) {
        let (x, y) = (speaker.feet().0, speaker.top() - HEAD_ROOM);
        self.0
            .retain(|old| old.text != text || (old.x - x).abs() >= SPACING.0);
        if self.0.len() >= MOST_AT_ONCE {
            self.0.remove(0);
        }
        // Older messages in the way move up, newest first.
        let mut free_row = y - SPACING.1;
        for old in self
            .0
            .iter_mut()
            .rev()
            .filter(|old| (old.x - x).abs() < SPACING.0)
        {
            if (free_row..y + SPACING.1).contains(&old.y) {
                old.y = free_row;
                free_row -= SPACING.1;
            }
        }
        self.0.push(Message {
            id: id.into(),
            text: text.to_owned(),
            x,
            y,
            colour: tone as u8,
            age: 0,
        });
    }

    /// Each rises while it is young, or while a younger one rises under it.
    pub fn drift(&mut self) {
        let mut rising_under: Option<i32> = None;
        for message in self.0.iter_mut().rev() {
            let is_pushed = rising_under.is_some_and(|y| (0..SPACING.1).contains(&(y - message.y)));
            if message.age < RISING_STEPS || is_pushed {
                message.y -= 1;
                rising_under = Some(message.y);
            }
            message.age = message.age.saturating_add(1);
        }
        self.0.retain(|message| message.age < LIFE_STEPS);
    }
}
