//! A network match on the screen.

use std::error::Error;
use std::time::Duration;

use vga_modex::Closed;
use vga_modex::host::print_line;
use web_time::Instant;

use crate::Options;
use crate::devices::Devices;
use crate::input::Button;
use crate::net::{Link, Session, Snapshot, TickOutcome};
use crate::pilot::Pilot;
use crate::sim::{Kind, World};

const WAITING_NOTICE_AFTER: Duration = Duration::from_millis(500);

pub fn play(devices: &mut Devices, link: Link, options: &Options) -> Result<(), Box<dyn Error>> {
    let mut session = Session::start(link);
    let outcome = play_match(devices, &mut session, options);
    let farewell = match &outcome {
        Ok(TickOutcome::PeerLeft) if options.once => return Ok(()),
        Ok(TickOutcome::PeerLeft) => "The other player has left",
        Err(error) if !error.is::<Closed>() && !options.has_menu() => "The connection is lost",
        _ => return outcome.map(drop),
    };
    let (world, names) = (session.state.world.clone(), names(&session));
    drop(session);
    devices.linger(|view| {
        view.draw_world(&world, names);
        view.notice(farewell);
    });
    outcome.map(|_| print_line(format_args!("{farewell}.")))
}

fn names(session: &Session) -> [&'static str; 2] {
    [0, 1].map(|player| {
        if player == session.player {
            "YOU"
        } else {
            "OPPONENT"
        }
    })
}

fn play_match(
    devices: &mut Devices,
    session: &mut Session,
    options: &Options,
) -> Result<TickOutcome, Box<dyn Error>> {
    let (mut pilot, mut leave) = (
        Pilot::new(session.player, options.difficulty),
        Button::leave(),
    );
    let (mut outcome, mut is_finished) = (TickOutcome::Stalled, false);
    devices.audio.enter_match(devices.view.fg.machine_mut());
    while !(outcome == TickOutcome::PeerLeft
        || is_finished
        || leave.is_pressed(&mut devices.view.fg)?)
    {
        let began_at = Instant::now();
        for _ in 0..devices.timer.take_ticks() {
            let controls =
                options.own_controls(&mut devices.view.fg, &mut pilot, &session.state.world)?;
            outcome = session.tick(controls, |tick, world| {
                devices
                    .audio
                    .hear_tick(devices.view.fg.machine_mut(), tick, &world.sounds)
            })?;
        }
        for (tick, world) in session.take_confirmed() {
            is_finished |= options.is_finished(&world);
            if options.trace {
                print_line(format_args!("confirmed {tick} {}", summary(&world)));
            }
        }
        show(devices, session, outcome, began_at, options)?;
    }
    Ok(outcome)
}

fn show(
    devices: &mut Devices,
    session: &Session,
    outcome: TickOutcome,
    began_at: Instant,
    options: &Options,
) -> Result<(), Closed> {
    let Snapshot { tick, world } = &session.state;
    devices.view.draw_world(world, names(session));
    if outcome != TickOutcome::Advanced {
        if session.stalled_for() > WAITING_NOTICE_AFTER {
            devices.view.notice("Waiting for the other player");
        }
        return devices.flip_in_real_time(began_at);
    }
    devices.view.flip()?;
    if options.trace {
        print_line(format_args!(
            "shown {tick} {} screen={:08x}",
            summary(world),
            devices.view.arena_checksum()
        ));
    }
    Ok(())
}

fn summary(world: &World) -> String {
    let explosions = world
        .sprites
        .iter()
        .filter(|sprite| sprite.kind == Kind::Explosion)
        .count();
    let [blue, red] = [0, 1].map(|player| {
        format!(
            "{}/{}",
            world.sprites[player].variant, world.sprites[player].frame
        )
    });
    format!(
        "{:08x} score={}:{} explosions={explosions} blue={blue} red={red}",
        world.checksum(),
        world.score[0],
        world.score[1]
    )
}
