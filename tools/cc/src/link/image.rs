//! What is in memory when the program starts.

use super::{Program, What, linear};
use crate::assembly::Address;
use crate::tree::AddressPart;
use crate::types::Reach;

/// Zeros are worth a new run only when there are this many.
const LEAST_GAP: usize = 64;

/// Bytes by their linear addresses.
#[derive(Default)]
pub struct Image(Vec<(u32, Vec<u8>)>);

/// The bits of a pointer to `bytes` past an address.
pub fn pointer(address: Address, bytes: u32, reach: Reach) -> u32 {
    let (segment, offset) = (
        u32::from(address.segment),
        address.offset.wrapping_add(bytes),
    );
    match reach {
        Reach::Flat => linear(address).wrapping_add(bytes),
        Reach::Huge if offset > 0xFFFF => {
            let linear = linear(address).wrapping_add(bytes);
            linear >> 4 << 16 | linear & 0xF
        }
        Reach::Far | Reach::Huge => segment << 16 | offset & 0xFFFF,
        _ => offset & 0xFFFF,
    }
}

impl Image {
    /// The program's variables and literals.
    pub fn of(program: &Program) -> Self {
        let mut image = Self::default();
        for item in &program.items {
            let (origin, data) = match item.what {
                What::Data(origin, data) => (origin, data),
                What::Variable(variable) => {
                    image.add(item.address, variable.initial.to_vec());
                    continue;
                }
                _ => continue,
            };
            let mut bytes = data.bytes.clone();
            for relocation in &data.relocations {
                let target = program.bindings[&(origin.unit, relocation.symbol)];
                let target = program.items[target].address;
                let (value, size) = match relocation.part {
                    AddressPart::Segment if program.dialect.is_flat() => (linear(target) >> 4, 2),
                    AddressPart::Segment => (target.segment.into(), 2),
                    AddressPart::Pointer(reach) => (
                        pointer(target, relocation.addend as u32, reach),
                        if reach == Reach::Near { 2 } else { 4 },
                    ),
                };
                let start = relocation.at as usize;
                bytes.resize(bytes.len().max(start + size), 0);
                bytes[start..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
            }
            image.add(item.address, bytes);
        }
        image
    }

    pub fn add(&mut self, address: Address, bytes: Vec<u8>) {
        self.0.push((linear(address), bytes));
    }

    /// Each stretch that is not all zeros, with its address.
    pub fn runs(mut self) -> Vec<(u32, Vec<u8>)> {
        self.0.sort_by_key(|&(address, _)| address);
        let mut runs: Vec<(u32, Vec<u8>)> = Vec::new();
        for (start, bytes) in self.0 {
            for (address, byte) in (start..).zip(bytes).filter(|&(_, byte)| byte != 0) {
                match runs.last_mut() {
                    Some((first, run))
                        if (address.wrapping_sub(*first) as usize) < run.len() + LEAST_GAP =>
                    {
                        let index = (address - *first) as usize;
                        run.resize(run.len().max(index + 1), 0);
                        run[index] = byte;
                    }
                    _ => runs.push((address, vec![byte])),
                }
            }
        }
        runs
    }
}
