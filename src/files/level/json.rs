//! Tiled's JSON, turned into the elements of its XML, so that one scan and one set of limits serve
//! both. Values stay raw text until they are needed: a tree of a layer's numbers would take 40
//! times the room of the file.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    limits::{MAX_CELLS, at_most},
    xml::{self, Element, MAX_NAMES},
};
use crate::files::Problem;

type Table<'a> = BTreeMap<String, &'a RawValue>;

/// The root element. `count` is as for [`xml::parse`].
pub fn parse(text: &str, count: &mut usize) -> Result<Element, Problem> {
    at_most(
        text.matches(':').count(),
        MAX_NAMES,
        "elements and attributes",
    )?;
    at_most(
        text.matches(',').count(),
        MAX_CELLS + MAX_NAMES,
        "cells and values",
    )?;
    let root: &RawValue = serde_json::from_str(text).map_err(|error| broken(text, &error))?;
    let line_ends = text.match_indices('\n').map(|(at, _)| at as u32).collect();
    let mut reader = Reader {
        text,
        line_ends,
        count,
    };
    let table: Table = reader.read(root, "an object")?;
    let has = |key: &str| table.contains_key(key);
    let name = match () {
        _ if has("layers") => "map",
        _ if has("object") => "template",
        _ if has("tilewidth") => "tileset",
        _ => "JSON file",
    };
    reader.element(name, root, 1)
}

fn broken(text: &str, error: &serde_json::Error) -> Problem {
    let line = text.lines().nth(error.line().saturating_sub(1));
    let culprit = line.and_then(|line| line.as_bytes().get(error.column().saturating_sub(1)));
    let message = match culprit {
        _ if error.is_eof() => "the file is cut short; save it again".to_owned(),
        Some(b'/') => "JSON cannot have comments; take this one out".to_owned(),
        _ => format!("the JSON is broken: {error}"),
    };
    Problem::at(error.line(), message)
}

struct Reader<'a> {
    text: &'a str,
    line_ends: Vec<u32>,
    count: &'a mut usize,
}

/// A string's own text, or any other single value as it is written.
fn scalar(value: &RawValue) -> Option<String> {
    match value.get().as_bytes().first()? {
        b'"' => serde_json::from_str(value.get()).ok(),
        b'[' | b'{' | b'n' => None,
        _ => Some(value.get().to_owned()),
    }
}

impl<'a> Reader<'a> {
    fn line(&self, value: &RawValue) -> usize {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        1 + self
            .line_ends
            .partition_point(|&end| (end as usize) < offset)
    }

