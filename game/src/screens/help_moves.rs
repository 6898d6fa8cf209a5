//! The page of the help that teaches the moves which the 1994 game lacks.

use super::menu::FULL_PANEL;
use crate::data::episode::Clip;
use crate::view::canvas::{Align, Canvas, size};
use crate::view::captions::with_key_names;
use crate::view::font::Style;
use crate::world::{Content, Facing};

const COLUMN_WIDTH: i32 = 148;
const ROW_HEIGHT: i32 = 47;
const PICTURE_WIDTH: i32 = 46;
const LINE_HEIGHT: i32 = 7;
const MOST_LINES: usize = 4;

/// The pose of a move that has no pictures of its own: Tommy in the air.
const FALLING_POSE: usize = 10;

pub struct Lesson<'a> {
    name: &'static str,
    /// With the placeholders that signs have.
    how: &'static str,
    clip: Option<&'a Clip>,
}

/// One for each move that the rules have.
pub fn lessons(content: &Content) -> Vec<Lesson<'_>> {
    let rules = content.rules();
    let moves = [
        (
            "Bounce",
            "{kick} in the air. Kick at the last moment to go higher",
            rules.air_kick.as_ref().map(|it| &it.kicking),
        ),
        (
            "Shoot up",
            "Hold {up} and press {shoot}",
            rules.shoot_up.as_ref().map(|it| &it.standing),
        ),
        (
            "Crouch",
            "Hold {down} to duck and to shoot low",
            rules.crouch.as_ref().map(|it| &it.shooting),
        ),
        (
            "Drop",
            "{down} and {jump} on a ledge",
            rules.jump.drops_through.then_some(&None),
        ),
        (
            "Climb",
            "{up} at a vine or a ladder. {jump} leaps off",
            rules.climb.as_ref().map(|it| &it.climbing),
        ),
        (
            "Swim",
            "{jump} for a stroke, or to leap out",
            rules.swim.as_ref().map(|it| &it.swimming),
        ),
    ];
    let lesson = |(name, how, clip): (_, _, Option<_>)| {
        Some(Lesson {
            name,
            how,
            clip: Option::as_ref(clip?),
        })
    };
    moves.into_iter().filter_map(lesson).collect()
}

pub fn draw(canvas: &mut Canvas, content: &Content, key_names: &[(String, String)]) {
    for (lesson, index) in lessons(content).iter().zip(0..) {
        let x = FULL_PANEL.min_x + 3 + COLUMN_WIDTH * (index % 2);
        let y = FULL_PANEL.min_y + 31 + ROW_HEIGHT * (index / 2);
        let sprite = (lesson.clip).map_or(content.pose(FALLING_POSE), |clip| {
            content.once(clip, u32::MAX)
        });
        let picture = &content.sprites()[sprite].bitmap;
        let left = x + (PICTURE_WIDTH - size(picture).0) / 2;
        canvas.sprite(picture, left, y + ROW_HEIGHT - 5, Facing::Right);

        let text_left = Align::Left(x + PICTURE_WIDTH + 2);
        canvas.text(lesson.name, Style::CHOSEN, text_left, y + 5);
        let how = with_key_names(lesson.how, key_names);
        let lines = Style::HINT.wrap(&how, COLUMN_WIDTH - PICTURE_WIDTH - 4);
        for (line, row) in lines.iter().take(MOST_LINES).zip(0..) {
            canvas.text(line, Style::HINT, text_left, y + 17 + LINE_HEIGHT * row);
        }
    }
}
