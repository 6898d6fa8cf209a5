//! What is drawn over the map's picture: the road, the stops, Tommy and his records.

use vga_modex::fastgraph::Rect;

use super::road::stretch;
use crate::data::{Bitmap, MapPoint, Stop, WORLD_MAP_HEIGHT, WorldMap};
use crate::geometry::area;
use crate::screens::cards::clock_time;
use crate::screens::menu::{Backdrop, CENTRE};
use crate::video_memory::WINDOW_WIDTH;
use crate::view::canvas::{Align, Canvas, size};
use crate::view::colour::{
    BLACK, BRONZE, CHARCOAL, CLEAR, CREAM, DARK_GREEN, DARK_RED, GREEN, GREY,
};
use crate::view::colour::{LIME, PINK, RED, SAND, SILVER, WHITE, YELLOW};
use crate::view::font::Style;
use crate::view::palette::Palette;
use crate::world::episode::Record;
use crate::world::{Content, Count, Facing, World};

/// With its frame, it fills the screen under the road.
const PANEL: Rect = area(6, WORLD_MAP_HEIGHT + 6, 308, 24);
const DOT_SPACING: usize = 5;
const PIXELS_PER_STRIDE: usize = 5;

/// Of Tommy's poses, the one in which he stands and those in which he runs.
const WALKING_POSES: [usize; 7] = [0, 3, 4, 5, 6, 7, 8];

/// Where Tommy is on the map.
#[derive(Clone, Copy)]
pub struct Walker {
    pub feet: MapPoint,
    pub facing: Facing,
    /// How many pixels he has walked, unless he stands.
    pub walked: Option<usize>,
}

/// What the panel's last line says.
#[derive(Clone, Copy)]
pub enum Line<'a> {
    /// The buttons, as far as a finished level's records leave room.
    Hint {
        play: &'a str,
        menu: &'a str,
    },
    Notice(&'a str),
}

/// A map, as one game has left it.
pub struct MapPicture<'a> {
    content: &'a Content,
    world: &'a World,
    pub stops: &'a [Stop],
    pub backdrop: Backdrop,
    pub palette: Palette,
    /// Tommy standing, and then walking, in the map's colours.
    frames: Vec<Bitmap>,
}

impl<'a> MapPicture<'a> {
    pub fn new(map: &'a WorldMap, content: &'a Content, world: &'a World) -> Self {
        let (backdrop, palette) = Backdrop::of(&map.picture);
        let data = content.data();
        let frames: Vec<_> = match map.walker.as_ref().and_then(|name| data.strip(name)) {
            Some(strip) => strip.iter().map(|it| it.bitmap.clone()).collect(),
            None => (WALKING_POSES.iter())
                .map(|&pose| halved(&content.sprites()[content.pose(pose)].bitmap))
                .collect(),
        };
        let nearest = palette.nearest_to(&Palette::of(&data.levels[0].palette));
        let in_map = |colour| {
            if colour == CLEAR {
                CLEAR
            } else {
                nearest[usize::from(colour)]
            }
        };
        Self {
            content,
            world,
            stops: &map.stops[..data.levels.len()],
            frames: frames.iter().map(|it| it.recoloured(in_map)).collect(),
            backdrop,
            palette,
        }
    }

    /// `level` is the one that the panel tells of.
    pub fn draw(&self, canvas: &mut Canvas, tommy: Walker, level: usize, line: Line) {
        for to in 1..self.stops.len() {
            let ink = if to <= self.world.level() {
                CREAM
            } else {
                GREY
            };
            for [x, y] in stretch(self.stops, to - 1, to)
                .into_iter()
                .step_by(DOT_SPACING)
            {
                canvas.fill(area(x - 1, y - 1, 3, 3), BLACK);
                canvas.fill(area(x - 1, y - 1, 2, 2), ink);
            }
        }
        for (level, stop) in self.stops.iter().enumerate() {
            draw_marker(canvas, stop.at, &self.shades_of(level));
        }
        let strides = &self.frames[usize::from(self.frames.len() > 1)..];
        let frame = (tommy.walked).map_or(&self.frames[0], |it| {
            &strides[it / PIXELS_PER_STRIDE % strides.len()]
        });
        canvas.sprite(
            frame,
            tommy.feet[0] - size(frame).0 / 2,
            tommy.feet[1],
            tommy.facing,
        );

        let hud = self.world.hud(self.content);
        canvas.text(
            &format!("Lives {}", hud.lives),
            Style::PLAIN,
            Align::Left(4),
            3,
        );
        canvas.text(
            &format!("Score {}", hud.score),
            Style::PLAIN,
            Align::Right(WINDOW_WIDTH - 5),
            3,
        );
        self.draw_panel(canvas, level, line);
    }

