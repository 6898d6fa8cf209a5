//! Tiled's JSON maps, tile sets and templates, rewritten as the XML that says the same.
//!
//! They then go through the same checks and the same reader, and can refer to XML files and be
//! referred to by them. Tiled 1.2 changed how properties and tiles are listed; both forms are read.

use super::xml::Element;
use serde_json::{Map, Value};

type Object = Map<String, Value>;
type Result<T> = std::result::Result<T, String>;

/// The XML of a JSON document.
pub fn to_xml(text: &str) -> Result<String> {
    let root: Object = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or_default();
        format!("line {}, column {}: {cause}", error.line(), error.column())
    })?;
    let has = |key| root.contains_key(key);
    let element = if has("layers") {
        map(&root)?
    } else if let Some(Value::Object(prototype)) = root.get("object") {
        let tile_set = root.get("tileset").and_then(Value::as_object).map(tile_set);
        Element::new("template")
            .holding(tile_set.transpose()?)
            .holding([object(prototype)?])
    } else if has("tilewidth") {
        tile_set(&root)?
    } else {
        return Err("JSON, but not a map, tile set or template of Tiled's".into());
    };
    Ok(element.to_xml())
}

fn map(json: &Object) -> Result<Element> {
    Ok(element("map", json, &["type"])?
        .holding(each(json, "tilesets", tile_set)?)
        .holding(each(json, "layers", layer)?))
}

fn tile_set(json: &Object) -> Result<Element> {
    let offset = json.get("tileoffset").and_then(Value::as_object);
    let tiles = match json.get("tiles") {
        Some(Value::Array(_)) => each(json, "tiles", tile)?,
        _ => tiles_by_id(json)
            .values()
            .map(tile)
            .collect::<Result<_>>()?,
    };
    Ok(element("tileset", json, &["type"])?
        .holding(
            offset
                .map(|offset| element("tileoffset", offset, &[]))
                .transpose()?,
        )
        .holding(image(json))
        .holding(tiles))
}

/// Before Tiled 1.2, tiles and their properties were in two tables, by id.
fn tiles_by_id(set: &Object) -> std::collections::BTreeMap<&String, Object> {
    let table = |key| {
        set.get(key)
            .and_then(Value::as_object)
            .into_iter()
            .flatten()
    };
    let mut tiles = std::collections::BTreeMap::<_, Object>::new();
    for (id, tile) in table("tiles") {
        tiles.insert(id, tile.as_object().cloned().unwrap_or_default());
    }
    for (id, properties) in table("tileproperties") {
        let tile = tiles.entry(id).or_default();
        tile.insert("properties".into(), properties.clone());
    }
    for (&id, tile) in &mut tiles {
        tile.insert("id".into(), id.as_str().into());
    }
    tiles
}

fn tile(json: &Object) -> Result<Element> {
    let collision = json.get("objectgroup").and_then(Value::as_object);
    let frames = each(json, "animation", |frame| element("frame", frame, &[]))?;
    Ok(element("tile", json, &[])?
        .holding(image(json))
        .holding(collision.map(object_layer).transpose()?)
        .holding((!frames.is_empty()).then(|| Element::new("animation").holding(frames))))
}

fn image(json: &Object) -> Option<Element> {
    let attributes = [
        ("width", "imagewidth"),
        ("height", "imageheight"),
        ("trans", "transparentcolor"),
    ];
    let image = Element::new("image").with("source", scalar(json.get("image")?)?);
    Some(attributes.into_iter().fold(image, |image, (name, key)| {
        match json.get(key).and_then(scalar) {
            Some(value) => image.with(name, value),
            None => image,
        }
    }))
}

fn layer(json: &Object) -> Result<Element> {
    let name = json.get("name").and_then(scalar).unwrap_or_default();
    let layer = match json.get("type").and_then(Value::as_str) {
        Some("tilelayer") => tile_layer(json),
        Some("objectgroup") => object_layer(json),
        Some("imagelayer") => {
            let image = image(json).filter(|_| json["image"] != "");
            element("imagelayer", json, &["type"]).map(|layer| layer.holding(image))
        }
        Some("group") => {
            return Ok(element("group", json, &["type"])?.holding(each(json, "layers", layer)?));
        }
        _ => Err("its `type` must be tilelayer, objectgroup, imagelayer or group".into()),
    };
    layer.map_err(|cause| format!("layer {name:?}: {cause}"))
}

