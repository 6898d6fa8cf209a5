//! Matches at one computer.

use vga_modex::Closed;

use crate::Options;
use crate::devices::Devices;
use crate::input::{self, Button};
use crate::pilot::{Difficulty, Pilot};
use crate::sim::World;
use crate::view::PLAYER_NAMES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opponent {
    Computer(Difficulty),
    Person,
}

/// Plays matches until the players leave.
pub fn play(devices: &mut Devices, opponent: Opponent, options: &Options) -> Result<(), Closed> {
    let (mut world, mut tick) = (World::new(options.rounds), 0);
    let (names, difficulty) = match opponent {
        Opponent::Computer(difficulty) => (["YOU", "COMPUTER"], difficulty),
        Opponent::Person => (PLAYER_NAMES, options.difficulty),
    };
    let mut pilots = [0, 1].map(|player| Pilot::new(player, difficulty));
    let (mut leave, mut pause, mut is_paused) = (Button::leave(), Button::pause(), false);
    devices.audio.enter_match(devices.view.fg.machine_mut());
    devices.timer.take_ticks();

    while !(leave.is_pressed(&mut devices.view.fg)? || options.is_finished(&world)) {
        let fg = &mut devices.view.fg;
        is_paused ^= pause.is_pressed(fg)?;
        // Coming back does not resume, since the hands may not be on the keys yet.
        is_paused |= !fg.machine().has_focus();
        for _ in (0..devices.timer.take_ticks()).filter(|_| !is_paused) {
            let controls = match opponent {
                Opponent::Computer(_) => [
                    options.own_controls(fg, &mut pilots[0], &world)?,
                    pilots[1].decide(&world),
                ],
                Opponent::Person => [input::read_side(fg, 0)?, input::read_side(fg, 1)?],
            };
            world.tick(controls);
            tick += 1;
            devices
                .audio
                .hear_tick(fg.machine_mut(), tick, &world.sounds);
        }
        devices.view.draw_world(&world, names);
        if is_paused {
            let key = input::key_label(devices.view.fg.machine(), input::PAUSE_KEY);
            devices.view.draw_pause(&key);
        }
        devices.view.flip()?;
    }
    Ok(())
}