    fn record(&self, level: usize) -> Option<&Record> {
        self.world.journey()?.record(level)
    }

    /// Grey out of reach, red to be played, green when finished, and gold with nothing left to find.
    fn shades_of(&self, level: usize) -> [u8; 3] {
        match self.record(level) {
            Some(it) if is_whole(it.secrets) && is_whole(it.treasures) => [WHITE, YELLOW, BRONZE],
            Some(_) => [LIME, GREEN, DARK_GREEN],
            None if level <= self.world.level() => [PINK, RED, DARK_RED],
            None => [SILVER, GREY, CHARCOAL],
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, level: usize, line: Line) {
        canvas.panel(PANEL, &self.backdrop.panel_tint);
        let (left, right) = (PANEL.min_x + 5, PANEL.max_x - 5);
        let (top, bottom) = (PANEL.min_y + 3, PANEL.max_y - 7);
        let extras = self.content.data().levels[level].extras.as_ref();
        let title = extras.map_or(String::new(), |it| it.title.replace('\n', " "));
        let time = (self.record(level)).map_or(String::new(), |it| {
            format!("Best {}", clock_time(it.seconds))
        });
        let room = right - left - Style::VALUE.width(&time) - 6;
        let name = Style::CHOSEN
            .wrap(&format!("{}. {title}", level + 1), room)
            .remove(0);
        canvas.text(&name, Style::CHOSEN, Align::Left(left), top);
        canvas.text(&time, Style::VALUE, Align::Right(right), top);

        let (record, hint) = match (self.record(level), line) {
            (_, Line::Notice(words)) => {
                return canvas.text(words, Style::small(YELLOW).edged(), CENTRE, bottom);
            }
            (None, Line::Hint { play, menu }) => {
                return canvas.text(&format!("{play}   {menu}"), Style::HINT, CENTRE, bottom);
            }
            (Some(record), Line::Hint { play, .. }) => (record, format!("{play} again")),
        };
        let mut x = left;
        for (label, count) in [("Secrets", record.secrets), ("Treasure", record.treasures)] {
            if count.total > 0 {
                let text = format!("{label} {}/{}", count.found, count.total);
                let style = Style::small(if is_whole(count) { YELLOW } else { SAND }).edged();
                canvas.text(&text, style, Align::Left(x), bottom);
                x += style.width(&text) + 10;
            }
        }
        canvas.text(&hint, Style::HINT, Align::Right(right), bottom);
    }
}

fn is_whole(count: Count) -> bool {
    count.found == count.total
}

/// A round stone of 11 × 7 pixels, with its edge.
fn draw_marker(canvas: &mut Canvas, [x, y]: MapPoint, shades: &[u8; 3]) {
    for (width, height) in [(11, 3), (9, 5), (5, 7)] {
        canvas.fill(area(x - width / 2, y - height / 2, width, height), BLACK);
    }
    for (row, (width, shade)) in (-2..).zip([(5, 0), (9, 1), (9, 1), (9, 2), (5, 2)]) {
        canvas.fill(area(x - width / 2, y + row, width, 1), shades[shade]);
    }
}

/// At half the size, in a black outline.
fn halved(picture: &Bitmap) -> Bitmap {
    let (width, height) = (picture.width() / 2 + 2, picture.height() / 2 + 2);
    let inner = |x: usize, y: usize| {
        picture.pixel(
            x.wrapping_sub(1).wrapping_mul(2),
            y.wrapping_sub(1).wrapping_mul(2),
        )
    };
    let pixel = |index| {
        let (x, y): (usize, usize) = (index % width, index / width);
        let around = [
            (x.wrapping_sub(1), y),
            (x + 1, y),
            (x, y.wrapping_sub(1)),
            (x, y + 1),
        ];
        match inner(x, y) {
            CLEAR if around.iter().any(|&(x, y)| inner(x, y) != CLEAR) => BLACK,
            colour => colour,
        }
    };
    Bitmap::new(width, height, (0..width * height).map(pixel).collect())
}
