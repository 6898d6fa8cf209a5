//! What each short command of a register script does and prints.

use std::error::Error;
use std::io::{self, Write};

use super::Target;
use super::command::Command;
use crate::vga::{Frame, PLANES, Vga};

const BYTES_PER_LINE: usize = 16;

pub fn perform(
    command: &Command,
    pc: &mut impl Target,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    match command {
        Command::Mode(number) => pc.set_video_mode(*number)?,
        Command::Out { port, bytes } => bytes.iter().for_each(|&byte| pc.outb(*port, byte)),
        Command::OutWords { port, words } => words.iter().for_each(|&word| pc.outw(*port, word)),
        Command::In { port, mask } => writeln!(out, "in {port:X} = {:02X}", pc.inb(*port)? & mask)?,
        Command::InMany { port, count } => {
            let bytes = (0..*count)
                .map(|_| pc.inb(*port))
                .collect::<Result<Vec<_>, _>>()?;
            print_bytes(out, &bytes, |_| format!("ins {port:X}"))?;
        }
        Command::Poke { addresses, bytes } => addresses
            .clone()
            .zip(bytes)
            .for_each(|(address, &byte)| pc.poke(address, byte)),
        Command::Peek(addresses) => {
            let bytes: Vec<u8> = addresses.clone().map(|address| pc.peek(address)).collect();
            print_bytes(out, &bytes, |offset| {
                format!("peek {:X}", addresses.start as usize + offset)
            })?;
        }
        Command::Fill { addresses, byte } => addresses
            .clone()
            .for_each(|address| pc.poke(address, *byte)),
        Command::Copy { from, to } => {
            for (from, to) in from.clone().zip(to.clone()) {
                let byte = pc.peek(from);
                pc.poke(to, byte);
            }
        }
        Command::Noise { addresses, seed } => addresses
            .clone()
            .zip(noise(*seed))
            .for_each(|(address, byte)| pc.poke(address, byte)),
        Command::Retrace => pc.poll_for_retrace()?,
        Command::Planes => writeln!(
            out,
            "planes = {}",
            plane_checksums(pc.vga())
                .map(|crc| format!("{crc:08X}"))
                .join(" ")
        )?,
        Command::Frame => {
            pc.let_display_settle()?;
            let frame = pc.vga().frame();
            writeln!(
                out,
                "frame {}x{} = {:08X}",
                frame.width(),
                frame.height(),
                frame_checksum(frame)
            )?;
        }
    }
    Ok(())
}

fn print_bytes(
    out: &mut impl Write,
    bytes: &[u8],
    label: impl Fn(usize) -> String,
) -> io::Result<()> {
    for (line, bytes) in bytes.chunks(BYTES_PER_LINE).enumerate() {
        write!(out, "{} =", label(line * BYTES_PER_LINE))?;
        bytes
            .iter()
            .try_for_each(|byte| write!(out, " {byte:02X}"))?;
        writeln!(out)?;
    }
    Ok(())
}

/// The top bytes of a linear congruential generator.
fn noise(mut state: u32) -> impl Iterator<Item = u8> {
    std::iter::repeat_with(move || {
        state = state.wrapping_mul(0x0019_660D).wrapping_add(0x3C6E_F35F);
        state.to_be_bytes()[0]
    })
}

fn plane_checksums(vga: &Vga) -> [u32; PLANES] {
    let addresses = vga.memory().as_chunks::<PLANES>().0;
    std::array::from_fn(|plane| {
        crc32fast::hash(
            &addresses
                .iter()
                .map(|bytes| bytes[plane])
                .collect::<Vec<_>>(),
        )
    })
}

/// Of each pixel's 6-bit red, green and blue.
fn frame_checksum(frame: &Frame) -> u32 {
    let pixels =
        (0..frame.height()).flat_map(|y| (0..frame.width()).map(move |x| frame.colour(x, y).0));
    crc32fast::hash(pixels.collect::<Vec<_>>().as_flattened())
}
