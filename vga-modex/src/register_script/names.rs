//! The names that a script may use, which are those of the crate's own constants.

use crate::pc::{self, vector};
use crate::vga::{self, RegisterInfo, Unit, attribute, graphics, sequencer};

macro_rules! constants {
    ($($module:literal, $path:path => $($name:ident)*;)*) => {
        &[$($(($module, stringify!($name), { use $path as module; module::$name as i64 }),)*)*]
    };
}

/// All that is neither a register nor a field of one: its module, its name and its value.
const CONSTANTS: &[(&str, &str, i64)] = constants! {
    "port", vga::port => ATTRIBUTE ATTRIBUTE_READ MISC_OUTPUT_WRITE MISC_OUTPUT_READ INPUT_STATUS_0
        INPUT_STATUS_1 SEQUENCER_INDEX SEQUENCER_DATA GRAPHICS_INDEX GRAPHICS_DATA CRTC_INDEX
        CRTC_DATA PEL_MASK DAC_READ_INDEX DAC_WRITE_INDEX DAC_DATA DISPLAY_IDLE VERTICAL_RETRACE
        COLOUR_PORTS RAM_ENABLE CLOCK_28_MHZ SYNC_FOR_480_LINES INTERRUPT_PENDING;
    "port", pc::port => PIC_COMMAND PIC_MASK PIT_CHANNEL_0 PIT_CHANNEL_2 PIT_CONTROL KEYBOARD_DATA
        KEYBOARD_STATUS SYSTEM_CONTROL END_OF_INTERRUPT TIMER_SQUARE_WAVE SPEAKER_SQUARE_WAVE
        SPEAKER_GATE SPEAKER_DATA;
    "vector", vector => TIMER KEYBOARD RETRACE USER_TIMER;
    "sequencer", sequencer => ALL_PLANES;
    "graphics", graphics => AND OR XOR WRITE_LATCHES WRITE_COLOUR WRITE_STENCIL;
    "attribute", attribute => DISPLAY_ON;
};

fn registers() -> impl Iterator<Item = (Unit, &'static RegisterInfo)> {
    (Unit::ALL.into_iter()).flat_map(|unit| unit.registers().iter().map(move |it| (unit, it)))
}

fn everything() -> impl Iterator<Item = (&'static str, &'static str, i64)> {
    let of_units = registers().flat_map(|(unit, register)| {
        let names = [(register.index, register.name)].into_iter();
        (names.chain(register.fields.iter().copied()))
            .map(move |(value, name)| (unit.module_name(), name, i64::from(value)))
    });
    let video = ("vga", "VIDEO", i64::from(vga::ADDRESSES.start));
    of_units.chain(CONSTANTS.iter().copied()).chain([video])
}

fn is_named(written: &str, module: &str, name: &str) -> bool {
    written == name || written.split_once("::") == Some((module, name))
}

/// What a name such as `DAC_DATA` or `crtc::BYTE_MODE` stands for in a script.
///
/// # Errors
/// The cause, if nothing has that name or two things do.
pub fn constant(written: &str) -> Result<i64, String> {
    let mut found = everything().filter(|(module, name, _)| is_named(written, module, name));
    match (found.next(), found.next()) {
        (Some((.., value)), None) => Ok(value),
        (Some((one, ..)), Some((other, ..))) => Err(format!(
            "`{written}` may be `{one}::{written}` or `{other}::{written}`; say which"
        )),
        _ => {
            let bare = written.rsplit("::").next().unwrap_or(written);
            let meant = bare.to_ascii_uppercase().replace("COLOR", "COLOUR");
            Err(match everything().find(|(_, name, _)| *name == meant) {
                Some((module, name, _)) => {
                    format!("nothing is named `{written}`; there is `{module}::{name}`")
                }
                None => format!("nothing is named `{written}`; a variable needs a `let` first"),
            })
        }
    }
}

/// The register that a name such as `sequencer::MAP_MASK` stands for in a script.
///
/// # Errors
/// The cause, if it is not the name of one register.
pub fn register(written: &str) -> Result<(Unit, &'static RegisterInfo), String> {
    constant(written)?;
    registers()
        .find(|(unit, register)| is_named(written, unit.module_name(), register.name))
        .ok_or_else(|| match register_with_field(written) {
            Some(name) => format!(
                "`{written}` is not an indexed register, but a field of `{name}`; set all of that"
            ),
            None => format!("`{written}` is not an indexed register, such as `crtc::OFFSET`"),
        })
}

fn register_with_field(written: &str) -> Option<String> {
    registers().find_map(|(unit, register)| {
        let (module, mut fields) = (unit.module_name(), register.fields.iter());
        (fields.any(|(_, field)| is_named(written, module, field)))
            .then(|| format!("{module}::{}", register.name))
    })
}
