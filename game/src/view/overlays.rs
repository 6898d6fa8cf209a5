//! The scoreboard, the sign and the notice: what they say, and whether they go over the playing
//! field or in a strip below it.

use super::canvas::Canvas;
use super::captions::{self, Sign};
use super::display::Display;
use super::palette::ColourTable;
use super::scoreboard;
use super::strip::{self, Strip, Words};
use crate::data::Bitmap;
use crate::data::episode::Scoreboard;
use crate::world::{Content, Hud, World};

/// How long a notice stays, and each of its pages in a strip.
const NOTICE_FRAMES: usize = 70;
/// How long each page of a sign stays.
const SIGN_PAGE_FRAMES: usize = 120;

/// A text that is on show.
struct Caption<T> {
    whole: T,
    /// Its pieces for a strip.
    pages: Vec<Vec<String>>,
    /// In frames.
    age: usize,
}

impl<T> Caption<T> {
    fn page(&self, frames_each: usize, is_notice: bool) -> Option<Words> {
        let number = (self.age / frames_each).checked_rem(self.pages.len())?;
        Some(Words {
            lines: self.pages[number].clone(),
            is_notice,
            goes_on: number + 1 < self.pages.len(),
        })
    }
}

pub struct Overlays<'a> {
    content: &'a Content,
    /// None while the scoreboard is switched off.
    hud: Option<Hud>,
    sign: Option<Caption<Sign>>,
    notice: Option<Caption<String>>,
    /// The picture of a scoreboard that is a panel.
    panel: Option<Bitmap>,
    /// What video memory holds of one that is a strip.
    strip: Option<Strip>,
}

impl<'a> Overlays<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self {
            content,
            hud: None,
            sign: None,
            notice: None,
            panel: None,
            strip: None,
        }
    }

    pub fn uses_strip(&self) -> bool {
        self.content.rules().screen.scoreboard == Scoreboard::Strip
    }

    pub fn shows_strip(&self) -> bool {
        self.strip.as_ref().is_some_and(Strip::is_shown)
    }

    pub fn forget_sign(&mut self) {
        self.sign = None;
    }

    pub fn forget_strip(&mut self) {
        self.strip = None;
    }

    fn pages(&self, text: &str) -> Vec<Vec<String>> {
        match self.uses_strip() {
            true => strip::pages(text),
            false => Vec::new(),
        }
    }

    pub fn notify(&mut self, text: &str) {
        self.notice = Some(Caption {
            whole: text.to_owned(),
            pages: self.pages(text),
            age: 0,
        });
    }

    /// Catches up with a step of the world.
    pub fn refresh(
        &mut self,
        display: &mut Display,
        world: &World,
        key_names: &[(String, String)],
    ) {
        let text = world.sign(self.content);
        if text != self.sign.as_ref().map(|it| it.whole.source.as_str()) {
            self.sign = text.map(|text| {
                let whole = Sign::new(text, key_names);
                let pages = self.pages(&whole.text);
                Caption {
                    whole,
                    pages,
                    age: 0,
                }
            });
        }
        let lasts = |it: &Caption<_>| it.age < NOTICE_FRAMES * it.pages.len().max(1);
        self.notice = self.notice.take().filter(lasts);

        let hud = world.scoreboard_shown().then(|| world.hud(self.content));
        if hud != self.hud && !self.uses_strip() {
            let build = |hud| scoreboard::build(&mut display.scratch(), self.content, hud);
            self.panel = hud.as_ref().map(build);
        }
        self.hud = hud;
        self.refresh_strip(display);
        self.sign.iter_mut().for_each(|it| it.age += 1);
        self.notice.iter_mut().for_each(|it| it.age += 1);
    }

    pub fn remove_captions(&mut self, display: &mut Display) {
        (self.sign, self.notice) = (None, None);
        self.refresh_strip(display);
    }

    fn refresh_strip(&mut self, display: &mut Display) {
        if !self.uses_strip() {
            return;
        }
        let notice = self
            .notice
            .as_ref()
            .and_then(|it| it.page(NOTICE_FRAMES, true));
        let strip = Strip {
            hud: self.hud.clone(),
            words: notice.or_else(|| self.sign.as_ref()?.page(SIGN_PAGE_FRAMES, false)),
        };
        if self.strip.as_ref() != Some(&strip) {
            display.prepare_strip(|scratch| strip.draw(scratch, self.content));
            self.strip = Some(strip);
        }
    }

    /// Draws whatever has no strip to go in. A sign darkens what is behind it with `smoke`.
    pub fn draw<'b>(&self, canvas: &mut Canvas, smoke: impl FnOnce() -> &'b ColourTable) {
        if self.uses_strip() {
            return;
        }
        if let Some(sign) = &self.sign {
            sign.whole.draw(canvas, smoke());
        }
        if let Some((hud, picture)) = self.hud.as_ref().zip(self.panel.as_ref()) {
            canvas.draw(picture, scoreboard::INSET, scoreboard::INSET);
            if let Some(health) = hud.boss {
                captions::draw_boss_bar(canvas, health);
            }
        }
        if let Some(notice) = &self.notice {
            captions::draw_notice(canvas, &notice.whole);
        }
    }
}
