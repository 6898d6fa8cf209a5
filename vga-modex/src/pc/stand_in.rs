//! Letting time pass behind `&Machine`.
//!
//! `while pc.bios_ticks() < t {}` only borrows the machine, yet handlers and the host need
//! `&mut Machine`, and the program may still hold a `&Vga` that it got earlier. So when such a loop
//! [owes time](super::meter), the machine is left as it is and a copy, its *stand-in*, runs on in
//! a `RefCell`. Questions go to the stand-in, and the next call with `&mut self` moves it into the
//! machine's place. A program that waits never has one.

use std::cell::{Cell, OnceCell, RefCell};

use super::meter::QUESTION_TURNS;
use super::probe::Probe;
use super::{Machine, Mouse, Speed};
use crate::sound::Sound;
use crate::vga::Vga;

/// Less is left for the next call with `&mut self` to pay, which needs no copy.
const WORTH_A_STAND_IN_NS: u64 = 2_000_000;
/// A copy of the card is large. After this many, each must last twice as long as the one before.
const PROMPT_CARD_COPIES: usize = 32;

pub(super) struct StandIn {
    pc: RefCell<Machine>,
    cards: Copies<(Vga, Probe)>,
    /// The [`Machine::changes`] and the time of the latest copy of the card.
    card_copied: Cell<(u64, u64)>,
    mice: Copies<Mouse>,
    sounds: Copies<Sound>,
}

impl StandIn {
    fn new(pc: &Machine) -> Box<Self> {
        Box::new(Self {
            pc: RefCell::new(pc.hand_over()),
            cards: Copies::new(),
            card_copied: Cell::default(),
            mice: Copies::new(),
            sounds: Copies::new(),
        })
    }

    /// The beam's state is always the present one, even where the copy has to be an older one.
    pub fn card_and_probe(&self) -> (&Vga, &Probe) {
        let pc = self.pc.borrow();
        let (changes, copied_ns) = self.card_copied.get();
        let lifetime_ns = (self.cards.count.get().checked_sub(PROMPT_CARD_COPIES))
            .map_or(0, |late| WORTH_A_STAND_IN_NS << late.min(40));
        let will_do = changes == pc.changes() || pc.devices.now_ns - copied_ns < lifetime_ns;
        let copy = self.cards.latest().filter(|_| will_do).unwrap_or_else(|| {
            self.card_copied.set((pc.changes(), pc.devices.now_ns));
            self.cards.push((pc.devices.vga.clone(), pc.probe.clone()))
        });
        copy.0.follow_beam_of(&pc.devices.vga);
        (&copy.0, &copy.1)
    }

    pub fn speed(&self) -> Speed {
        self.pc.borrow().speed()
    }

    pub fn mouse(&self) -> &Mouse {
        let mouse = &self.pc.borrow().devices.mouse;
        let latest = self.mice.latest().filter(|&copy| copy == mouse);
        latest.unwrap_or_else(|| self.mice.push(mouse.clone()))
    }

    pub fn sound(&self) -> &Sound {
        let sound = &*self.pc.borrow().devices.sound;
        let latest = self.sounds.latest().filter(|copy| copy.answers_like(sound));
        latest.unwrap_or_else(|| self.sounds.push(sound.without_output()))
    }
}

/// A list that grows behind `&self`, so that references to its items stay good.
struct Copies<T> {
    /// Block n has room for 2ⁿ items.
    blocks: [OnceCell<Box<[OnceCell<T>]>>; usize::BITS as usize],
    count: Cell<usize>,
}

impl<T> Copies<T> {
    fn new() -> Self {
        Self {
            blocks: std::array::from_fn(|_| OnceCell::new()),
            count: Cell::new(0),
        }
    }

    /// The place of an item, counted from 1.
    fn place(&self, number: usize) -> &OnceCell<T> {
        let block = number.ilog2() as usize;
        let empty = || (0..1 << block).map(|_| OnceCell::new()).collect();
        &self.blocks[block].get_or_init(empty)[number - (1 << block)]
    }

    fn latest(&self) -> Option<&T> {
        self.place(self.count.get().max(1)).get()
    }

    fn push(&self, item: T) -> &T {
        self.count.update(|count| count + 1);
        self.place(self.count.get()).get_or_init(|| item)
    }
}

impl Machine {
    /// For a library on top of the machine: counts one small call, so that a loop of them sees time
    /// pass. Handlers and the host may run.
    #[inline]
    #[track_caller]
    pub fn count_call(&self) {
        self.count(1);
    }

    /// The body of every public method with `&self` that returns a value.
    #[inline]
    pub(super) fn ask<R>(&self, question: impl FnOnce(&Self) -> R) -> R {
        match self.count(QUESTION_TURNS) {
            None => question(self),
            Some(stand_in) => question(&stand_in.pc.borrow()),
        }
    }

    /// Counts a call with `&self`, and gives the stand-in if that is where the answer is.
    #[inline]
    #[track_caller]
    pub(super) fn count(&self, turns: usize) -> Option<&StandIn> {
        if self.meter.charge(turns) {
            self.count_without_credit(turns)
        } else {
            None
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn count_without_credit(&self, turns: usize) -> Option<&StandIn> {
        if let Some(stand_in) = self.stand_in.get() {
            stand_in.pc.borrow_mut().begin_work(turns);
            return Some(stand_in);
        }
        self.probe.note_caller(std::panic::Location::caller());
        if self.meter.credit() >= 0 {
            return None;
        }
        self.review();
        if self.meter.owed_ns() < WORTH_A_STAND_IN_NS {
            return None;
        }
        let stand_in = self.stand_in.get_or_init(|| StandIn::new(self));
        // From here on every call takes the slow path, and finds the stand-in.
        self.meter.use_up_credit();
        stand_in.pc.borrow_mut().pay();
        Some(stand_in)
    }

    pub(super) fn take_over_from_stand_in(&mut self) {
        if let Some(stand_in) = self.stand_in.take() {
            // Dropping the old machine must not close the host that the two share.
            self.link = Default::default();
            *self = stand_in.pc.into_inner();
        }
    }

    /// Grows whenever the card may have changed without a call from the program.
    fn changes(&self) -> u64 {
        self.devices.vga.retrace_count() + self.vectors.served
    }
}
