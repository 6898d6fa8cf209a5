//! Devices firing, turning on and off, and acting on Tommy.

use super::shape::{Passage, solid_part};
use crate::data::demo::Keys;
use crate::data::episode::{
    Area, Circuit, PlacedDevice, Power, Range, Signals, Solidity, Stays, Trigger,
};
use crate::world::episode::model::character::Hit;
use crate::world::episode::model::context::Context;
use crate::world::episode::model::devices::{Device, Devices, HURRY_STEPS, NEAR};
use crate::world::episode::model::message::{Ink, Message};
use crate::world::episode::player::tommy::Player;

const STEPS_IN_A_SECOND: u32 = 35;
/// The steps between a countdown's ticks once it hurries.
const QUICK_TICK_STEPS: u32 = 7;
/// How far he can go into a device that hurts, unharmed.
const HARM_SLACK: i32 = 3;
/// A truce lasts while he is this near the checkpoint.
const TRUCE_RANGE: Range = Range { x: 24, y: 24 };

/// Gives a turn to each device that is near the window or has something to do.
pub fn take_turns(player: &mut Player, keys: Keys, ctx: &mut Context) {
    let (circuit, feet) = (ctx.circuit, player.character.body.feet());
    let is_at_checkpoint =
        (ctx.field.checkpoint).is_some_and(|it| TRUCE_RANGE.holds(it.feet, feet));
    ctx.field.devices.is_truce &= is_at_checkpoint;
    let surroundings = ctx.field.camera.window().grown(NEAR);
    for (index, placed) in circuit.devices.iter().enumerate() {
        let device = &ctx.field.devices.list[index];
        if !device.is_absent && (placed.range.meets(surroundings) || is_busy(device, placed)) {
            take_turn(index, player, keys, ctx);
        }
    }
    if !circuit.arenas.is_empty() {
        hold_camera(player, ctx);
    }
}

/// The camera is held only while Tommy is inside, so that he is never out of sight.
fn hold_camera(player: &Player, ctx: &mut Context) {
    let (circuit, devices) = (ctx.circuit, &ctx.field.devices);
    let holding = circuit.arenas.iter().filter(|&&index| {
        let (kind, device) = (&circuit.devices[index].kind, &devices.list[index]);
        !device.is_absent && kind.state(device.power).holds_camera
    });
    let mut areas = holding.map(|&index| devices.area(index, circuit));
    let arena = areas.find(|area| area.meets(player.character.body.area().into()));
    ctx.field.gliding.bounds = arena.map(Into::into);
}

/// Whether what it does matters, or would be lost, when it is far from the window.
fn is_busy(device: &Device, placed: &PlacedDevice) -> bool {
    if placed.kind.travel.is_some() && placed.trip.is_none() {
        return true;
    }
    if placed.kind.triggers.is_empty() {
        return !placed.is_clockwork() || placed.wires.sends != 0 || placed.kind.mark;
    }
    let is_timed = device.is_set && matches!(placed.stays, Stays::For(_));
    device.is_struck || device.is_firing || is_timed || device.is_set != (device.power == Power::On)
}

fn take_turn(index: usize, player: &mut Player, keys: Keys, ctx: &mut Context) {
    let (placed, devices) = (&ctx.circuit.devices[index], &mut ctx.field.devices);
    let (area, before) = (devices.area(index, ctx.circuit), devices.list[index]);
    let is_allowed = placed.wires.when.holds(devices.signals());
    let is_triggered = match &placed.kind.triggers[..] {
        [] => is_allowed,
        triggers => {
            let is_pulled =
                |&trigger: &Trigger| pulls(player, keys, trigger, &before, placed, area);
            before.is_struck || triggers.iter().any(is_pulled)
        }
    };
    let is_new = is_triggered && !before.is_firing;
    let fires = is_triggered && is_allowed;
    devices.latch(index, fires, ctx.circuit);
    let device = &mut devices.list[index];
    (device.is_struck, device.is_firing) = (false, is_triggered);
    let restarts =
        fires && is_new && matches!(placed.stays, Stays::For(_)) && placed.kind.beat.is_none();

    switch(index, area, restarts, player, ctx);
    if is_new && !fires {
        ctx.say(&player.character.body, &placed.kind.locked, Ink::Plain);
    }
    if is_new || !fires {
        count_down(index, fires, player, ctx);
    }
    if player.is_in_play() {
        harm(index, area, player, ctx);
    }
    if player.is_in_play() && fires && (is_new || !player.is_airborne()) {
        throw(placed, before.is_struck, player, ctx);
    }
    if player.is_in_play() && fires && is_new && placed.kind.teleports {
        teleport(index, player, ctx);
    }
}

