//! Loading an episode's further files, and checking the names by which they refer to each other.

use super::{Loader, migration};
use crate::episode::{LevelExtras, Rules};
use crate::extras::{ENDING_FILE, INDEX_FILE, Index, STRIPS_FILE};
use crate::{
    Extras, IDENTITY_FILE, Identity, Level, Names, Picture, TextKind, level_extras_file, sprite,
};
use vga_modex::text;

impl Loader<'_> {
    /// Those of them that can be read.
    pub(super) fn extras(&mut self) -> Extras {
        let (files, mut extras) = (self.files, Extras::default());
        let is_version_0_1 = migration::is_built_by_version_0_1(files);
        for name in files.names().filter(|name| TextKind::of(name).is_some()) {
            self.parse(name, |bytes| {
                let migrated = (is_version_0_1 && name == TextKind::RULES_FILE)
                    .then(|| migration::with_namesakes_of_1994(&text::decode(bytes)))
                    .flatten();
                Ok(extras.add_text(name, migrated.as_ref().map_or(bytes, String::as_bytes))?)
            });
        }
        extras.identity = self.parse_if_present(IDENTITY_FILE, |bytes| Ok(Identity::parse(bytes)?));
        extras.ending = self.parse_if_present(ENDING_FILE, Picture::parse);
        // If the strips cannot be read, there is no point in missing each of them.
        if !files.contains(INDEX_FILE) || self.add_strips(&mut extras).is_some() {
            if !is_version_0_1 {
                extras.resolve_poses_name();
            }
            extras.resolve_strip_names();
            self.check_clips(&extras);
        }
        extras
    }

    fn add_strips(&mut self, extras: &mut Extras) -> Option<()> {
        let index = self.parse(INDEX_FILE, Index::parse)?;
        let parse = |bytes: &[u8]| index.split_into_strips(sprite::parse_list(bytes)?);
        extras.strips = self.parse(STRIPS_FILE, parse)?;
        extras.ending_text = index.ending_text;
        Some(())
    }

    fn check_clips(&mut self, extras: &Extras) {
        let Some(rules) = &extras.rules else {
            return;
        };
        let faults = rules.faults(&extras.strips);
        if !faults.is_empty()
            && self.files.contains(STRIPS_FILE)
            && !self.files.contains(INDEX_FILE)
        {
            let cause = format!("the file is missing; it names the strips in {STRIPS_FILE}");
            return self.report_all(INDEX_FILE, [cause]);
        }
        self.report_all(TextKind::RULES_FILE, faults);
    }

    /// A `level_count` of 0 means that the levels are not known.
    pub(super) fn check_demo(&mut self, extras: &Extras, level_count: usize) {
        let played = extras.demo.as_ref().map_or(0, |demo| demo.level + 1);
        if (1..played).contains(&level_count) {
            let cause = format!("it plays level {played}, but the last is {level_count}");
            self.report_all(TextKind::DEMO_FILE, [cause]);
        }
    }

    pub(super) fn level_extras(
        &mut self,
        number: usize,
        level: Option<&mut Level>,
        episode: &Extras,
    ) {
        let name = level_extras_file(number);
        let parse = |bytes: &[u8]| Ok(LevelExtras::parse(&text::decode(bytes))?);
        let Some((mut extras, level)) = self.parse_if_present(&name, parse).zip(level) else {
            return;
        };
        self.check_song(&name, "its", extras.music.as_deref());
        match &episode.rules {
            Some(rules) => {
                extras.resolve_names(rules);
                self.report_all(&name, extras.faults(rules, level));
            }
            // Against other rules than its own, every object would be a fault.
            None if self.files.contains(TextKind::RULES_FILE) => {}
            None => self.check_without_rules(&name, &mut extras, level),
        }
        level.extras = Some(extras);
    }

    /// A kind that is no misspelling of a 1994 one shows that the set once had rules.
    fn check_without_rules(&mut self, name: &str, extras: &mut LevelExtras, level: &Level) {
        let rules = Rules::default();
        extras.resolve_names(&rules);
        let known = rules.placeable_kinds();
        let mut objects = extras.objects.iter();
        match objects.find(|object| known.nearest(&object.kind).is_none()) {
            Some(object) if self.files.contains(STRIPS_FILE) => {
                let cause = format!(
                    "the file is missing, and {name} has a {object}, which the 1994 rules lack"
                );
                self.report_all(TextKind::RULES_FILE, [cause]);
            }
            _ => self.report_all(name, extras.faults(&rules, level)),
        }
    }

    pub(super) fn check_song(&mut self, name: &str, whose: &str, song: Option<&str>) {
        let songs = Names::from_iter(self.files.names().filter_map(TextKind::song_name));
        if let Some(song) = song
            && songs.find(song).is_none()
        {
            let suggestion = songs.suggestion(song);
            let cause =
                format!("{whose} music is {song:?}, but there is no {song}.song{suggestion}");
            self.report_all(name, [cause]);
        }
    }
}
