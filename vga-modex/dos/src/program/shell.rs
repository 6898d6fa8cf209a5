//! As much of `COMMAND.COM` as a game needs for `system("CLS")`, or to start its next part.

use vga_modex::Machine;
use vga_modex::pc::Registers;

use crate::kernel::calls::STANDARD_OUTPUT;
use crate::kernel::{Dos, Error};

const VIDEO: u8 = 0x10;
const GET_VIDEO_MODE: u16 = 0x0F00;

/// A program's name and its arguments.
type Command = (Vec<u8>, Vec<u8>);

/// Whether a name is the shell's, and no file on the drive has it.
pub fn is_named(dos: &Dos, name: &[u8]) -> bool {
    let last_part = name.rsplit(|byte| b"\\/:".contains(byte)).next();
    last_part.is_some_and(|it| it.eq_ignore_ascii_case(b"COMMAND.COM"))
        && dos.describe(name).is_err()
}

/// Carries out `/C` and a command, or gives the program that is to do so.
pub fn run(pc: &mut Machine, dos: &Dos, tail: &[u8]) -> Result<Option<Command>, Error> {
    let [b'/', b'C' | b'c', line @ ..] = tail.trim_ascii() else {
        pc.name_unsupported("the prompt of COMMAND.COM");
        return Ok(None);
    };
    let line = line.trim_ascii_start();
    let length = line
        .iter()
        .take_while(|byte| !b" \t/<>|".contains(byte))
        .count();
    let (word, arguments) = (line[..length].to_ascii_uppercase(), &line[length..]);
    let candidates = [&b".COM"[..], b".EXE", b""].map(|extension| [&word, extension].concat());
    let is_program = |name: &Vec<u8>| {
        (name.ends_with(b".COM") || name.ends_with(b".EXE")) && dos.describe(name).is_ok()
    };
    match (&word[..], candidates.into_iter().find(is_program)) {
        _ if line.iter().any(|byte| b"<>|".contains(byte)) => name_command(pc, line),
        (b"", _) => {}
        (b"CLS", _) => {
            let mut registers = Registers {
                ax: GET_VIDEO_MODE,
                ..Registers::default()
            };
            pc.call_bios(VIDEO, &mut registers, &mut [])?;
            registers.ax &= 0x7F;
            pc.call_bios(VIDEO, &mut registers, &mut [])?;
        }
        (b"ECHO", _) => dos.write(
            pc,
            STANDARD_OUTPUT,
            &[arguments.trim_ascii_start(), b"\r\n"].concat(),
        )?,
        (b"REN" | b"RENAME" | b"DEL" | b"ERASE" | b"CD" | b"CHDIR", _) => {
            if change_files(dos, &word, arguments).is_none() {
                name_command(pc, line);
            }
        }
        (_, Some(name)) => return Ok(Some((name, arguments.to_vec()))),
        _ => name_command(pc, line),
    }
    Ok(None)
}

/// Gives `None` for a form that it does not know. As in DOS, the caller hears of no failure.
fn change_files(dos: &Dos, command: &[u8], arguments: &[u8]) -> Option<()> {
    let names = arguments.split(u8::is_ascii_whitespace);
    let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
    let beside = |name: &[u8], other: &[u8]| {
        let folder = name.iter().rposition(|byte| b"\\:".contains(byte));
        [&name[..folder.map_or(0, |end| end + 1)], other].concat()
    };
    let has_wildcard = arguments.iter().any(|byte| b"*?".contains(byte));
    let _ = match (command, &names[..]) {
        (b"REN" | b"RENAME", [old, new]) if !has_wildcard => dos.rename(old, &beside(old, new)),
        (b"DEL" | b"ERASE", [pattern]) => {
            (dos.file_names(pattern).iter()).try_for_each(|it| dos.delete(&beside(pattern, it)))
        }
        (b"CD" | b"CHDIR", [folder]) => dos.change_folder(folder),
        _ => return None,
    };
    Some(())
}

fn name_command(pc: &mut Machine, line: &[u8]) {
    pc.name_unsupported(&format!("the command \"{}\"", line.escape_ascii()));
}
