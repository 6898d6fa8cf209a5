//! Ways of making a pointer to the PC's memory that a macro cannot follow.

use std::ops::Range;

use super::Edits;

/// The BIOS variables, by physical address and as a far pointer into segment 40h. No memory can be
/// put at the first, and a program's own code may be at the second.
const BIOS_LITERALS: [Range<usize>; 2] = [0x400..0x500, 0x0040_0000..0x0040_0100];

pub fn mend(edits: &mut Edits) {
    for index in edits.tokens.program() {
        move_bios_literal(index, edits);
        assign_to_part(index, edits);
    }
}

/// `(long far *)0x0040006CL`.
fn move_bios_literal(index: usize, edits: &mut Edits) -> Option<()> {
    let tokens = edits.tokens;
    let digits = tokens
        .at(index)
        .strip_prefix("0x")
        .or(tokens.at(index).strip_prefix("0X"))?;
    let value = usize::from_str_radix(digits.trim_end_matches(['l', 'L', 'u', 'U']), 16).ok()?;
    let offset = value
        - BIOS_LITERALS
            .iter()
            .find(|range| range.contains(&value))?
            .start;
    let cast_end = (1..).find(|&back| tokens.before(index, back) != "(")?;
    if tokens.before(index, cast_end) == ")" && tokens.before(index, cast_end + 1) == "*" {
        let address = vga_modex_c::host_address(BIOS_LITERALS[0].start + offset);
        edits.replace(index, format!("{address:#x}L"));
    }
    Some(())
}

/// `FP_SEG(p) = 0xA000`, which dos.h has made `vga_modex_segment((const void *)(p)) = 0xA000`.
fn assign_to_part(index: usize, edits: &mut Edits) -> Option<()> {
    let tokens = edits.tokens;
    let part @ ("segment" | "offset") = tokens.at(index).strip_prefix("vga_modex_")? else {
        return None;
    };
    let call_end = tokens.end(index + 1);
    if tokens.at(call_end + 1) == "=" {
        let value_end = tokens.find(call_end + 2, &[";", ",", ")"])?;
        edits.replace(index, format!("vga_modex_set_{part}"));
        edits.insert_before(tokens.end(index + 2) + 1, "&");
        edits.replace(call_end, "");
        edits.replace(call_end + 1, ",");
        edits.insert_before(value_end, ")");
    }
    Some(())
}
