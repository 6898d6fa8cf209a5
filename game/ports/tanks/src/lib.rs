//! Tanks: a duel in 320×240 Mode X, against the computer, at one keyboard or over a network.

mod art;
mod audio;
mod devices;
mod input;
mod lobby;
mod local;
mod menu;
pub mod net;
mod online;
pub mod pilot;
pub mod sim;
mod timer;
mod title;
mod view;

use std::error::Error;

use vga_modex::fastgraph::Fastgraph;
use vga_modex::{Closed, Machine};

use devices::Devices;
use local::Opponent;
use net::{Bind, Guest, Host, NetError};
use pilot::{Difficulty, Pilot};
use sim::{Controls, ROUNDS_TO_WIN, World};
use title::{Game, Title};

/// How long the result stays up with `--once`. It is far longer than rollback reaches back, so the
/// other player is sure of the result too.
const LAST_LOOK_TICKS: u32 = 50;

/// A tank duel. The arrows or W A S D drive, Space or Enter fires, P pauses and Esc leaves.
///
/// The letters name places on a US keyboard. The game shows the names that they have on yours.
#[derive(clap::Parser)]
#[command(version)]
pub struct Options {
    /// Wait on this UDP port, or this address of this computer, and ask before letting in a guest
    /// from another computer [default: 7474]
    #[arg(long, value_name = "PORT", group = "mode")]
    host: Option<Option<String>>,
    /// Play the host at this name or address, with :PORT unless that is 7474
    #[arg(long, value_name = "ADDRESS", group = "mode")]
    join: Option<String>,
    /// Skip the menu and start with two players at one keyboard
    #[arg(long, group = "mode", conflicts_with = "autopilot")]
    two_players: bool,
    /// The rounds that win a match; over a network, the host's choice counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(rounds_range()))]
    rounds: u8,
    /// How well the computer plays
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    difficulty: Difficulty,
    /// Let the computer drive your tank
    #[arg(long)]
    autopilot: bool,
    /// Skip the menu, play one match and quit
    #[arg(long)]
    once: bool,
    /// In a network match, print a checksum for each tick that is shown and each that is confirmed
    #[arg(long)]
    trace: bool,
}

fn rounds_range() -> std::ops::RangeInclusive<i64> {
    (*ROUNDS_TO_WIN.start()).into()..=(*ROUNDS_TO_WIN.end()).into()
}

impl Options {
    /// Whether games start from the menu, which then tells why one failed.
    fn has_menu(&self) -> bool {
        self.game().is_none()
    }

    /// The game that they ask for, in place of the menu.
    fn game(&self) -> Option<Game> {
        Some(match (&self.host, &self.join) {
            (Some(address), _) => address.clone().map_or_else(Game::hosted, Game::Host),
            (_, Some(address)) => Game::Join(address.clone()),
            _ if self.two_players => Game::Local(Opponent::Person),
            _ if self.once => Game::Local(Opponent::Computer(self.difficulty)),
            _ => return None,
        })
    }

    fn own_controls(
        &self,
        fg: &mut Fastgraph,
        pilot: &mut Pilot,
        world: &World,
    ) -> Result<Controls, Closed> {
        if self.autopilot {
            Ok(pilot.decide(world))
        } else {
            input::read_either(fg)
        }
    }

    fn is_finished(&self, world: &World) -> bool {
        self.once && world.is_match_over() && world.ticks >= LAST_LOOK_TICKS
    }
}

/// The whole program. Only hosting and joining open a socket.
///
/// # Errors
/// [`Closed`] when the window is closed, or the reason that the network match of `--host` or
/// `--join` failed.
pub fn run(pc: Machine, options: &Options) -> Result<(), Box<dyn Error>> {
    run_on_network(pc, options, &net::bind_udp)
}

/// Like [`run`], with its socket from `bind`.
///
/// # Errors
/// As for [`run`].
pub fn run_on_network(pc: Machine, options: &Options, bind: Bind) -> Result<(), Box<dyn Error>> {
    let devices = &mut Devices::new(pc);
    if let Some(game) = options.game() {
        return play(devices, &game, options, bind);
    }
    let mut title = Title::new(options.difficulty);
    while let Some(game) = title.choose(devices)? {
        match play(devices, &game, options, bind) {
            Err(error) if error.is::<NetError>() => title::show_failure(devices, &error)?,
            outcome => outcome?,
        }
    }
    Ok(())
}

fn play(
    devices: &mut Devices,
    game: &Game,
    options: &Options,
    bind: Bind,
) -> Result<(), Box<dyn Error>> {
    let link = match game {
        Game::Local(opponent) => {
            devices.audio.enter_title(devices.view.fg.machine_mut());
            return Ok(local::play(devices, *opponent, options)?);
        }
        Game::Host(address) => lobby::host(devices, Host::listen(address, options.rounds, bind)?)?,
        Game::Join(address) => lobby::join(devices, Guest::call(address, bind)?, options)?,
    };
    link.map_or(Ok(()), |link| online::play(devices, link, options))
}