    fn read<T: Deserialize<'a>>(&self, value: &'a RawValue, wanted: &str) -> Result<T, Problem> {
        let wrong = |_| Problem::at(self.line(value), format!("Tiled writes {wanted} here"));
        serde_json::from_str(value.get()).map_err(wrong)
    }

    fn list(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>, Problem> {
        self.read(value, "a list")
    }

    fn empty(&mut self, name: &str, at: &RawValue, depth: usize) -> Result<Element, Problem> {
        let (name, line) = (name.to_owned(), self.line(at));
        xml::check_room(self.count, depth, 0).map_err(|why| Problem::at(line, why))?;
        Ok(Element {
            name,
            line,
            ..Element::default()
        })
    }

    fn element(
        &mut self,
        name: &str,
        value: &'a RawValue,
        depth: usize,
    ) -> Result<Element, Problem> {
        let mut element = self.empty(name, value, depth)?;
        let table: Table = self.read(value, "an object")?;
        for (key, value) in &table {
            match scalar(value) {
                Some(text) => element.set(key, text),
                None if value.get() == "null" => {}
                None => self.nested(&mut element, key, value, depth + 1)?,
            }
        }
        let attributes = element.attributes.len();
        xml::check_room(self.count, depth, attributes).map_err(|why| element.problem(why))?;
        reshape(&mut element);
        Ok(element)
    }

    /// Adds a list or an object to the element that has it as `key`.
    fn nested(
        &mut self,
        parent: &mut Element,
        key: &str,
        value: &'a RawValue,
        depth: usize,
    ) -> Result<(), Problem> {
        let is_list = value.get().starts_with('[');
        let children = match key {
            "tileset" | "object" | "objectgroup" | "tileoffset" => {
                vec![self.element(key, value, depth)?]
            }
            "layers" | "tilesets" | "objects" | "chunks" => {
                self.each(&key[..key.len() - 1], value, depth)?
            }
            "tiles" if is_list => self.each("tile", value, depth)?,
            "value" if is_list => self.each("item", value, depth).unwrap_or_default(),
            "tiles" | "tileproperties" => return self.tiles_by_id(parent, key, value, depth),
            "properties" => vec![self.properties(value, depth)?],
            "animation" => vec![Element {
                children: self.each("frame", value, depth + 1)?,
                ..self.empty(key, value, depth)?
            }],
            "text" => {
                let mut text = self.element(key, value, depth)?;
                text.text = text.attributes.remove("text").unwrap_or_default();
                vec![text]
            }
            "polygon" | "polyline" => {
                let corners = self.each("corner", value, depth + 1)?;
                let pair = |corner: &Element| format!("{},{} ", corner.get("x"), corner.get("y"));
                let mut outline = self.empty(key, value, depth)?;
                outline.set("points", corners.iter().map(pair).collect::<String>());
                vec![outline]
            }
            "data" => {
                parent.set(key, value.get().trim_matches(['[', ']']));
                Vec::new()
            }
            _ => Vec::new(),
        };
        parent.children.extend(children);
        Ok(())
    }

    fn each(
        &mut self,
        name: &str,
        list: &'a RawValue,
        depth: usize,
    ) -> Result<Vec<Element>, Problem> {
        let values = self.list(list)?.into_iter();
        values
            .map(|value| self.element(name, value, depth))
            .collect()
    }

    /// Before Tiled 1.2, they were an object of names and values.
    fn properties(&mut self, value: &'a RawValue, depth: usize) -> Result<Element, Problem> {
        let mut properties = self.empty("properties", value, depth)?;
        if value.get().starts_with('[') {
            properties.children = self.each("property", value, depth + 1)?;
            return Ok(properties);
        }
        for (name, value) in self.read::<Table>(value, "a list")? {
            let mut property = self.empty("property", value, depth + 1)?;
            property.set("name", name);
            property.set("value", scalar(value).unwrap_or_default());
            properties.children.push(property);
        }
        Ok(properties)
    }

    /// Before Tiled 1.2, a tileset had one object of tiles and one of their properties.
    fn tiles_by_id(
        &mut self,
        tileset: &mut Element,
        key: &str,
        value: &'a RawValue,
        depth: usize,
    ) -> Result<(), Problem> {
        let (tiles, others): (Vec<_>, _) =
            tileset.children.drain(..).partition(|it| it.name == "tile");
        let by_id = tiles
            .into_iter()
            .map(|tile| (tile.get("id").to_owned(), tile));
        let mut tiles: BTreeMap<String, Element> = by_id.collect();
        for (id, value) in self.read::<Table>(value, "a list")? {
            let mut tile = match key {
                "tiles" => self.element("tile", value, depth)?,
                _ => Element {
                    children: vec![self.properties(value, depth + 1)?],
                    ..self.empty("tile", value, depth)?
                },
            };
            tile.set("id", &id);
            tile.children
                .extend(tiles.remove(&id).into_iter().flat_map(|it| it.children));
            tiles.insert(id, tile);
        }
        tileset.children = others.into_iter().chain(tiles.into_values()).collect();
        Ok(())
    }
}

/// Moves what JSON has as an attribute, and XML as an element or its name.
fn reshape(element: &mut Element) {
    let line = element.line;
    let child = |name: &str| Element {
        name: name.to_owned(),
        line,
        ..Element::default()
    };
    let mut take = |key: &str| element.attributes.remove(key).unwrap_or_default();
    match element.name.as_str() {
        "map" => drop(take("type")),
        "chunk" => element.text = take("data"),
        "layer" => {
            let mut data = Element {
                text: take("data"),
                ..child("data")
            };
            for key in ["encoding", "compression"] {
                data.set(key, take(key));
            }
            element.name = take("type").replace("tilelayer", "layer");
            (data.children, element.children) = element
                .children
                .drain(..)
                .partition(|it| it.name == "chunk");
            element.children.push(data);
        }
        "object" => {
            let shapes = ["point", "ellipse", "capsule"].into_iter();
            element
                .children
                .extend(shapes.filter(|shape| take(shape) == "true").map(child));
        }
        "tileset" | "tile" => {
            let mut image = child("image");
            let keys = [
                ("image", "source"),
                ("imagewidth", "width"),
                ("imageheight", "height"),
                ("transparentcolor", "trans"),
            ];
            for (key, attribute) in keys {
                image.set(attribute, take(key));
            }
            element
                .children
                .extend((!image.get("source").is_empty()).then_some(image));
        }
        _ => {}
    }
}
