//! Linking a program's files of assembly to one another and to its C.

use std::collections::{BTreeMap, BTreeSet};

use super::image::{Address, Chunk, Image, Linker, Mention, Target};
use super::object::{Base, Combining, DATA_GROUP, Object, Public, Purpose, Span, c_name, distance};
use super::translate::{self, Translation};
use crate::diagnostic::{Position, Result};

/// Memory that the layout must find.
#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub place: Place,
    pub size: u32,
    pub alignment: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In DGROUP.
    NearData,
    /// In the segment of C's near functions.
    NearCode,
    /// At offset 0 of a segment of its own.
    Far,
}

/// Something that assembly defines for C.
#[derive(Clone, Debug)]
pub struct Export {
    pub piece: usize,
    pub offset: u32,
    pub is_code: bool,
    /// Whether the name lacks the underscore or the C++ signature that a compiler would have added.
    pub is_bare: bool,
    /// Whether a procedure returns far.
    pub is_far: Option<bool>,
    /// Its function's name in the generated C.
    pub native: String,
    pub at: Position,
}

/// Where a section went.
#[derive(Clone, Copy)]
enum Home {
    Piece { piece: usize, start: u32 },
    At(u16),
}

#[derive(Default)]
pub struct Modules {
    pub pieces: Vec<Piece>,
    objects: Vec<Object>,
    /// By object, then by section.
    homes: Vec<Vec<Home>>,
    /// The generated C's names for code, by piece and offset.
    natives: BTreeMap<(usize, u32), String>,
}

impl Modules {
    pub fn new(objects: Vec<Object>) -> Result<Self> {
        let mut modules = Self::default();
        for object in &objects {
            let homes = (0..object.sections.len())
                .map(|index| modules.place(object, index))
                .collect::<Result<_>>()?;
            modules.homes.push(homes);
        }
        modules.objects = objects;
        modules.check_publics()?;
        modules.name_code();
        Ok(modules)
    }

    fn place(&mut self, object: &Object, index: usize) -> Result<Home> {
        let section = &object.sections[index];
        let (name, is_shared) = match (section.combining, section.group) {
            (Combining::At(paragraph), _) => return Ok(Home::At(paragraph)),
            (_, Some(group)) if group != DATA_GROUP => (&object.groups[group], true),
            (combining, _) => (&section.name, combining != Combining::Private),
        };
        let place = match name.as_str() {
            _ if section.group == Some(DATA_GROUP) || object.dialect.is_flat() => Place::NearData,
            "_TEXT" if !object.dialect.model.has_far_code() => Place::NearCode,
            _ => Place::Far,
        };
        // No segment's own name has a space, so nothing joins a private one.
        let name = if is_shared {
            name.clone()
        } else {
            format!("{name} of {}", section.at.file)
        };
        let known = self
            .pieces
            .iter()
            .position(|piece| is_shared && piece.name == name && piece.place == place);
        if known.is_none() {
            self.pieces.push(Piece {
                name,
                place,
                size: 0,
                alignment: 1,
            });
        }
        let index = known.unwrap_or(self.pieces.len() - 1);
        let piece = &mut self.pieces[index];
        let start = if section.combining == Combining::Common {
            0
        } else {
            piece.size.next_multiple_of(section.alignment)
        };
        piece.size = piece.size.max(start + section.contents.bytes.len() as u32);
        piece.alignment = piece.alignment.max(section.alignment);
        let limit = if object.dialect.is_flat() {
            64 << 20
        } else {
            1 << 16
        };
        if piece.size > limit {
            return Err(section.at.error(format!(
                "the segment {} is larger than {} KiB",
                piece.name,
                limit >> 10
            )));
        }
        Ok(Home::Piece {
            piece: index,
            start,
        })
    }

    fn publics(&self) -> impl Iterator<Item = (&Public, Option<Home>)> {
        let objects = self.objects.iter().zip(&self.homes);
        objects.flat_map(|(object, homes)| {
            object
                .publics
                .iter()
                .map(|public| (public, public.section.map(|index| homes[index])))
        })
    }

    fn check_publics(&self) -> Result<()> {
        let mut seen = BTreeMap::new();
        for (public, home) in self.publics() {
            if let Some(Home::Piece { piece, start }) = home
                && let Some((place, at)) =
                    seen.insert(&public.name, ((piece, start + public.offset), public.at))
                && place != (piece, start + public.offset)
            {
                return Err(public
                    .at
                    .error(format!("`{}` is also public at {at}", public.name)));
            }
        }
        Ok(())
    }

    fn name_code(&mut self) {
        let mut names = Vec::new();
        for (object, homes) in self.objects.iter().zip(&self.homes) {
            let procedures = object
                .sections
                .iter()
                .zip(homes)
                .flat_map(|(section, home)| {
                    section
                        .procedures
                        .iter()
                        .map(move |(range, name)| (*home, range.start, name))
                });
            let publics = object
                .publics
                .iter()
                .filter_map(|public| Some((homes[public.section?], public.offset, &public.name)));
            names.extend(procedures.chain(publics));
        }
        let mut taken = BTreeSet::new();
        for (home, offset, name) in names {
            if let Home::Piece { piece, start } = home {
                self.natives
                    .entry((piece, start + offset))
                    .or_insert_with(|| {
                        let mut native = c_name(name)
                            .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
                            + "_asm";
                        if !taken.insert(native.clone())
                            || native.starts_with(|c: char| c.is_ascii_digit())
                        {
                            native = format!("_{native}_{piece}_{}", start + offset);
                        }
                        native
                    });
            }
        }
    }

