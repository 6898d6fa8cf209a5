//! The two 8259 interrupt controllers: which device's interrupt comes next, and when.
//!
//! Each has a bit for each of eight lines in three registers: requested, masked and in service. It
//! passes on the best unmasked request that outranks everything in service, and that line stays in
//! service until the handler sends an end-of-interrupt. The second controller, with IRQ 8 to 15, is
//! wired to line 2 of the first. So its lines rank between IRQ 1 and IRQ 3, and their handlers must
//! end the interrupt at both.
//!
//! The command words are in HelpPC, under "8259". `tests/hardware/interrupts.rs` has a test for each
//! fact.

use super::port;

const LINES: u8 = 8;
const LINE_BITS: u8 = LINES - 1;
/// The line of the first controller that the second drives.
const CASCADE: u8 = 2;

/// Where the BIOS puts the vectors of IRQ 0 and IRQ 8.
const BIOS_VECTORS: [u8; 2] = [0x08, 0x70];
/// It lets through the timer, the keyboard, the second controller and the diskette; and IRQ 9, the
/// mouse and the hard disk.
const BIOS_MASKS: [u8; 2] = [0xB8, 0xAD];

// Initialisation words 1 and 4.
const INITIALISE: u8 = 0x10;
const SINGLE: u8 = 0x02;
const WANTS_WORD_4: u8 = 0x01;
const AUTOMATIC_END: u8 = 0x02;

// Operation word 2, which is any command that has neither `INITIALISE` nor `SELECT`.
const ROTATE: u8 = 0x80;
const NAMES_LINE: u8 = 0x40;
const END: u8 = 0x20;

// Operation word 3.
const SELECT: u8 = 0x08;
const SPECIAL_MASK_APPLIES: u8 = 0x40;
const SPECIAL_MASK: u8 = 0x20;
const POLL: u8 = 0x04;
const STATUS_APPLIES: u8 = 0x02;
const STATUS_IN_SERVICE: u8 = 0x01;
/// In the answer to a poll, above the line's number.
const POLL_FOUND: u8 = 0x80;

/// The interrupt lines that have a device on them.
#[derive(Clone, Copy)]
pub(super) enum Irq {
    Timer = 0,
    Keyboard = 1,
    SoundBlaster = 7,
    Clock = 8,
    /// The pin that was IRQ 2 before the AT.
    Retrace = 9,
}

/// The controller that has an IRQ, and the IRQ's bit in its registers.
fn place(irq: u8) -> (usize, u8) {
    (usize::from(irq / LINES), 1 << (irq % LINES))
}

/// The vector of an IRQ, until a program moves it.
pub(super) fn bios_vector(irq: u8) -> u8 {
    BIOS_VECTORS[place(irq).0] + irq % LINES
}

#[derive(Clone)]
pub(super) struct Pic {
    chips: [Chip; 2],
}

impl Pic {
    pub fn new() -> Self {
        Self {
            chips: [0, 1].map(|chip| Chip {
                first_vector: BIOS_VECTORS[chip],
                mask: BIOS_MASKS[chip],
                ..Chip::default()
            }),
        }
    }

    /// A pulse. A line remembers one request; any more before it is served are lost.
    pub fn request(&mut self, irq: Irq) {
        let (chip, bit) = place(irq as u8);
        self.chips[chip].requested |= bit;
        self.cascade();
    }

    /// Takes back a request that has not been served.
    pub fn withdraw(&mut self, irq: Irq) {
        let (chip, bit) = place(irq as u8);
        self.chips[chip].requested &= !bit;
        self.cascade();
    }

    /// For a device that holds its line high until it is attended to. Only a rise is a request, so
    /// a device that nobody attends to interrupts once.
    #[inline]
    pub fn set_line(&mut self, irq: Irq, is_high: bool) {
        let (chip, bit) = place(irq as u8);
        let levels = &mut self.chips[chip].levels;
        if (*levels & bit != 0) != is_high {
            *levels ^= bit;
            if is_high {
                self.request(irq);
            } else {
                self.withdraw(irq);
            }
        }
    }

    /// Requests each line that is held high and is not being served.
    pub fn renew_held_requests(&mut self) {
        for chip in &mut self.chips {
            chip.requested |= chip.levels & !chip.in_service;
        }
        self.cascade();
    }

    pub fn unmask(&mut self, irq: Irq) {
        let (chip, bit) = place(irq as u8);
        self.chips[chip].mask &= !bit;
        self.cascade();
    }

    pub fn is_serving(&self, irq: Irq) -> bool {
        self.is_serving_number(irq as u8)
    }

    pub fn is_serving_number(&self, irq: u8) -> bool {
        let (chip, bit) = place(irq);
        self.chips[chip].in_service & bit != 0
    }

    /// The first controller's line that the CPU is being asked to serve, if there is one.
    #[inline]
    pub fn due_line(&self) -> Option<u8> {
        self.chips[0].due_line()
    }

