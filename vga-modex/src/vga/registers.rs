//! What the four indexed units have in common, and their registers by name for debuggers.

use super::{Vga, attribute, crtc, graphics, port, sequencer};

/// A unit's registers behind its index port and its data port.
#[derive(Clone)]
pub(super) struct Indexed<const COUNT: usize> {
    pub index: u8,
    values: [u8; COUNT],
}

impl<const COUNT: usize> Indexed<COUNT> {
    pub fn new() -> Self {
        Self {
            index: 0,
            values: [0; COUNT],
        }
    }

    /// A register that does not exist reads as zero.
    #[inline]
    pub fn get(&self, index: u8) -> u8 {
        self.values.get(usize::from(index)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn set(&mut self, index: u8, value: u8) {
        if let Some(register) = self.values.get_mut(usize::from(index)) {
            *register = value;
        }
    }

    #[inline]
    pub fn has(&self, index: u8, bits: u8) -> bool {
        self.get(index) & bits != 0
    }

    pub fn selected(&self) -> u8 {
        self.get(self.index)
    }
}

impl<const COUNT: usize> std::fmt::Debug for Indexed<COUNT> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let values = self.values.map(|value| format!("{value:02X}"));
        write!(formatter, "[{}] at {:02X}", values.join(" "), self.index)
    }
}

/// One of the card's units that has indexed registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// See [`sequencer`].
    Sequencer,
    /// See [`graphics`].
    Graphics,
    /// See [`crtc`].
    Crtc,
    /// See [`attribute`].
    Attribute,
}

/// The manual's names for a register and its one-bit fields.
#[derive(Clone, Copy, Debug)]
pub struct RegisterInfo {
    /// The value to write to the unit's index port.
    pub index: u8,
    /// The name of the register's constant, such as `MAP_MASK`.
    pub name: &'static str,
    /// The mask and the name of each field that has a constant.
    pub fields: &'static [(u8, &'static str)],
    /// What the register is for, in the words of its constant's documentation.
    pub meaning: &'static str,
    /// The same for each of the [`fields`](Self::fields).
    pub field_meanings: &'static [&'static str],
}

impl Unit {
    /// Every unit, in the order of the manual.
    pub const ALL: [Self; 4] = [Self::Sequencer, Self::Graphics, Self::Crtc, Self::Attribute];

    /// The name of the unit's module, such as `crtc`.
    pub fn module_name(self) -> &'static str {
        match self {
            Self::Sequencer => "sequencer",
            Self::Graphics => "graphics",
            Self::Crtc => "crtc",
            Self::Attribute => "attribute",
        }
    }

    /// The port that selects one of the unit's registers, in a colour mode.
    pub fn index_port(self) -> u16 {
        match self {
            Self::Sequencer => port::SEQUENCER_INDEX,
            Self::Graphics => port::GRAPHICS_INDEX,
            Self::Crtc => port::CRTC_INDEX,
            Self::Attribute => port::ATTRIBUTE,
        }
    }

    /// The unit's named registers, in index order.
    pub fn registers(self) -> &'static [RegisterInfo] {
        match self {
            Self::Sequencer => sequencer::REGISTERS,
            Self::Graphics => graphics::REGISTERS,
            Self::Crtc => crtc::REGISTERS,
            Self::Attribute => attribute::REGISTERS,
        }
    }
}

impl Vga {
    /// A register's value, without the side effects of reading it through the ports.
    pub fn register(&self, unit: Unit, index: u8) -> u8 {
        match unit {
            Unit::Sequencer => self.sequencer.get(index),
            Unit::Graphics => self.graphics.get(index),
            Unit::Crtc => self.crtc.get(index),
            Unit::Attribute => self.attribute.registers.get(index),
        }
    }
}

/// Declares a unit's register indices and fields as constants, and lists them in `REGISTERS`.
macro_rules! registers {
    ($(
        $(#[doc = $doc:literal])* $name:ident = $index:literal
        $({ $($(#[doc = $field_doc:literal])* $field:ident = $mask:literal,)* })?;
    )*) => {
        $(
            $(#[doc = $doc])* pub const $name: u8 = $index;
            $($(
                #[doc = concat!("In [`", stringify!($name), "`]:")]
                $(#[doc = $field_doc])* pub const $field: u8 = $mask;
            )*)?
        )*

        pub(super) const REGISTERS: &[super::RegisterInfo] = &[$(super::RegisterInfo {
            index: $name,
            name: stringify!($name),
            fields: &[$($(($field, stringify!($field))),*)?],
            meaning: concat!($($doc),*).trim_ascii_start(),
            field_meanings: &[$($(concat!($($field_doc),*).trim_ascii_start()),*)?],
        }),*];
    };
}
pub(super) use registers;
