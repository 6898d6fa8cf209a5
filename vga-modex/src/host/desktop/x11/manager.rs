//! What is agreed with the window manager: fullscreen, the icon and the program's name.
//!
//! The properties are those of freedesktop.org's Extended Window Manager Hints.

use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::Outcome;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, _NET_WM_ICON, }
}

/// Says that a request comes from the window's own program, and not from a task bar.
const FROM_APPLICATION: u32 = 1;
/// More than there are states for a window to be in.
const MAX_STATES: u32 = 64;

pub(super) struct Manager {
    window: u32,
    root: u32,
    atoms: Atoms,
}

impl Manager {
    /// Also gives the window the program's name as its class, by which a desktop finds its entry.
    pub fn new(server: &RustConnection, window: u32, root: u32) -> Outcome<Self> {
        let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        server.change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            format!("{name}\0{name}\0").as_bytes(),
        )?;
        Ok(Self {
            window,
            root,
            atoms: Atoms::new(server)?.reply()?,
        })
    }

    pub fn request_fullscreen(&self, server: &RustConnection, is_on: bool) -> Outcome {
        let state = self.atoms._NET_WM_STATE_FULLSCREEN;
        let change = [is_on.into(), state, 0, FROM_APPLICATION, 0];
        let request = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, change);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        server.send_event(false, self.root, to_manager, request)?;
        Ok(server.flush()?)
    }

    /// Whether the window is now fullscreen, if a change of that property can tell.
    pub fn fullscreen_after(
        &self,
        server: &RustConnection,
        changed: Atom,
    ) -> Outcome<Option<bool>> {
        if changed != self.atoms._NET_WM_STATE {
            return Ok(None);
        }
        let states = server
            .get_property(false, self.window, changed, AtomEnum::ATOM, 0, MAX_STATES)?
            .reply()?;
        let mut states = states.value32().into_iter().flatten();
        Ok(Some(
            states.any(|state| state == self.atoms._NET_WM_STATE_FULLSCREEN),
        ))
    }

    pub fn set_icon(&self, server: &RustConnection, png: &[u8]) -> Outcome {
        let (icon, words) = (self.atoms._NET_WM_ICON, icon_words(png)?);
        server
            .change_property32(
                PropMode::REPLACE,
                self.window,
                icon,
                AtomEnum::CARDINAL,
                &words,
            )?
            .check()?;
        Ok(())
    }
}

/// The width, the height and the pixels as `0xAARRGGBB`.
#[cfg(feature = "files")]
fn icon_words(png: &[u8]) -> Outcome<Vec<u32>> {
    const LARGEST_SIDE: u32 = 256;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    if width.max(height) > LARGEST_SIDE {
        return Err(format!("a side of it is longer than {LARGEST_SIDE} pixels").into());
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let channels = reader.next_frame(&mut samples)?.color_type.samples();
    let pixels = samples.chunks(channels).filter_map(|pixel| match *pixel {
        [grey, alpha] => Some([alpha, grey, grey, grey]),
        [red, green, blue, alpha] => Some([alpha, red, green, blue]),
        _ => None,
    });
    let size = [width, height].into_iter();
    Ok(size.chain(pixels.map(u32::from_be_bytes)).collect())
}

#[cfg(not(feature = "files"))]
fn icon_words(_: &[u8]) -> Outcome<Vec<u32>> {
    Err("reading it needs vga-modex's `files` feature".into())
}