    /// Puts the due request in service and gives its vector.
    pub fn acknowledge(&mut self) -> Option<u8> {
        let [first, second] = &mut self.chips;
        let vector = match first.acknowledge()? {
            CASCADE => second.first_vector + second.acknowledge()?,
            line => first.first_vector + line,
        };
        self.cascade();
        Some(vector)
    }

    pub fn write(&mut self, port: u16, value: u8) {
        match self.chip_at(port) {
            (chip, true) => chip.write_mask_port(value),
            (chip, false) => chip.command(value),
        }
        self.cascade();
    }

    pub fn read(&mut self, port: u16) -> u8 {
        let (chip, is_mask_port) = self.chip_at(port);
        let value = chip.read(is_mask_port);
        self.cascade();
        value
    }

    /// Also says whether the port is the controller's mask port.
    fn chip_at(&mut self, port: u16) -> (&mut Chip, bool) {
        let chip = usize::from(port >= port::SECOND_PIC_COMMAND);
        (&mut self.chips[chip], port & 1 != 0)
    }

    fn cascade(&mut self) {
        let [first, second] = &mut self.chips;
        first.requested &= !(1 << CASCADE);
        first.requested |= u8::from(second.due_line().is_some()) << CASCADE;
    }
}

#[derive(Clone, Default)]
struct Chip {
    /// The lines that their devices hold high.
    levels: u8,
    requested: u8,
    in_service: u8,
    mask: u8,
    first_vector: u8,
    /// The line with the highest priority. The others follow it in a ring.
    best_line: u8,
    /// Initialisation words 2, 3 and 4, while the mask port is waiting for them.
    wants_vector: bool,
    wants_wiring: bool,
    wants_mode: bool,
    ends_automatically: bool,
    rotates_automatically: bool,
    /// A line in service that is masked holds back no others.
    has_special_mask: bool,
    reads_in_service: bool,
    is_polled: bool,
}

impl Chip {
    /// The place in the ring of the best of these lines: 0 to 7, or 8 if there are none.
    fn rank(&self, lines: u8) -> u8 {
        lines.rotate_right(self.best_line.into()).trailing_zeros() as u8
    }

    fn line_ranked(&self, rank: u8) -> u8 {
        (self.best_line + rank) % LINES
    }

    fn rank_in_service(&self) -> u8 {
        let ignored = if self.has_special_mask { self.mask } else { 0 };
        self.rank(self.in_service & !ignored)
    }

    #[inline]
    fn due_line(&self) -> Option<u8> {
        let rank = self.rank(self.requested & !self.mask);
        (rank < LINES && rank < self.rank_in_service()).then(|| self.line_ranked(rank))
    }

    fn acknowledge(&mut self) -> Option<u8> {
        let line = self.due_line()?;
        self.requested &= !(1 << line);
        if !self.ends_automatically {
            self.in_service |= 1 << line;
        } else if self.rotates_automatically {
            self.put_last(line);
        }
        Some(line)
    }

    fn put_last(&mut self, line: u8) {
        self.best_line = (line + 1) % LINES;
    }

    fn command(&mut self, word: u8) {
        if word & INITIALISE != 0 {
            *self = Self {
                levels: self.levels,
                first_vector: self.first_vector,
                wants_vector: true,
                wants_wiring: word & SINGLE == 0,
                wants_mode: word & WANTS_WORD_4 != 0,
                ..Self::default()
            };
        } else if word & SELECT != 0 {
            self.select(word);
        } else if word & (END | NAMES_LINE) == 0 {
            self.rotates_automatically = word & ROTATE != 0;
        } else {
            self.end_or_rotate(word);
        }
    }

    fn select(&mut self, word: u8) {
        if word & SPECIAL_MASK_APPLIES != 0 {
            self.has_special_mask = word & SPECIAL_MASK != 0;
        }
        if word & STATUS_APPLIES != 0 {
            self.reads_in_service = word & STATUS_IN_SERVICE != 0;
        }
        self.is_polled = word & POLL != 0;
    }

    fn end_or_rotate(&mut self, word: u8) {
        let line = match self.rank_in_service() {
            _ if word & NAMES_LINE != 0 => word & LINE_BITS,
            LINES => return,
            rank => self.line_ranked(rank),
        };
        if word & END != 0 {
            self.in_service &= !(1 << line);
        }
        if word & ROTATE != 0 {
            self.put_last(line);
        }
    }

    fn write_mask_port(&mut self, value: u8) {
        if std::mem::take(&mut self.wants_vector) {
            self.first_vector = value & !LINE_BITS;
        } else if std::mem::take(&mut self.wants_wiring) {
            // The board is wired as it is, whatever this word says.
        } else if std::mem::take(&mut self.wants_mode) {
            self.ends_automatically = value & AUTOMATIC_END != 0;
        } else {
            self.mask = value;
        }
    }

    fn read(&mut self, is_mask_port: bool) -> u8 {
        if std::mem::take(&mut self.is_polled) {
            self.acknowledge().map_or(0, |line| POLL_FOUND | line)
        } else if is_mask_port {
            self.mask
        } else if self.reads_in_service {
            self.in_service
        } else {
            self.requested
        }
    }
}
