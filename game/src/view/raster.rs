//! Changing the DAC while the beam is in the picture: the waterline, and copper bars.
//!
//! The program is busy with the hidden page by then, and a VGA cannot interrupt at a scan line.
//! So the card's retrace interrupt starts a [`BeamClock`], and the real-time clock interrupts
//! 8,192 times a second, every fourth line or so. If a change falls due before its next tick,
//! its handler waits for that line and writes it.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use vga_modex::pc::{Handler, port, vector};
use vga_modex::vga::port::CRTC_INDEX;
use vga_modex::vga::{Rgb, Unit, crtc};
use vga_modex::{Closed, Machine};

use super::beam_clock::BeamClock;
use super::palette::{ColourTable, FULL_BRIGHTNESS, Palette, dimmed};

/// The beam draws each row of pixels twice.
pub const LINES_PER_ROW: i32 = 2;
/// A little more than from one tick of the real-time clock to the next.
const LOOK_AHEAD_LINES: i32 = 5;

// The real-time clock's registers, and what goes in them.
const CLOCK_RATES: u8 = 0x0A;
const CLOCK_CONTROL: u8 = 0x0B;
const CLOCK_FLAGS: u8 = 0x0C;
const RATE_8192_HZ: u8 = 0x23;
const HOURS_24: u8 = 0x02;
const PERIODIC_INTERRUPT: u8 = 0x40;
/// Their bits in the second interrupt controller's mask.
const IRQ_8_AND_9: u8 = 0b11;

/// Rows of the window that are under water from edge to edge.
#[derive(Clone)]
pub struct Band {
    pub rows: Range<i32>,
    /// Which of the water's colours each colour becomes. Each of those stays itself.
    pub table: ColourTable,
}

impl Band {
    /// A 386 takes ten rows to rewrite the whole DAC.
    pub const CHANGING_ROWS: i32 = 12;

    /// The rows in which all of the DAC has changed. The others must be recoloured in memory,
    /// after which they look the same however far it has got.
    pub fn settled_rows(&self) -> Range<i32> {
        self.rows.start + Self::CHANGING_ROWS..self.rows.end - Self::CHANGING_ROWS
    }
}

/// One colour of the palette, with what it is on each row of the window.
#[derive(Clone)]
pub struct Copper {
    pub colour: u8,
    pub rows: Vec<Rgb>,
}

/// What is to happen to the DAC on the way down a picture.
#[derive(Clone, Default)]
pub struct Plan {
    pub band: Option<Band>,
    pub copper: Option<Copper>,
}

#[derive(Clone, Copy)]
enum Change {
    IntoWater,
    OutOfWater,
    Colour(u8, Rgb),
    Restore(u8),
}

impl Plan {
    /// By row. The last leaves the DAC as it was, so that it is always so during the retrace.
    fn changes(&self) -> Vec<(i32, Change)> {
        let mut changes = Vec::new();
        if let Some(band) = &self.band {
            changes.push((band.rows.start, Change::IntoWater));
            changes.push((band.settled_rows().end, Change::OutOfWater));
        }
        if let Some(Copper { colour, rows }) = &self.copper {
            let mut above = None;
            for (row, &rgb) in (0..).zip(rows) {
                let is_dry = !self.band.iter().any(|band| band.rows.contains(&row));
                if is_dry && above != Some(rgb) {
                    changes.push((row, Change::Colour(*colour, rgb)));
                }
                above = is_dry.then_some(rgb);
            }
            changes.push((rows.len() as i32, Change::Restore(*colour)));
        }
        changes.sort_by_key(|&(row, _)| row);
        changes
    }
}

/// What the main program shares with the handlers.
struct Shared {
    palette: Palette,
    brightness: u16,
    plan: Plan,
    changes: Vec<(i32, Change)>,
    /// How many of those this picture has had.
    done: usize,
    clock: BeamClock,
}

impl Shared {
    fn begin_picture(&mut self, pc: &mut Machine) -> Result<(), Closed> {
        self.done = 0;
        self.clock.start(pc)
    }

    fn make_due_changes(&mut self, pc: &mut Machine) -> Result<(), Closed> {
        if self.done == self.changes.len() {
            return Ok(());
        }
        let horizon = self.clock.line(pc)? + LOOK_AHEAD_LINES;
        while let Some(&(row, change)) = self.changes.get(self.done)
            && row * LINES_PER_ROW <= horizon
        {
            self.clock.wait_for(pc, row * LINES_PER_ROW)?;
            self.write(pc, change);
            self.done += 1;
        }
        Ok(())
    }

