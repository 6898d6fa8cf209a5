//! Lets the X server stretch the picture, with its RENDER extension.
//!
//! Sending every pixel of the window down the socket costs more than all the rest of a frame. This
//! sends only the frame's own pixels, whatever the window's size.

use x11rb::connection::Connection;
use x11rb::protocol::render::{self, ConnectionExt as _, CreatePictureAux, PictOp, Transform};
use x11rb::protocol::xproto::{ConnectionExt as _, Rectangle};
use x11rb::rust_connection::RustConnection;

use super::Outcome;
use super::image::ImageWriter;
use crate::host::scaler::Area;
use crate::vga::Frame;

const FIXED_POINT_ONE: usize = 1 << 16;

pub(super) struct Stretcher {
    window: u32,
    window_picture: u32,
    /// The window's pixel format, which the copy shares.
    format: u32,
    depth: u8,
    copy: Option<ServerCopy>,
    words: Vec<u32>,
}

/// The server's copy of the frame.
#[derive(Clone, Copy)]
struct ServerCopy {
    pixmap: u32,
    picture: u32,
    size: (u16, u16),
}

impl Stretcher {
    pub fn new(server: &RustConnection, window: u32) -> Outcome<Self> {
        let visual = server.get_window_attributes(window)?.reply()?.visual;
        let formats = server.render_query_pict_formats()?.reply()?;
        let (depth, format) = (formats.screens.iter().flat_map(|screen| &screen.depths))
            .find_map(|depth| {
                let entry = depth.visuals.iter().find(|entry| entry.visual == visual)?;
                Some((depth.depth, entry.format))
            })
            .ok_or("RENDER does not know the window's pixels")?;
        let window_picture = server.generate_id()?;
        server.render_create_picture(window_picture, window, format, &CreatePictureAux::new())?;
        Ok(Self {
            window,
            window_picture,
            format,
            depth,
            copy: None,
            words: Vec::new(),
        })
    }

    /// Stretches the frame over `area` of a window of `size`, and makes the rest black.
    pub fn show(
        &mut self,
        server: &RustConnection,
        images: &mut ImageWriter,
        frame: &Frame,
        area: &Area,
        size: (usize, usize),
    ) -> Outcome {
        let mut buffer = std::mem::take(&mut self.words);
        let words = frame.to_rgb_lines(&mut buffer);
        let lines = words.len() / frame.width();
        let copy = self.copy_of_size(server, (frame.width().try_into()?, lines.try_into()?))?;
        images.put(server, copy.pixmap, words, (frame.width(), lines))?;
        self.words = buffer;
        let Rectangle {
            x,
            y,
            width,
            height,
        } = rectangle(area);
        let step = |pixels: u16, over: u16| {
            let over = usize::from(over.max(1));
            ((usize::from(pixels) * FIXED_POINT_ONE + over / 2) / over) as i32
        };
        let stretch = Transform {
            matrix11: step(copy.size.0, width),
            matrix22: step(copy.size.1, height),
            matrix33: FIXED_POINT_ONE as i32,
            ..Transform::default()
        };
        let target = self.window_picture;
        server.render_set_picture_transform(copy.picture, stretch)?;
        server.render_composite(
            PictOp::SRC,
            copy.picture,
            x11rb::NONE,
            target,
            0,
            0,
            0,
            0,
            x,
            y,
            width,
            height,
        )?;
        let black = render::Color {
            alpha: u16::MAX,
            ..Default::default()
        };
        let bars = area.surroundings(size).each_ref().map(rectangle);
        // Waiting for the answer keeps pictures from piling up in front of a slow server.
        server
            .render_fill_rectangles(PictOp::SRC, target, black, &bars)?
            .check()?;
        Ok(())
    }

    fn copy_of_size(&mut self, server: &RustConnection, size: (u16, u16)) -> Outcome<ServerCopy> {
        if let Some(old) = self.copy.take_if(|copy| copy.size != size) {
            server.render_free_picture(old.picture)?;
            server.free_pixmap(old.pixmap)?;
        }
        if let Some(copy) = self.copy {
            return Ok(copy);
        }
        let (pixmap, picture) = (server.generate_id()?, server.generate_id()?);
        server.create_pixmap(self.depth, pixmap, self.window, size.0, size.1)?;
        let edges = CreatePictureAux::new().repeat(render::Repeat::PAD);
        server.render_create_picture(picture, pixmap, self.format, &edges)?;
        Ok(*self.copy.insert(ServerCopy {
            pixmap,
            picture,
            size,
        }))
    }
}

fn rectangle(area: &Area) -> Rectangle {
    Rectangle {
        x: area.columns.start as i16,
        y: area.rows.start as i16,
        width: area.columns.len() as u16,
        height: area.rows.len() as u16,
    }
}
