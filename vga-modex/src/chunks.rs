//! The chunks of IFF and RIFF files: a name, a length, and contents padded to an even length.

/// The contents of the first chunk of that name. A last one that is cut short gives what there is.
pub(crate) fn find<'a>(
    mut chunks: &'a [u8],
    wanted: &[u8; 4],
    length_of: fn([u8; 4]) -> u32,
) -> Option<&'a [u8]> {
    loop {
        let (name, rest) = chunks.split_first_chunk()?;
        let (&length, rest) = rest.split_first_chunk()?;
        let length = (length_of(length) as usize).min(rest.len());
        if name == wanted {
            return Some(&rest[..length]);
        }
        chunks = rest.get(length.next_multiple_of(2)..)?;
    }
}
