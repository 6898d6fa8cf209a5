//! What devices look like: their figures, and the liquids, light and shaking that they make.

use super::motion::warning_steps;
use super::shape::Passage;
use crate::data::episode::{Area, ChangeStyle, PlacedDevice, Power};
use crate::world::common::ambience::{Ambience, Light, Liquid, Pool};
use crate::world::common::body::Facing;
use crate::world::common::figure::{Depth, Figure};
use crate::world::content::Content;
use crate::world::episode::model::context::Playfield;
use crate::world::episode::model::devices::{Device, Devices, HURRY_STEPS, NEAR};

/// The fade of what cannot be seen at all.
const FADED: i32 = 16;
/// How far a device falls before it has faded.
const FALL: i32 = 96;
/// How far outside the window a device still shakes it.
const SHAKE_RANGE: i32 = 96;
/// Above the ids of bodies and what hangs over them.
const FIRST_ID: u64 = 1 << 40;
/// A device has a figure for its middle and for each end, in two states at once.
const FIGURES_IN_A_STATE: u64 = 3;

fn first_id(index: usize) -> u64 {
    FIRST_ID + index as u64 * 2 * FIGURES_IN_A_STATE
}

/// The figures of the devices near the window.
pub fn figures(field: &Playfield, content: &Content, level: usize) -> Vec<Figure> {
    let (devices, circuit) = (&field.devices, content.circuit(level));
    let mut figures = Vec::new();
    for index in devices.meeting(field.camera.window().grown(NEAR), circuit) {
        let (placed, device) = (&circuit.devices[index], &devices.list[index]);
        let mut drawing = Drawing {
            content,
            placed,
            area: devices.area(index, circuit),
            steps: devices.clock.wrapping_sub(device.since),
            id: first_id(index),
            is_hurried: is_hurried(device, placed),
            figures: &mut figures,
        };
        let power = shown_power(device, placed, devices);
        match Passage::of(device, &placed.kind) {
            Some(passage) if passage.gone > 0 => drawing.passage(&passage, power),
            _ => drawing.state(power, Disguise::default()),
        }
    }
    figures
}

/// A traveller shows its warning before each trip, although it stays on.
fn shown_power(device: &Device, placed: &PlacedDevice, devices: &Devices) -> Power {
    let step = devices.trip_step(placed, device.progress);
    let warns = (placed.trip).is_some_and(|trip| warning_steps(trip, placed).contains(&step));
    if warns && device.power == Power::On {
        Power::Warning
    } else {
        device.power
    }
}

fn is_hurried(device: &Device, placed: &PlacedDevice) -> bool {
    let is_timed = placed.kind.countdown.is_some() && device.power == Power::On;
    is_timed && (1..=HURRY_STEPS).contains(&device.steps_left)
}

/// How a state's pictures are changed on its way out of sight.
#[derive(Clone, Copy, Default)]
struct Disguise {
    shift: (i32, i32),
    /// Whether what is shifted out of the device's place is cut off.
    is_cut: bool,
    fade: i32,
}

struct Drawing<'a> {
    content: &'a Content,
    placed: &'a PlacedDevice,
    area: Area,
    /// Since it entered its state.
    steps: u32,
    id: u64,
    is_hurried: bool,
    figures: &'a mut Vec<Figure>,
}