fn tile_layer(json: &Object) -> Result<Element> {
    let setting = |key| json.get(key).and_then(scalar);
    let is_base64 = setting("encoding").is_some_and(|encoding| encoding == "base64");
    let data = Element::new("data")
        .with("encoding", if is_base64 { "base64" } else { "csv" })
        .with("compression", setting("compression").unwrap_or_default());
    let chunk = |chunk: &Object| Ok(element("chunk", chunk, &["data"])?.with_lines(cells(chunk)));
    let data = data
        .with_lines(cells(json))
        .holding(each(json, "chunks", chunk)?);
    Ok(element("layer", json, &["type", "data"])?.holding([data]))
}

/// The `data` of a layer or chunk, as CSV or base64.
fn cells(json: &Object) -> String {
    let text = match json.get("data") {
        Some(Value::Array(gids)) => Vec::from_iter(gids.iter().filter_map(scalar)).join(","),
        other => other.and_then(scalar).unwrap_or_default(),
    };
    quick_xml::escape::escape(&text).into_owned()
}

fn object_layer(json: &Object) -> Result<Element> {
    Ok(element("objectgroup", json, &["type"])?.holding(each(json, "objects", object)?))
}

fn object(json: &Object) -> Result<Element> {
    let is_set = |key: &&str| json.get(*key).is_some_and(|value| *value != false);
    let point = |point: &Value| Some(format!("{},{}", point.get("x")?, point.get("y")?));
    let shape = |name| {
        let points = json[name]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(point);
        Element::new(name).with("points", Vec::from_iter(points).join(" "))
    };
    let shapes = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];
    // Tiled 1.9 alone calls the type `class`.
    let object = element("object", json, &["class", "type"])?;
    let class = ["type", "class"]
        .into_iter()
        .find_map(|key| scalar(json.get(key)?));
    let object = class
        .into_iter()
        .fold(object, |object, class| object.with("type", class));
    Ok(object.holding(shapes.into_iter().find(is_set).map(shape)))
}

/// An element with the properties of `json`, and its plain values as attributes, but for `except`.
fn element(name: &'static str, json: &Object, except: &[&str]) -> Result<Element> {
    let is_attribute =
        |key: &str| key.bytes().all(|byte| byte.is_ascii_lowercase()) && !key.is_empty();
    let element = (json.iter())
        .filter(|(key, _)| is_attribute(key) && !except.contains(&key.as_str()))
        .filter_map(|(key, value)| match value {
            Value::Bool(flag) => Some((key, u8::from(*flag).to_string())),
            _ => Some((key, scalar(value)?)),
        })
        .fold(Element::new(name), |element, (key, value)| {
            element.with(key, value)
        });
    let properties = match json.get("properties") {
        Some(Value::Object(by_name)) => by_name
            .iter()
            .map(|(name, value)| property(name, value))
            .collect(),
        _ => each(json, "properties", |entry| {
            let name = entry
                .get("name")
                .and_then(scalar)
                .ok_or("a property has no name")?;
            Ok(property(&name, entry.get("value").unwrap_or(&Value::Null)))
        })?,
    };
    Ok(element
        .holding((!properties.is_empty()).then(|| Element::new("properties").holding(properties))))
}

/// Every property is read as text in the end, so its type is left out.
fn property(name: &str, value: &Value) -> Element {
    let text = scalar(value).unwrap_or_else(|| value.to_string());
    Element::new("property")
        .with("name", name)
        .with("value", text)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(flag) => Some(flag.to_string()),
        // Scripts that write maps give whole numbers as `64.0` too.
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        _ => None,
    }
}

/// Converts each object of the list `key`, which may be absent.
fn each(
    json: &Object,
    key: &str,
    convert: impl Fn(&Object) -> Result<Element>,
) -> Result<Vec<Element>> {
    let not_a_list = || format!("`{key}` must be a list of objects");
    match json.get(key) {
        None | Some(Value::Null) => Ok(Vec::new()),
        Some(list) => (list.as_array().ok_or_else(not_a_list)?.iter())
            .map(|item| convert(item.as_object().ok_or_else(not_a_list)?))
            .collect(),
    }
}
