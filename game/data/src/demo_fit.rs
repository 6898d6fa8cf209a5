//! Recording which data set a demo is played on, and checking that it still fits.

use super::demo::{Demo, Mismatch, Origin};
use super::{DataSet, Identity};

impl Demo {
    /// A demo of no frames that records which data set it is played on. Tell it of each further
    /// level with [`enter_level`](Self::enter_level).
    pub fn recording(data: &DataSet, seed: u16, level: usize) -> Self {
        let mut demo = Self::new(seed, level);
        let Identity { id, name, .. } = data.identity();
        demo.origin = Some(Origin::new(
            Identity::new(id, &name),
            data.rules_fingerprint(),
        ));
        demo.enter_level(data, level);
        demo
    }

    /// Notes that the recording depends on this level, counted from 0. It is cheap enough to call
    /// after every frame.
    pub fn enter_level(&mut self, data: &DataSet, level: usize) {
        if let (Some(origin), Some(entered)) = (&mut self.origin, data.levels.get(level)) {
            (origin.levels.entry(level)).or_insert_with(|| entered.fingerprint());
        }
    }

    /// The data set that it was recorded on, if it says.
    pub fn set(&self) -> Option<&Identity> {
        self.origin.as_ref().map(|origin| &origin.set)
    }

    /// Checks that the demo replays on `data` as it was played. One of version 1 or 2 records no
    /// set, and fits any that has its first level.
    pub fn fits(&self, data: &DataSet) -> Result<(), Mismatch> {
        if let Some(origin) = &self.origin {
            data.identity().accepts(&origin.set)?;
        }
        self.fits_contents(data)
    }

    /// As [`fits`](Self::fits), whichever set it was recorded on. This suits the attract demo,
    /// which belongs to the set that holds it.
    pub fn fits_contents(&self, data: &DataSet) -> Result<(), Mismatch> {
        let level = |index: usize| {
            data.levels.get(index).ok_or_else(|| Mismatch::NoSuchLevel {
                set: data.identity(),
                number: index + 1,
                last: data.levels.len(),
            })
        };
        for index in self.chosen_levels().chain([self.level]) {
            level(index)?;
        }
        let Some(origin) = &self.origin else {
            return Ok(());
        };
        if origin.rules != data.rules_fingerprint() {
            return Err(Mismatch::RulesChanged(data.identity()));
        }
        for (&index, &recorded) in &origin.levels {
            if level(index)?.fingerprint() != recorded {
                let (set, number) = (data.identity(), index + 1);
                return Err(Mismatch::LevelChanged { set, number });
            }
        }
        Ok(())
    }
}

impl DataSet {
    /// The demo for the title screen, unless an edit has outdated it.
    pub fn attract_demo(&self) -> Option<&Demo> {
        (self.extras.demo.as_ref()).filter(|demo| demo.fits_contents(self).is_ok())
    }
}