impl Drawing<'_> {
    /// What is left of the state that comes and goes, over the other one.
    fn passage(&mut self, passage: &Passage, power: Power) {
        let is_leaving = passage.is_leaving(power);
        let absent = match passage.present {
            _ if is_leaving => power,
            Power::On => Power::Off,
            _ => Power::On,
        };
        self.id += FIGURES_IN_A_STATE;
        self.state(absent, Disguise::default());
        self.id -= FIGURES_IN_A_STATE;
        let mut disguise = Disguise::default();
        match passage.slide(self.area) {
            _ if passage.gone == passage.change.steps => return,
            Some(shift) => (disguise.shift, disguise.is_cut) = (shift, true),
            None if passage.change.style == ChangeStyle::Fall && is_leaving => {
                disguise.shift.1 = passage.part(passage.part(FALL));
                disguise.fade = passage.part(passage.part(FADED));
            }
            None => disguise.fade = passage.part(FADED),
        }
        self.state(passage.present, disguise);
    }

    fn state(&mut self, power: Power, disguise: Disguise) {
        let kind = &self.placed.kind;
        let state = kind.state(power);
        let hurry = (kind.countdown.as_ref()).and_then(|countdown| countdown.clip.as_ref());
        let clip =
            (hurry.filter(|_| self.is_hurried && power == Power::On)).or(state.clip.as_ref());
        let clips = [clip, state.first.as_ref(), state.last.as_ref()];
        let sprites = clips.map(|clip| Some(self.content.looped(clip?, self.steps)));
        let places = kind.lay_out(self.area, sprites.map(|sprite| Some(self.size(sprite?))));
        for (number, (sprite, place)) in (0..).zip(sprites.into_iter().zip(places)) {
            if let Some((sprite, place)) = sprite.zip(place) {
                self.piece(number, sprite, place, disguise);
            }
        }
    }

    fn size(&self, sprite: usize) -> (i32, i32) {
        let bitmap = &self.content.sprites()[sprite].bitmap;
        (bitmap.width() as i32, bitmap.height() as i32)
    }

    /// Repeats a sprite over `place`. Number 0 is the middle, which alone is ever mirrored.
    fn piece(&mut self, number: u64, sprite: usize, place: Area, disguise: Disguise) {
        let moved = place.shifted(disguise.shift);
        let frame = if disguise.is_cut {
            self.area.joined(place)
        } else {
            moved
        };
        let Some(seen) = moved.within(frame) else {
            return;
        };
        let depth = if self.placed.kind.front {
            Depth::Before
        } else {
            Depth::Behind
        };
        self.figures.push(Figure {
            facing: if number == 0 {
                self.placed.facing
            } else {
                Facing::Right
            },
            offset: (seen.x - moved.x, seen.y - moved.y),
            fade: disguise.fade as u8,
            ..Figure::repeated(self.id + number, sprite, seen.into(), depth)
        });
    }
}

/// Adds the devices' liquids, lights, faded covers and shaking.
pub fn ambience(ambience: &mut Ambience, field: &Playfield, content: &Content, level: usize) {
    let (devices, circuit) = (&field.devices, content.circuit(level));
    let felt = field.camera.window().grown(SHAKE_RANGE);
    let all = circuit.devices.iter().zip(&devices.list).enumerate();
    for (index, (placed, device)) in all.filter(|(_, (_, device))| !device.is_absent) {
        let (kind, area) = (&placed.kind, devices.area(index, circuit));
        let state = kind.state(shown_power(device, placed, devices));
        if kind.liquid.is_some() && area.height > 0 {
            ambience.pools.push(Pool {
                id: first_id(index),
                liquid: if state.deadly {
                    Liquid::Lava
                } else {
                    Liquid::Water
                },
                area: area.into(),
            });
        }
        if state.light > 0 {
            // A light that is running out dwindles to a half.
            let left = if is_hurried(device, placed) {
                device.steps_left
            } else {
                HURRY_STEPS
            };
            let reach = state.light * (HURRY_STEPS + left) as i32 / (2 * HURRY_STEPS) as i32;
            let (x, y) = area.middle();
            ambience.lights.push(Light { x, y, reach });
        }
        let faded = match kind.change {
            Some(change) => FADED * device.changed as i32 / change.steps as i32,
            None => FADED * i32::from(device.power == Power::On),
        };
        if kind.cover && faded > 0 {
            ambience.reveals.push((area.into(), faded as u8));
        }
        if felt.meets(area.grown(1)) {
            ambience.shake = ambience.shake.max(state.shake);
        }
    }
}
