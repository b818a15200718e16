//! The part of Tiled's format that the game reads, and the range of each number in it. The rest,
//! such as tints and terrain sets, is dropped unread.

use anyhow::{Context, Result, anyhow, bail};

use super::{limits::MAX_COORDINATE_PX, xml::Element};
use crate::files::text::quoted;

#[derive(Clone, Copy)]
enum Value {
    Text,
    /// Text whose letter case and outer spaces mean nothing.
    Word,
    Whole(f64, f64),
    Real,
    Corners,
    Flag,
    Colour,
    /// It bears only on looks, so a bad one is dropped and refuses nothing.
    Look(&'static Value),
}
use Value::{Colour, Corners, Flag, Look, Real, Text, Whole, Word};

const ID: Value = Whole(0.0, u32::MAX as f64);
const SIZE: Value = Whole(1.0, 1e9);
const COUNT: Value = Whole(0.0, 1e9);
const STEPS: Value = Whole(-20_000.0, 20_000.0);
const PIXELS: Value = Look(&Whole(0.0, 1e6));

type Attributes = &'static [(&'static str, Value)];

const LAYER: Attributes = &[
    ("name", Text),
    ("type", Word),
    ("visible", Look(&Flag)),
    ("opacity", Look(&Real)),
    ("offsetx", Real),
    ("offsety", Real),
    ("width", COUNT),
    ("height", COUNT),
];
const CHUNK: Attributes = &[
    ("x", STEPS),
    ("y", STEPS),
    ("width", SIZE),
    ("height", SIZE),
];
const OBJECT: Attributes = &[
    ("id", ID),
    ("gid", ID),
    ("name", Text),
    ("type", Word),
    ("template", Text),
    ("x", Real),
    ("y", Real),
    ("width", Real),
    ("height", Real),
    ("rotation", Real),
    ("visible", Look(&Flag)),
];
const MAP: Attributes = &[
    ("type", Word),
    ("orientation", Word),
    ("infinite", Word),
    ("width", COUNT),
    ("height", COUNT),
    ("tilewidth", SIZE),
    ("tileheight", SIZE),
];
const TILESET: Attributes = &[
    ("firstgid", SIZE),
    ("source", Text),
    ("name", Text),
    ("tilewidth", COUNT),
    ("tileheight", COUNT),
    ("tilecount", COUNT),
    ("objectalignment", Word),
    ("tilerendersize", Word),
    ("columns", PIXELS),
    ("margin", PIXELS),
    ("spacing", PIXELS),
];
const IMAGE: Attributes = &[
    ("source", Text),
    ("trans", Look(&Colour)),
    ("width", PIXELS),
    ("height", PIXELS),
];
const TILE: Attributes = &[
    ("id", ID),
    ("type", Word),
    ("x", PIXELS),
    ("y", PIXELS),
    ("width", PIXELS),
    ("height", PIXELS),
];

/// An element's attributes, and the elements that it can hold.
fn grammar(element: &str) -> (Attributes, &'static str) {
    match element {
        "map" => (MAP, "properties tileset group layer objectgroup"),
        "group" => (LAYER, "properties group layer objectgroup"),
        "layer" => (LAYER, "properties data"),
        "data" => (&[("encoding", Word), ("compression", Word)], "chunk"),
        "chunk" => (CHUNK, ""),
        "objectgroup" => (LAYER, "properties object"),
        "object" => (
            OBJECT,
            "properties point ellipse capsule polygon polyline text",
        ),
        "polygon" | "polyline" => (&[("points", Corners)], ""),
        "template" => (&[], "tileset object"),
        "tileset" => (TILESET, "properties image tileoffset tile"),
        "image" => (IMAGE, ""),
        "tileoffset" => (&[("x", STEPS), ("y", STEPS)], ""),
        "tile" => (TILE, "properties image objectgroup animation"),
        "animation" => (&[], "frame"),
        "frame" => (
            &[("tileid", Look(&ID)), ("duration", Look(&Whole(0.0, 1e5)))],
            "",
        ),
        "properties" => (&[], "property"),
        // With no type, a value stays text, and the mode that reads it judges it.
        "property" => (&[("name", Word), ("value", Text)], ""),
        _ => (&[], ""),
    }
}