/// Whether Tommy is pulling a trigger. Kicks, shots and smashes mark what they strike instead.
fn pulls(
    player: &Player,
    keys: Keys,
    trigger: Trigger,
    device: &Device,
    placed: &PlacedDevice,
    area: Area,
) -> bool {
    let tommy = Area::from(player.character.body.area());
    if !tommy.meets(area.grown(1)) || !player.is_in_play() {
        return false;
    }
    let solid = solid_part(device, &placed.kind, area).map(|(part, _)| part);
    let is_under = |part: Area| part.y == tommy.bottom() && part.meets(tommy.shifted((0, 1)));
    match trigger {
        Trigger::Touch => tommy.meets(solid.map_or(area, |part| part.grown(1))),
        Trigger::Stand => !player.is_airborne() && solid.is_some_and(is_under),
        Trigger::Up => {
            keys.intersects(Keys::UP)
                && !player.is_airborne()
                && area.contains(player.character.body.feet())
        }
        Trigger::Kick | Trigger::Shot | Trigger::Smash => false,
    }
}

impl Devices {
    /// Sets or releases a device, as it `stays`.
    pub(super) fn latch(&mut self, index: usize, fires: bool, circuit: &Circuit) {
        let (placed, device) = (&circuit.devices[index], &mut self.list[index]);
        match placed.stays {
            Stays::For(steps) if fires => (device.is_set, device.steps_left) = (true, steps),
            Stays::For(_) if device.power != Power::Warning => {
                device.steps_left = device.steps_left.saturating_sub(1);
                device.is_set &= device.steps_left > 0;
            }
            Stays::Toggled if fires && !device.is_firing => self.toggle(index, circuit),
            Stays::Life | Stays::Always if fires && !device.is_set => {
                (device.is_set, self.has_news) = (true, true);
            }
            _ => {}
        }
    }

    fn toggle(&mut self, index: usize, circuit: &Circuit) {
        let (is_set, sends) = (!self.list[index].is_set, circuit.devices[index].wires.sends);
        for (device, placed) in self.list.iter_mut().zip(&circuit.devices) {
            let is_twin = placed.stays == Stays::Toggled && placed.wires.sends == sends;
            if is_twin && sends != 0 && !device.is_absent {
                device.is_set = is_set;
            }
        }
        (self.list[index].is_set, self.has_news) = (is_set, true);
    }

    /// The state that a device should be in, once any `delay` is over.
    pub(super) fn power_due(&self, index: usize, placed: &PlacedDevice) -> Power {
        let (device, kind) = (&self.list[index], &placed.kind);
        if !device.is_set || kind.goes_once() && device.progress == placed.path.length() {
            return Power::Off;
        }
        let Some(beat) = kind.beat else {
            return Power::On;
        };
        match placed.step_in_cycle(self.clock, beat.off + beat.on) {
            step if step >= beat.off => Power::On,
            step if step + kind.delay >= beat.off => Power::Warning,
            _ => Power::Off,
        }
    }

    /// Of the running timers that tick or show their seconds, the one that was fired last.
    fn newest_countdown(&self, circuit: &Circuit) -> Option<usize> {
        let is_counting = |&index: &usize| {
            let (device, countdown) = (&self.list[index], &circuit.devices[index].kind.countdown);
            device.power == Power::On
                && device.steps_left > 0
                && (countdown.as_ref()).is_some_and(|it| it.seconds || it.sound.is_some())
        };
        let counting = (0..self.list.len()).filter(is_counting);
        counting.min_by_key(|&index| self.clock.wrapping_sub(self.list[index].since))
    }

    /// The signals of the devices that are on.
    pub(super) fn sent(&self, circuit: &Circuit) -> Signals {
        let all = self.list.iter().zip(&circuit.devices);
        (all.filter(|(device, _)| device.power == Power::On))
            .fold(0, |sent, (_, placed)| sent | placed.wires.sends)
    }
}

/// Takes a device a step towards the state that is due. It never turns solid round anyone.
fn switch(index: usize, area: Area, restarts: bool, player: &Player, ctx: &mut Context) {
    let (placed, devices) = (&ctx.circuit.devices[index], &ctx.field.devices);
    let (kind, device) = (&placed.kind, devices.list[index]);
    let waited = devices.clock.wrapping_sub(device.since);
    let power = match (device.power, devices.power_due(index, placed)) {
        (_, due) if kind.beat.is_some() || kind.delay == 0 => due,
        (Power::Off, Power::On) => Power::Warning,
        (Power::Warning, Power::On) if waited < kind.delay => Power::Warning,
        (_, due) => due,
    };
    let changed = match kind.change {
        Some(change) if power == Power::On => (device.changed + 1).min(change.steps),
        _ => device.changed.saturating_sub(1),
    };
    let restarts = restarts && power == Power::On;
    if (power, changed) == (device.power, device.changed) && !restarts {
        return;
    }
    let mut next = Device {
        power,
        changed,
        ..device
    };
    let box_of = |device: &Device| {
        let part = solid_part(device, kind, area);
        part.filter(|(_, state)| state.solid == Some(Solidity::Box))
            .map_or(0, |(part, _)| {
                i64::from(part.width) * i64::from(part.height)
            })
    };
    if box_of(&next) > box_of(&device) && is_occupied(area, player, ctx) {
        let slides = Passage::of(&device, kind).is_some_and(|it| it.slide(area).is_some());
        if !slides {
            return;
        }
        next.changed = device.changed;
    }
    ctx.field.devices.list[index] = next;
    if power != device.power || restarts {
        enter(index, player, ctx);
    }
}

