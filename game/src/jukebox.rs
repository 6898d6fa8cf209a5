//! Which song and which effects are heard. A data set that lacks one is silent there.

use vga_modex::Machine;

use crate::world::{Content, Report, World};

const BOSS_SONG: &str = "boss";

pub struct Jukebox<'a> {
    content: &'a Content,
    playing: Option<&'a str>,
}

impl<'a> Jukebox<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self {
            content,
            playing: None,
        }
    }

    /// Starts a song, unless it was the last one started.
    pub fn song(&mut self, pc: &mut Machine, name: &'a str) {
        if self.playing.replace(name) == Some(name) {
            return;
        }
        match self.content.data().extras.songs.get(name) {
            Some(song) => pc.sound_mut().play_song(song),
            None => pc.sound_mut().stop_song(),
        }
    }

    pub fn effect(&self, pc: &mut Machine, name: &str) {
        if let Some(effect) = self
            .content
            .data()
            .extras
            .effects
            .as_ref()
            .and_then(|all| all.get(name))
        {
            pc.sound_mut().play_effect(effect);
        }
    }

    /// Plays the effects of one frame.
    pub fn effects(&self, pc: &mut Machine, report: &Report) {
        for name in &report.sounds {
            self.effect(pc, name);
        }
    }

    /// Plays the level's song or, while a boss is about, `SONG-boss` or else `boss`.
    pub fn level_music(&mut self, pc: &mut Machine, world: &World) {
        let extras = self.content.data().levels[world.level()].extras.as_ref();
        let song = extras.and_then(|extras| extras.music.as_deref());
        let song = song.unwrap_or_default();
        let songs = &self.content.data().extras.songs;
        let boss_song = world.hud(self.content).boss.and_then(|_| {
            let own = songs.get_key_value(&format!("{song}-{BOSS_SONG}"));
            own.or_else(|| songs.get_key_value(BOSS_SONG))
        });
        self.song(pc, boss_song.map_or(song, |(name, _)| name));
    }
}
