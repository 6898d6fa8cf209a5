//! How the paddle and the ball move. Nothing here knows of the executable.

use vga_modex::pc::Key;

const COLUMNS: i16 = 12;
const ROWS: i16 = 6;
pub const BRICKS: usize = (COLUMNS * ROWS) as usize;
/// How the ball leaves each part of the paddle.
const BOUNCES: [i16; 6] = [-3, -2, -1, 1, 2, 3];

/// By scan code.
pub type Held = [bool; 128];
pub type Wall = [bool; BRICKS];

pub fn note_key(held: &mut Held, code: u8) {
    held[usize::from(code & 0x7F)] = code < 0x80;
}

pub fn is_held(held: &Held, key: Key) -> bool {
    held[usize::from(key.scan_code())]
}

/// A brick's left edge, top edge and hue.
pub fn brick(number: u16) -> (i16, i16, u8) {
    let (column, row) = (number as i16 % COLUMNS, number as i16 / COLUMNS);
    (16 + 24 * column, 40 + 10 * row, row as u8)
}

pub fn move_paddle(paddle: &mut i16, held: &Held) {
    // The arrows have the scan codes of the keypad.
    let [left, right] = [Key::Keypad4, Key::Keypad6].map(|key| i16::from(is_held(held, key)));
    *paddle = (*paddle + 4 * (right - left)).clamp(8, 272);
}

/// While `dy` is 0 it rests on the paddle.
pub struct Ball {
    pub x: i16,
    pub y: i16,
    pub dx: i16,
    pub dy: i16,
}

impl Ball {
    /// Gives the number of the brick that it has knocked out.
    pub fn fly(&mut self, wall: &mut Wall, paddle: i16, held: &Held) -> Option<u16> {
        if self.dy == 0 {
            (self.x, self.y) = (paddle + 18, 180);
            if is_held(held, Key::Space) {
                (self.dx, self.dy) = (1, -2);
            }
            return None;
        }
        if (8..=308).contains(&(self.x + self.dx)) {
            self.x += self.dx;
        } else {
            self.dx = -self.dx;
        }
        self.y += self.dy;
        match (self.y, self.x + 4 - paddle) {
            (196, _) => self.dy = 0,
            (24, _) => self.dy = 2,
            (180, along @ 0..=44) => (self.dx, self.dy) = (BOUNCES[along as usize / 8], -2),
            _ => {}
        }
        let number = self.brick_behind()?;
        std::mem::take(&mut wall[usize::from(number)]).then(|| {
            self.dy = -self.dy;
            number
        })
    }

    fn brick_behind(&self) -> Option<u16> {
        let column = (self.x + 2 - 16).div_euclid(24);
        let row = (self.y + 2 - 40).div_euclid(10);
        let is_inside = (0..COLUMNS).contains(&column) && (0..ROWS).contains(&row);
        is_inside.then_some((row * COLUMNS + column) as u16)
    }
}