fn is_occupied(area: Area, player: &Player, ctx: &Context) -> bool {
    let characters = ctx.field.enemies().map(|enemy| &enemy.character);
    (characters.chain([&player.character])).any(|it| area.meets(it.body.area().into()))
}

/// Starts the state that a device is now in.
fn enter(index: usize, player: &Player, ctx: &mut Context) {
    let (placed, devices) = (&ctx.circuit.devices[index], &mut ctx.field.devices);
    devices.list[index].since = devices.clock;
    if placed.wires.sends != 0 {
        devices.held = devices.sent(ctx.circuit);
    }
    let state = placed.kind.state(devices.list[index].power);
    let body = devices.body(index, ctx.circuit);
    ctx.play_at(&body, state.sound.as_ref());
    if ctx.field.camera.sees(&body, 0) {
        ctx.add_effect(state.effect.as_ref(), body.middle());
    }
    ctx.say(&player.character.body, &state.message, Ink::Plain);
}

/// Ticks, and shows the seconds over Tommy, who is usually running away from the switch.
fn count_down(index: usize, has_begun: bool, player: &Player, ctx: &mut Context) {
    let (placed, device) = (&ctx.circuit.devices[index], ctx.field.devices.list[index]);
    let left = device.steps_left;
    let is_heard = |_: &_| ctx.field.devices.newest_countdown(ctx.circuit) == Some(index);
    let is_running = device.power == Power::On && left > 0;
    let countdown = placed.kind.countdown.as_ref().filter(|_| is_running);
    let Some(countdown) = countdown.filter(is_heard) else {
        return;
    };
    let is_hurried = left <= HURRY_STEPS;
    let is_second = left.is_multiple_of(STEPS_IN_A_SECOND);
    if countdown.seconds && (is_second || has_begun) {
        let ink = if is_hurried { Ink::Bad } else { Ink::Cool };
        let seconds = left.div_ceil(STEPS_IN_A_SECOND).to_string();
        let tommy = &player.character.body;
        let is_last_count =
            |it: &Message| it.speaker == tommy.id && it.text.bytes().all(|c| c.is_ascii_digit());
        ctx.field.messages.0.retain(|it| !is_last_count(it));
        ctx.say(tommy, &seconds, ink);
    }
    let ticks = is_second || is_hurried && left.is_multiple_of(QUICK_TICK_STEPS);
    if let Some(sound) = countdown.sound.as_ref().filter(|_| ticks) {
        ctx.play(sound);
    }
}

/// A deadly liquid is not met here, but as Tommy's medium.
fn harm(index: usize, area: Area, player: &mut Player, ctx: &mut Context) {
    let kind = &ctx.circuit.devices[index].kind;
    let state = kind.state(ctx.field.devices.list[index].power);
    let tommy = Area::from(player.character.body.area()).grown(-HARM_SLACK);
    if !state.harms() || !tommy.meets(area) {
        return;
    }
    if !state.deadly {
        let hit = Hit {
            damage: state.damage,
            ailment: None,
            from_x: area.middle().0,
        };
        player.take_hit(hit, ctx);
    } else if kind.liquid.is_none() {
        player.kill(ctx);
    }
}

/// A kick has already thrown him up, by its own answer.
fn throw(placed: &PlacedDevice, was_kicked: bool, player: &mut Player, ctx: &mut Context) {
    let Some(spring) = placed.kind.spring else {
        return;
    };
    if !was_kicked {
        player.launch(spring.height, ctx);
    }
    if spring.ahead > 0 {
        player.fling(spring.ahead * placed.facing.sign());
    }
}

/// Whatever he arrives in must be triggered afresh, or a pair would send him straight back.
fn teleport(index: usize, player: &mut Player, ctx: &mut Context) {
    let circuit = ctx.circuit;
    player.teleport(circuit.devices[index].destination(), ctx);
    let (tommy, devices) = (player.character.body, &mut ctx.field.devices);
    for other in Vec::from_iter(devices.meeting(Area::from(tommy.area()).grown(1), circuit)) {
        devices.list[other].is_firing |= circuit.devices[other].kind.teleports;
    }
    let effect = circuit.devices[index].kind.state(Power::On).effect.as_ref();
    ctx.add_effect(effect, tommy.middle());
}