    /// What assembly defines under a name of C's.
    pub fn export(&self, c_name: &str) -> Option<Export> {
        let matches = self
            .publics()
            .filter_map(|(public, home)| Some((distance(&public.name, c_name)?, public, home?)));
        let (_, public, Home::Piece { piece, start }) =
            matches.min_by_key(|&(distance, ..)| distance)?
        else {
            return None;
        };
        let offset = start + public.offset;
        let native = self.natives[&(piece, offset)].clone();
        Some(Export {
            piece,
            offset,
            is_code: public.is_code,
            is_bare: public.name.eq_ignore_ascii_case(c_name),
            is_far: public.is_far,
            native,
            at: public.at,
        })
    }

    fn public(&self, link_name: &str) -> Option<(&Public, Option<Home>)> {
        self.publics()
            .filter(|(public, _)| public.name.eq_ignore_ascii_case(link_name))
            .min_by_key(|(public, _)| public.name != link_name)
    }

    /// What assembly needs from C or the library, as C spells it.
    pub(crate) fn imports(&self) -> Vec<(String, Position)> {
        let externals = self.objects.iter().flat_map(Object::used_externals);
        externals
            .filter(|(name, _)| self.public(name).is_none())
            .map(|(name, at)| (c_name(name).to_owned(), at))
            .collect()
    }

    /// Links the pieces at these addresses, and translates the code that `used` or a pointer reaches.
    pub fn translate(
        &self,
        addresses: &[Address],
        used: &[Export],
        linker: &dyn Linker,
    ) -> Result<Translation> {
        let mut image = self.link(addresses, linker)?;
        let linear = |piece: usize, offset| addresses[piece].plus(offset).linear();
        // A variable that C knows may lie inside an instruction.
        for export in used {
            let to = linear(export.piece, export.offset);
            if image.is_instruction(to) && !image.starts_code(to) {
                image.mentions.push(Mention {
                    from: to,
                    to,
                    purpose: Purpose::Offset,
                    at: export.at,
                });
            }
        }
        let names = self
            .natives
            .iter()
            .map(|(&(piece, offset), name)| (linear(piece, offset), name.clone()));
        let used = used
            .iter()
            .filter(|export| export.is_code)
            .map(|export| (linear(export.piece, export.offset), export.native.clone()));
        let mut translation = translate::functions(&image, names.collect(), used.collect())?;
        translation.images = image.chunks.into_iter().map(|chunk| chunk.bytes).collect();
        Ok(translation)
    }

    fn link(&self, addresses: &[Address], linker: &dyn Linker) -> Result<Image> {
        let chunk = |(piece, &address): (&Piece, &Address)| Chunk {
            address,
            bytes: vec![0; piece.size as usize],
            ..Chunk::default()
        };
        let word_size = self
            .objects
            .first()
            .map_or(2, |object| object.dialect.word_size());
        let mut image = Image {
            word_size,
            chunks: self.pieces.iter().zip(addresses).map(chunk).collect(),
            ..Image::default()
        };
        let address = |home| match home {
            Home::Piece { piece, start } => addresses[piece].plus(start),
            Home::At(segment) => Address { segment, offset: 0 },
        };
        for (object, homes) in self.objects.iter().zip(&self.homes) {
            for (section, home) in object.sections.iter().zip(homes) {
                let &Home::Piece { piece, start } = home else {
                    continue;
                };
                let chunk = &mut image.chunks[piece];
                let shifted = |range: &std::ops::Range<u32>| start + range.start..start + range.end;
                // Common sections overlap, and what one leaves undefined another may set.
                let bytes = chunk.bytes[start as usize..]
                    .iter_mut()
                    .zip(&section.contents.bytes);
                bytes
                    .filter(|(_, new)| **new != 0)
                    .for_each(|(byte, new)| *byte = *new);
                chunk.spans.extend(section.spans.iter().map(|span| Span {
                    range: shifted(&span.range),
                    ..span.clone()
                }));
                chunk.procedures.extend(
                    section
                        .procedures
                        .iter()
                        .map(|(range, name)| (shifted(range), name.clone())),
                );
                for fixup in &section.contents.fixups {
                    let target = match fixup.base {
                        Base::Section(index) => address(homes[index]),
                        Base::Group(group) => {
                            let member = object
                                .sections
                                .iter()
                                .position(|section| section.group == Some(group));
                            let segment = member.map_or(linker.data_group(), |member| {
                                address(homes[member]).segment
                            });
                            Address { segment, offset: 0 }
                        }
                        Base::External(index) => {
                            let external = &object.externals[index];
                            let target = match self
                                .public(&external.name)
                                .filter(|_| external.reference.is_none())
                            {
                                Some((public, home)) => Target {
                                    address: home
                                        .map(address)
                                        .unwrap_or_default()
                                        .plus(public.offset),
                                    native: None,
                                },
                                None => external.resolve(linker, fixup.at)?,
                            };
                            image.fill_external(
                                piece,
                                start,
                                fixup,
                                target,
                                linker.data_group(),
                            )?;
                            continue;
                        }
                    };
                    image.fill(piece, start, fixup, target)?;
                }
            }
        }
        Ok(image)
    }
}