    fn write(&self, pc: &mut Machine, change: Change) {
        let colour = |index: u8| self.palette.0[usize::from(index)];
        match (change, &self.plan.band) {
            (Change::IntoWater, Some(band)) => pc.set_dacs(0, &band.table.map(colour)),
            (Change::IntoWater | Change::OutOfWater, _) => pc.set_dacs(0, &self.palette.0),
            (Change::Colour(index, rgb), _) => pc.set_dacs(index, &[dimmed(rgb, self.brightness)]),
            (Change::Restore(index), _) => pc.set_dacs(index, &[colour(index)]),
        }
    }
}

/// The DAC, and the interrupt handlers that change it.
pub struct Raster(Rc<RefCell<Shared>>);

impl Raster {
    /// Hooks both interrupts. Neither comes until there is a [`Plan`] to follow.
    pub fn install(pc: &mut Machine) -> Self {
        let shared = Rc::new(RefCell::new(Shared {
            palette: Palette(*pc.vga().palette()),
            brightness: FULL_BRIGHTNESS,
            plan: Plan::default(),
            changes: Vec::new(),
            done: 0,
            clock: BeamClock::default(),
        }));
        // A handler that finds the window closed leaves it to the main program to notice.
        let for_retrace = Rc::clone(&shared);
        let on_retrace = Handler::new(move |pc| {
            _ = for_retrace.borrow_mut().begin_picture(pc);
            arm_retrace_interrupt(pc, true);
            pc.end_of_interrupt();
        });
        let for_tick = Rc::clone(&shared);
        let on_tick = Handler::new(move |pc| {
            // The clock does not interrupt again until its flags have been read.
            pc.outb(port::CLOCK_INDEX, CLOCK_FLAGS);
            _ = (pc.inb(port::CLOCK_DATA)).and_then(|_| for_tick.borrow_mut().make_due_changes(pc));
            pc.outb(port::SECOND_PIC_COMMAND, port::END_OF_INTERRUPT);
            pc.end_of_interrupt();
        });
        pc.set_vector(vector::RETRACE, on_retrace);
        pc.set_vector(vector::REAL_TIME_CLOCK, on_tick);
        Self(shared)
    }

    /// The colours at the top of the picture.
    pub fn palette(&self) -> Palette {
        self.0.borrow().palette.clone()
    }

    /// Writes the colours that differ. Copper bars are dimmed to `brightness`.
    pub fn set_palette(&self, pc: &mut Machine, palette: &Palette, brightness: u16) {
        let old = std::mem::replace(&mut self.0.borrow_mut().palette, palette.clone());
        self.0.borrow_mut().brightness = brightness;
        for ((index, &new), old) in (0..=u8::MAX).zip(&palette.0).zip(old.0) {
            if new != old {
                pc.set_dacs(index, &[new]);
            }
        }
    }

    /// What it is following.
    pub fn plan(&self) -> Plan {
        self.0.borrow().plan.clone()
    }

    /// Whether the DAC changes on the way down.
    pub fn is_active(&self) -> bool {
        !self.0.borrow().changes.is_empty()
    }

    /// Follows `plan` in every picture from the next on. Call it as a retrace begins.
    pub fn follow(&self, pc: &mut Machine, plan: Plan) -> Result<(), Closed> {
        let (was_active, changes) = (self.is_active(), plan.changes());
        {
            let mut shared = self.0.borrow_mut();
            (shared.plan, shared.changes, shared.done) = (plan, changes, 0);
        }
        if self.is_active() == was_active {
            return Ok(());
        }
        let were_enabled = pc.set_interrupts_enabled(false);
        let started = self.0.borrow_mut().begin_picture(pc);
        let switched = switch_interrupts(pc, !was_active);
        pc.set_interrupts_enabled(were_enabled);
        started.and(switched)
    }
}

fn switch_interrupts(pc: &mut Machine, is_on: bool) -> Result<(), Closed> {
    let periodic = if is_on { PERIODIC_INTERRUPT } else { 0 };
    for (register, value) in [
        (CLOCK_RATES, RATE_8192_HZ),
        (CLOCK_CONTROL, HOURS_24 | periodic),
    ] {
        pc.outb(port::CLOCK_INDEX, register);
        pc.outb(port::CLOCK_DATA, value);
    }
    arm_retrace_interrupt(pc, is_on);
    let mask = pc.inb(port::SECOND_PIC_MASK)?;
    pc.outb(port::SECOND_PIC_MASK, mask & !IRQ_8_AND_9);
    Ok(())
}

/// Clears the card's interrupt, and asks for another if `again`.
fn arm_retrace_interrupt(pc: &mut Machine, again: bool) {
    let register = crtc::VERTICAL_RETRACE_END;
    let cleared = pc.vga().register(Unit::Crtc, register) & !crtc::ARM_INTERRUPT;
    pc.set_register(CRTC_INDEX, register, cleared);
    if again {
        let armed = cleared & !crtc::NO_INTERRUPT | crtc::ARM_INTERRUPT;
        pc.set_register(CRTC_INDEX, register, armed);
    }
}
