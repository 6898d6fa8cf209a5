//! Tabs, and the escape sequences of ANSI.SYS that move the cursor, erase and colour.

use vga_modex::pc::Registers;
use vga_modex::{Closed, Machine};

const ESCAPE: u8 = 0x1B;
const NORMAL: u8 = 0x07;
const BRIGHT: u8 = 0x08;
const BLINK: u8 = 0x80;
/// The card's number for each of ANSI's colours.
const COLOURS: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];

/// The BIOS's variables.
const COLUMNS: u32 = 0x44A;
const CURSORS: u32 = 0x450;
const PAGE: u32 = 0x462;
const LAST_ROW: u32 = 0x484;

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Text,
    Escaped,
    /// The numbers so far, and the place of the last.
    Numbers([u8; 8], usize),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Terminal {
    stage: Stage,
    /// Until a sequence chooses one, cells keep theirs.
    attribute: Option<u8>,
    saved_cursor: (u8, u8),
}

/// The column and the row.
fn cursor(pc: &mut Machine) -> (u8, u8) {
    let place = CURSORS + 2 * u32::from(pc.peek(PAGE) % 8);
    (pc.peek(place), pc.peek(place + 1))
}

/// Writes spaces from the cursor on, and leaves it there.
fn blank(pc: &mut Machine, attribute: u8, count: u16) -> Result<(), Closed> {
    const WRITE_SPACES: u16 = 0x0920;
    let bx = u16::from_be_bytes([pc.peek(PAGE), attribute]);
    let mut registers = Registers {
        ax: WRITE_SPACES,
        bx,
        cx: count,
        ..Registers::default()
    };
    pc.call_bios(0x10, &mut registers, &mut [])
}

impl Terminal {
    pub fn put(&mut self, pc: &mut Machine, byte: u8) -> Result<(), Closed> {
        match (std::mem::take(&mut self.stage), byte) {
            (Stage::Text, ESCAPE) => self.stage = Stage::Escaped,
            (Stage::Escaped, b'[') => self.stage = Stage::Numbers([0; _], 0),
            (Stage::Numbers(mut numbers, last), b'0'..=b'9') => {
                numbers[last] = numbers[last].saturating_mul(10).saturating_add(byte - b'0');
                self.stage = Stage::Numbers(numbers, last);
            }
            (Stage::Numbers(numbers, last), b';') => {
                self.stage = Stage::Numbers(numbers, (last + 1).min(7))
            }
            (stage @ Stage::Numbers(..), b'=' | b'?') => self.stage = stage,
            (Stage::Numbers(numbers, last), _) => self.perform(pc, byte, &numbers[..=last])?,
            (_, b'\t') => (cursor(pc).0 % 8..8).try_for_each(|_| self.put(pc, b' '))?,
            _ => {
                if let Some(attribute) = self.attribute.filter(|_| byte >= b' ') {
                    blank(pc, attribute, 1)?;
                }
                pc.teletype(byte, self.attribute.unwrap_or(NORMAL) & !BLINK);
            }
        }
        Ok(())
    }

    fn perform(&mut self, pc: &mut Machine, command: u8, numbers: &[u8]) -> Result<(), Closed> {
        let ((column, row), count) = (cursor(pc), numbers[0].max(1));
        let (columns, last_row) = (pc.peek(COLUMNS), pc.peek(LAST_ROW));
        let attribute = self.attribute.unwrap_or(NORMAL);
        let (column, row) = match command {
            b'A' => (column, row.saturating_sub(count)),
            b'B' => (column, row.saturating_add(count)),
            b'C' => (column.saturating_add(count), row),
            b'D' => (column.saturating_sub(count), row),
            b'H' | b'f' => (
                numbers.get(1).map_or(0, |column| column.saturating_sub(1)),
                count - 1,
            ),
            b'u' => self.saved_cursor,
            b'J' => {
                pc.move_cursor(0, 0);
                return blank(
                    pc,
                    attribute,
                    u16::from(columns) * (u16::from(last_row) + 1),
                );
            }
            b'K' => return blank(pc, attribute, columns.saturating_sub(column).into()),
            b's' => {
                self.saved_cursor = (column, row);
                (column, row)
            }
            b'm' => {
                self.attribute = Some(numbers.iter().fold(attribute, restyled));
                (column, row)
            }
            _ => (column, row),
        };
        pc.move_cursor(column.min(columns.saturating_sub(1)), row.min(last_row));
        Ok(())
    }
}

fn restyled(attribute: u8, &number: &u8) -> u8 {
    match number {
        0 => NORMAL,
        1 => attribute | BRIGHT,
        5 => attribute | BLINK,
        7 => NORMAL << 4,
        30..=37 => attribute & !0x07 | COLOURS[usize::from(number - 30)],
        40..=47 => attribute & !0x70 | COLOURS[usize::from(number - 40)] << 4,
        _ => attribute,
    }
}