/// Turns what is told by child elements into text, where the game reads it so.
fn respell(element: &mut Element) {
    let children = |name| element.children.iter().filter(move |it| it.name == name);
    match element.name.as_str() {
        // A list's items become its lines.
        "property" if element.get("type") == "list" => {
            let line = |item: &Element| [item.get("value"), item.text.trim()].concat();
            let lines: Vec<String> = children("item").map(line).collect();
            element.set("value", lines.join("\n"));
            element.text.clear();
        }
        // Older Tiled saves an element for each cell.
        "data" | "chunk" if children("tile").next().is_some() => {
            let gid = |tile: &Element| format!("0{},", tile.get("gid").trim());
            element.text = children("tile").map(gid).collect();
        }
        // Of a tile's collision shapes, it matters only that there are some.
        "tile" => element.children.retain_mut(|child| {
            let has_shapes = child.children.iter().any(|it| it.name == "object");
            let is_shapes = child.name == "objectgroup";
            if is_shapes {
                (child.attributes, child.children) = Default::default();
            }
            has_shapes || !is_shapes
        }),
        _ => {}
    }
}

/// Leaves only what the game reads of this element, spelt the way that `tiled` expects.
pub fn prune(element: &mut Element) -> Result<()> {
    respell(element);
    let (attributes, children) = grammar(&element.name);
    let is_wanted = |child: &Element| children.split(' ').any(|name| name == child.name);
    element.children.retain(is_wanted);

    let mut typed = std::mem::take(&mut element.attributes);
    // Tiled 1.9 alone calls it `class`.
    let class = typed.remove("class").unwrap_or_default();
    if !class.trim().is_empty() {
        typed.insert("type".to_owned(), class);
    }
    // Tiled saves a property of 4.0 again as 4, which must not make it another level.
    let is_number = matches!(typed.get("type").map(String::as_str), Some("float" | "int"));
    if let Some(value) = typed.get_mut("value").filter(|_| is_number)
        && let Ok(number) = real(value)
    {
        *value = number.to_string();
    }
    for &(name, kind) in attributes {
        let Some(value) = typed.remove(name) else {
            continue;
        };
        let value = tidied(value, kind).map_err(|what| anyhow!("`{name}` {what:#}"))?;
        if !value.is_empty() {
            element.set(name, value);
        }
    }
    complete(element)
}

/// `tiled` insists on these, and its errors have no line and may name another attribute.
fn complete(element: &mut Element) -> Result<()> {
    let insisted_on: &[(&str, Option<&str>)] = match element.name.as_str() {
        "map" => &[("tilewidth", None), ("tileheight", None)],
        "tileset" => &[("name", Some(""))],
        "tile" => &[("id", None)],
        "tileoffset" | "chunk" => &[("x", Some("0")), ("y", Some("0"))],
        "polygon" | "polyline" => &[("points", None)],
        "property" => &[("name", None)],
        _ => &[],
    };
    for &(name, default) in insisted_on {
        if element.get(name).is_empty() {
            let lacking = || format!("the {} has no `{name}`", element.name);
            element.set(name, default.with_context(lacking)?);
        }
    }
    Ok(())
}

fn tidied(value: String, kind: Value) -> Result<String> {
    Ok(match kind {
        Text => value,
        Word => value.trim().to_lowercase(),
        Look(kind) => tidied(value, *kind).unwrap_or_default(),
        Flag => u8::from(!["0", "false"].contains(&value.trim())).to_string(),
        Colour => {
            let digits = value.trim().trim_start_matches('#');
            let rgb = u32::from_str_radix(digits, 16).context("is no colour")?;
            format!("{:06x}", rgb & 0xff_ffff)
        }
        Real => real(&value)?.to_string(),
        Whole(min, max) => match number(&value, min, max, "a whole number")? {
            whole if whole.fract() == 0.0 => whole.to_string(),
            other => bail!("is {other}, but must be a whole number"),
        },
        Corners => {
            let corners: Vec<&str> = value.split_whitespace().collect();
            for corner in &corners {
                let pair = corner.split_once(',');
                let (x, y) =
                    pair.with_context(|| format!("has {} for an `x,y`", quoted(corner)))?;
                real(x).and(real(y))?;
            }
            corners.join(" ")
        }
    })
}

fn real(typed: &str) -> Result<f64> {
    let most = f64::from(MAX_COORDINATE_PX);
    number(typed, -most, most, "a number")
}

fn number(typed: &str, min: f64, max: f64, wanted: &str) -> Result<f64> {
    let number = typed.trim().parse().ok();
    let number = number.filter(|number| (min..=max).contains(number));
    // Adding zero turns -0 into 0.
    number.map(|number| number + 0.0).with_context(|| {
        let hint = if typed.contains(',') {
            "; write 1.5 with a point"
        } else {
            ""
        };
        let typed = quoted(typed);
        format!("is {typed}, but must be {wanted} from {min} to {max}{hint}")
    })
}
