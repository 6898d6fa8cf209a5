//! The screens before a network match: the host decides whom to let in, and the guest waits.

use std::error::Error;
use std::net::SocketAddr;

use vga_modex::host::print_line;
use web_time::Instant;

use crate::Options;
use crate::devices::Devices;
use crate::input::Button;
use crate::menu::Menu;
use crate::net::{Guest, Host, Link, NetError};

/// Refusing comes first, so that it takes two different keys to let a guest in.
const ANSWERS: [&str; 2] = ["TURN AWAY", "LET IN"];
const LET_IN: usize = 1;
/// Keys count only once the question has been up for this long, so that one meant for the previous
/// guest, or for another window, answers nothing.
const READING_FRAMES: u32 = 30;
const CANCEL_HINT: &str = "Esc gives up";

/// Whether to let one guest in.
struct Question {
    guest: SocketAddr,
    menu: Menu,
    frames_shown: u32,
}

impl Question {
    fn about(guest: SocketAddr) -> Self {
        print_line(format_args!("{guest} asks to play"));
        Self {
            guest,
            menu: Menu::new(ANSWERS),
            frames_shown: 0,
        }
    }

    fn draw(&mut self, devices: &mut Devices, others: usize) {
        let footer = match others {
            0 => CANCEL_HINT.into(),
            _ => format!("{others} more waiting. {CANCEL_HINT}"),
        };
        let view = &mut devices.view;
        view.draw_title(["Up and Down choose, Enter answers", &footer]);
        // The longest IPv6 address fills a line, so the port is left to the terminal.
        let address = self.guest.ip().to_canonical().to_string();
        view.draw_dialog("A guest is calling from", &address);
        self.menu.draw(devices);
        self.frames_shown = self.frames_shown.saturating_add(1);
    }
}

/// Returns `None` if the player gives up.
pub fn host(devices: &mut Devices, mut host: Host) -> Result<Option<Link>, Box<dyn Error>> {
    let status = format!("Waiting on UDP port {}", host.port());
    print_line(&status);
    let own_address = host.address_for_guests();
    let mut question: Option<Question> = None;
    each_frame(devices, |devices| {
        if let Some(link) = host.poll() {
            return Ok(Some(link));
        }
        let queue = host.queue();
        if queue.first() != question.as_ref().map(|question| &question.guest) {
            question = queue.first().copied().map(Question::about);
        }
        let Some(question) = &mut question else {
            let footer = if host.has_met_other_version() {
                "A guest had a different version"
            } else {
                CANCEL_HINT
            };
            devices.view.draw_title([&status, footer]);
            if let Some(address) = &own_address {
                devices.view.draw_dialog("The other player joins", address);
            }
            return Ok(None);
        };
        if question.frames_shown >= READING_FRAMES {
            match question.menu.poll(devices)? {
                Some(LET_IN) => host.admit(question.guest),
                Some(_) => host.refuse(question.guest),
                None => {}
            }
        }
        question.draw(devices, queue.len() - 1);
        Ok(None)
    })
}

/// Returns `None` if the player gives up.
pub fn join(
    devices: &mut Devices,
    mut guest: Guest,
    options: &Options,
) -> Result<Option<Link>, Box<dyn Error>> {
    let calling = format!("Calling {}", guest.host());
    print_line(&calling);
    each_frame(devices, |devices| {
        let was_queued = guest.is_queued();
        let link = guest.poll().inspect_err(|error| {
            if options.has_menu() {
                return;
            }
            let reason = match error {
                NetError::TurnedAway => "The host turned you away",
                NetError::OtherVersion => "The host has a different version",
                _ => "The host does not answer",
            };
            devices.linger(|view| {
                view.draw_title([&calling, ""]);
                view.draw_dialog(reason, "CANNOT JOIN");
            });
        })?;
        devices.view.draw_title([&calling, CANCEL_HINT]);
        if guest.is_queued() {
            let notice = "Waiting for the host to let you in";
            devices.view.draw_dialog(notice, "PLEASE WAIT");
            if !was_queued {
                print_line(notice);
            }
        }
        Ok(link)
    })
}

/// Shows what `frame` draws, until it gives a link or the player gives up.
fn each_frame(
    devices: &mut Devices,
    mut frame: impl FnMut(&mut Devices) -> Result<Option<Link>, Box<dyn Error>>,
) -> Result<Option<Link>, Box<dyn Error>> {
    let mut leave = Button::leave();
    devices.audio.enter_title(devices.view.fg.machine_mut());
    while !leave.is_pressed(&mut devices.view.fg)? {
        let began_at = Instant::now();
        if let Some(link) = frame(devices)? {
            return Ok(Some(link));
        }
        devices.flip_in_real_time(began_at)?;
    }
    Ok(None)
}
