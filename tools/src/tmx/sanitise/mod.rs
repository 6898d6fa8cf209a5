//! A first pass over each of Tiled's files, before the `tiled` crate sees it.
//!
//! That crate trusts sizes, nesting and cell counts, reports no line numbers and cannot read every
//! layer format. This pass refuses what would make it panic or fill the memory, and hands on every
//! layer as CSV. It also supplies the attributes that older versions of Tiled did not write,
//! and leaves out the properties that the sources' version does not have.

mod layer;

use super::{json, properties};
use crate::manifest::Version;
use layer::Layer;
use quick_xml::events::{BytesStart, BytesText, Event};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::error::Error;
use tommy_data::Map;

/// Tiled itself nests a few elements deep, and one more for each group.
const DEEPEST_NESTING: usize = 40;
/// Over all layers of a map: some 80 layers of the largest size.
const MOST_CELLS: usize = 4 << 20;
/// For any size, count or chunk position.
const LARGEST_NUMBER: u64 = 1 << 16;
/// The `tiled` crate keeps an infinite map in chunks of 16 × 16, however small the file's are.
const CHUNK_CELLS: usize = 256;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A document that is fit for the `tiled` crate.
pub struct Sanitised {
    pub root: Root,
    pub xml: Vec<u8>,
    /// That of a map, which the crate does not read.
    pub parallax_origin: [f64; 2],
    /// The properties of a later version that it had.
    pub left_out: BTreeSet<String>,
}

/// Which of Tiled's files a document is.
#[derive(Clone, Copy, PartialEq)]
pub enum Root {
    Map,
    TileSet,
    Template,
}

impl std::fmt::Display for Root {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Map => "a map",
            Self::TileSet => "a tile set",
            Self::Template => "a template",
        })
    }
}

/// Takes XML or JSON, whatever its file is called. An error says where the fault is.
pub fn sanitise(text: &str, version: Version) -> std::result::Result<Sanitised, String> {
    match text.trim_start().chars().next() {
        Some('<') => {
            sanitise_xml(text, version).map_err(|(line, cause)| format!("line {line}: {cause}"))
        }
        // The lines of the XML that we made are not the author's.
        Some('{') => sanitise_xml(&json::to_xml(text)?, version).map_err(|(_, cause)| cause),
        None => Err("the file is empty".into()),
        _ => Err("not in Tiled's XML or JSON format".into()),
    }
}

fn sanitise_xml(text: &str, version: Version) -> std::result::Result<Sanitised, (usize, String)> {
    let mut pass = Sanitiser {
        reader: quick_xml::Reader::from_str(text),
        writer: quick_xml::Writer::new(Vec::new()),
        version,
        left_out: BTreeSet::new(),
        root: None,
        depth: 0,
        is_infinite: false,
        parallax_origin: [0.0; 2],
        layer: Layer::default(),
        cells: 0,
        position: 0,
    };
    match pass.document() {
        Ok(root) => Ok(Sanitised {
            root,
            xml: pass.writer.into_inner(),
            parallax_origin: pass.parallax_origin,
            left_out: pass.left_out,
        }),
        Err(cause) => {
            let line = text
                .bytes()
                .take(pass.position)
                .filter(|&byte| byte == b'\n')
                .count()
                + 1;
            Err((line, cause.to_string()))
        }
    }
}

struct Sanitiser<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    writer: quick_xml::Writer<Vec<u8>>,
    version: Version,
    left_out: BTreeSet<String>,
    root: Option<Root>,
    depth: usize,
    is_infinite: bool,
    parallax_origin: [f64; 2],
    layer: Layer,
    cells: usize,
    /// Where the element being read starts.
    position: usize,
}

impl<'a> Sanitiser<'a> {
    fn document(&mut self) -> Result<Root> {
        loop {
            self.position = self.reader.buffer_position();
            match self.reader.read_event()? {
                Event::Eof if self.depth > 0 => return Err("the file is cut short".into()),
                Event::Eof => {
                    return Ok(self
                        .root
                        .ok_or("the file holds no map, tile set or template")?);
                }
                Event::Start(element) => self.element(element, false)?,
                Event::Empty(element) => self.element(element, true)?,
                event => {
                    self.depth -= usize::from(matches!(event, Event::End(_)));
                    self.writer.write_event(event)?;
                }
            }
        }
    }

    fn element(&mut self, mut element: BytesStart, is_empty: bool) -> Result<()> {
        if self.root.is_none() {
            self.root = Some(root(&element)?);
        }
        match element.local_name().as_ref() {
            b"map" => self.map(&mut element)?,
            b"image" => complete_image(&mut element)?,
            // The game has no use for these, and the crate refuses their older forms.
            b"wangsets" => return self.content(&element, is_empty).map(drop),
            b"tileset" if !attribute(&element, "source")?.is_empty() => {
                // The crate would take this element's end tag for the map's.
                self.content(&element, is_empty)?;
                return Ok(self.writer.write_event(Event::Empty(element))?);
            }
            b"tileset" => check_tile_set(&mut element)?,
            b"layer" => {
                self.layer.name = attribute(&element, "name")?;
                require(&element, &["width", "height"])?;
                self.layer.cells = area(&element)?;
            }
            b"data" => {
                self.layer.encoding = attribute(&element, "encoding")?;
                self.layer.compression = attribute(&element, "compression")?;
                element
                    .clear_attributes()
                    .push_attribute(("encoding", "csv"));
                if !self.is_infinite {
                    return self.grid(self.layer.cells, element, is_empty);
                }
            }
            b"chunk" => {
                number(&element, "x").and(number(&element, "y"))?;
                return self.grid(area(&element)?, element, is_empty);
            }
            // The crate refuses the way in which Tiled writes an unset colour.
            b"property"
                if attribute(&element, "type")? == "color"
                    && attribute(&element, "value")?.is_empty() =>
            {
                return self.content(&element, is_empty).map(drop);
            }
            b"property" if self.version == Version::One => {
                let name = attribute(&element, "name")?;
                if properties::is_of_version_2(&name) {
                    self.left_out.insert(name);
                    return self.content(&element, is_empty).map(drop);
                }
            }
            _ => {}
        }
        self.depth += usize::from(!is_empty);
        if self.depth > DEEPEST_NESTING {
            return Err(format!("elements are nested more than {DEEPEST_NESTING} deep").into());
        }
        Ok(self.writer.write_event(if is_empty {
            Event::Empty(element)
        } else {
            Event::Start(element)
        })?)
    }

