//! Lets the X server stretch the picture, with its RENDER extension.
//!
//! minifb sends every pixel of the window down the socket, which costs more than all the rest of a
//! frame. This sends only the frame's own pixels, whatever the window's size.

use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::render::{self, ConnectionExt as _, CreatePictureAux, PictOp, Transform};
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateGCAux, ImageFormat, ImageOrder, Rectangle,
};
use x11rb::rust_connection::RustConnection;

use crate::host::scaler::Area;
use crate::vga::{Frame, ScanLine};

/// Whatever goes wrong, the caller goes back to minifb.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const DEPTH: u8 = 24;
const FIXED_POINT_ONE: usize = 1 << 16;

pub(super) struct XRender {
    server: RustConnection,
    window: u32,
    window_picture: u32,
    /// The server's name for `0x00RRGGBB`.
    format: u32,
    graphics_context: u32,
    copy: Option<ServerCopy>,
    words: Vec<u32>,
    bytes: Vec<u8>,
}

/// The server's copy of the frame.
#[derive(Clone, Copy)]
struct ServerCopy {
    pixmap: u32,
    picture: u32,
    size: (u16, u16),
}

impl XRender {
    /// Opens a connection of its own, to draw in minifb's window.
    pub fn open(window: u32) -> Outcome<Self> {
        let (server, _) = RustConnection::connect(None)?;
        let visual = server.get_window_attributes(window)?.reply()?.visual;
        let formats = server.render_query_pict_formats()?.reply()?;
        let visuals = formats
            .screens
            .iter()
            .flat_map(|screen| &screen.depths)
            .flat_map(|depth| &depth.visuals);
        let of_window: Vec<_> = visuals
            .filter(|entry| entry.visual == visual)
            .map(|entry| entry.format)
            .collect();
        let is_little_endian = server.setup().image_byte_order == ImageOrder::LSB_FIRST;
        let format = (formats.formats.iter())
            .find(|format| {
                of_window.contains(&format.id)
                    && format.depth == DEPTH
                    && format.direct.red_shift == 16
            })
            .filter(|_| is_little_endian)
            .ok_or("the window's pixels are not ours")?
            .id;

        let (window_picture, graphics_context) = (server.generate_id()?, server.generate_id()?);
        server.render_create_picture(window_picture, window, format, &CreatePictureAux::new())?;
        server.create_gc(graphics_context, window, &CreateGCAux::new())?;
        Ok(Self {
            server,
            window,
            window_picture,
            format,
            graphics_context,
            copy: None,
            words: Vec::new(),
            bytes: Vec::new(),
        })
    }

    /// Stretches the frame over `area` of a window of `size`, and makes the rest black.
    pub fn show(&mut self, frame: &Frame, area: &Area, size: (usize, usize)) -> Outcome {
        let copy = self.send(frame)?;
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
        let (server, target) = (&self.server, self.window_picture);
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
        let bars = surroundings(area, size).each_ref().map(rectangle);
        // Waiting for the answer keeps pictures from piling up in front of a slow server.
        server
            .render_fill_rectangles(PictOp::SRC, target, black, &bars)?
            .check()?;
        // This connection asks for no events, so any that comes is an error.
        server
            .poll_for_event()?
            .map_or(Ok(()), |_| Err("the server refused a request".into()))
    }

    fn send(&mut self, frame: &Frame) -> Outcome<ServerCopy> {
        let rows = write_distinct_lines(frame, &mut self.words);
        self.bytes.resize(size_of_val(&self.words[..]), 0);
        for (bytes, word) in self.bytes.as_chunks_mut().0.iter_mut().zip(&self.words) {
            *bytes = word.to_le_bytes();
        }
        let (width, height) = (frame.width().try_into()?, rows.try_into()?);
        let copy = self.copy_of_size((width, height))?;
        let (format, context) = (ImageFormat::Z_PIXMAP, self.graphics_context);
        self.server.put_image(
            format,
            copy.pixmap,
            context,
            width,
            height,
            0,
            0,
            0,
            DEPTH,
            &self.bytes,
        )?;
        Ok(copy)
    }

    fn copy_of_size(&mut self, size: (u16, u16)) -> Outcome<ServerCopy> {
        let server = &self.server;
        if let Some(old) = self.copy.take_if(|copy| copy.size != size) {
            server.render_free_picture(old.picture)?;
            server.free_pixmap(old.pixmap)?;
        }
        if let Some(copy) = self.copy {
            return Ok(copy);
        }
        let (pixmap, picture) = (server.generate_id()?, server.generate_id()?);
        server.create_pixmap(DEPTH, pixmap, self.window, size.0, size.1)?;
        let edges = CreatePictureAux::new().repeat(render::Repeat::PAD);
        server.render_create_picture(picture, pixmap, self.format, &edges)?;
        Ok(*self.copy.insert(ServerCopy {
            pixmap,
            picture,
            size,
        }))
    }
}

/// Writes one line for each row of pixels, or every scan line if the lines of a row differ, as they
/// do in copper bars. Gives the number of lines.
fn write_distinct_lines(frame: &Frame, words: &mut Vec<u32>) -> usize {
    let lines = frame.scan_lines().len();
    let lines_per_row = lines / frame.height().max(1);
    let is_repeat = |(y, line): (usize, ScanLine)| line == frame.scan_line(y - y % lines_per_row);
    if frame.height() > 0 && frame.scan_lines().enumerate().all(is_repeat) {
        words.resize(frame.width() * frame.height(), 0);
        frame.write_rgb(words);
        return frame.height();
    }
    words.resize(frame.width() * lines, 0);
    frame
        .scan_lines()
        .zip(words.chunks_mut(frame.width()))
        .for_each(|(line, out)| line.write_rgb(out));
    lines
}

/// What is above, below, left and right of `area` in a window of that size.
fn surroundings(area: &Area, (width, height): (usize, usize)) -> [Area; 4] {
    let Area { columns, rows } = area;
    [
        (0..width, 0..rows.start),
        (0..width, rows.end..height),
        (0..columns.start, 0..height),
        (columns.end..width, 0..height),
    ]
    .map(|(columns, rows)| Area { columns, rows })
}

fn rectangle(area: &Area) -> Rectangle {
    Rectangle {
        x: area.columns.start as i16,
        y: area.rows.start as i16,
        width: area.columns.len() as u16,
        height: area.rows.len() as u16,
    }
}