    fn map(&mut self, element: &mut BytesStart) -> Result<()> {
        supply(element, "version", "1.0")?;
        require(element, &["orientation", "tilewidth", "tileheight"])?;
        let origin = [
            attribute(element, "parallaxoriginx")?,
            attribute(element, "parallaxoriginy")?,
        ];
        self.parallax_origin = origin.map(|text| text.parse().unwrap_or_default());
        self.is_infinite = attribute(element, "infinite")? == "1";
        if self.is_infinite {
            return Ok(());
        }
        let (columns, rows) = (number(element, "width")?, number(element, "height")?);
        Map::check_size(columns as i64, rows as i64)
            .map_err(|cause| format!("{cause} (in Tiled: Map > Resize Map)").into())
    }

    /// Takes all that is inside `element`, and its end tag.
    fn content(&mut self, element: &BytesStart, is_empty: bool) -> Result<Cow<'a, str>> {
        Ok(if is_empty {
            Cow::default()
        } else {
            self.reader.read_text(element.name())?
        })
    }

    /// Rewrites an element that holds `cells` tile numbers.
    fn grid(&mut self, cells: usize, element: BytesStart, is_empty: bool) -> Result<()> {
        self.cells = self.cells.saturating_add(cells.max(CHUNK_CELLS));
        if self.cells > MOST_CELLS {
            return Err(format!("the layers hold more than {MOST_CELLS} cells together").into());
        }
        let content = self.content(&element, is_empty)?;
        let in_layer = |cause| format!("layer {:?}: {cause}", self.layer.name);
        let tiles = self
            .layer
            .decode(&content, cells)
            .map_err(|error| in_layer(error.to_string()))?;
        if tiles.len() != cells {
            let amount = if tiles.len() < cells { "fewer" } else { "more" };
            return Err(in_layer(format!(
                "it holds {amount} than the {cells} cells of its size"
            ))
            .into());
        }
        let csv = tiles
            .iter()
            .map(u32::to_string)
            .collect::<Vec<_>>()
            .join(",");
        let end = element.to_end().into_owned();
        for event in [
            Event::Start(element),
            Event::Text(BytesText::new(&csv)),
            Event::End(end),
        ] {
            self.writer.write_event(event)?;
        }
        Ok(())
    }
}

fn check_tile_set(element: &mut BytesStart) -> Result<()> {
    for name in ["tilecount", "tilewidth", "tileheight", "margin", "spacing"] {
        number(element, name)?;
    }
    require(element, &["tilewidth", "tileheight"])?;
    // We go by the picture's real size, and the crate's own reckoning can overflow.
    supply(element, "columns", "1")?;
    supply(element, "tilecount", "0")
}

/// A size of 0 stands for the picture's own.
fn complete_image(element: &mut BytesStart) -> Result<()> {
    if element.try_get_attribute("source")?.is_none() {
        return Err("the picture is embedded; save it as a PNG file and name that instead".into());
    }
    supply(element, "width", "0")?;
    supply(element, "height", "0")
}

fn root(element: &BytesStart) -> Result<Root> {
    match element.local_name().as_ref() {
        b"map" => Ok(Root::Map),
        b"tileset" => Ok(Root::TileSet),
        b"template" => Ok(Root::Template),
        _ => Err("XML, but not a map, tile set or template of Tiled's".into()),
    }
}

/// Gives the element an attribute, unless it has it.
fn supply(element: &mut BytesStart, name: &str, value: &str) -> Result<()> {
    if element.try_get_attribute(name)?.is_none() {
        element.push_attribute((name, value));
    }
    Ok(())
}

fn require(element: &BytesStart, names: &[&str]) -> Result<()> {
    for name in names {
        if element.try_get_attribute(name)?.is_none() {
            let element = String::from_utf8_lossy(element.local_name().into_inner());
            return Err(format!("the {element} has no `{name}`").into());
        }
    }
    Ok(())
}

/// Empty if the element lacks it.
fn attribute(element: &BytesStart, name: &str) -> Result<String> {
    Ok(match element.try_get_attribute(name)? {
        Some(attribute) => attribute.unescape_value()?.into_owned(),
        None => String::new(),
    })
}

/// The size of a numeric attribute, without its sign; 0 if the element lacks it.
fn number(element: &BytesStart, name: &str) -> Result<usize> {
    let text = attribute(element, name)?;
    match text.parse().map(i64::unsigned_abs) {
        Ok(size @ ..=LARGEST_NUMBER) => Ok(size as usize),
        _ if text.is_empty() => Ok(0),
        _ => Err(format!("{name} is {text:.20}, not a number up to {LARGEST_NUMBER}").into()),
    }
}

fn area(element: &BytesStart) -> Result<usize> {
    Ok(number(element, "width")?.saturating_mul(number(element, "height")?))
}
