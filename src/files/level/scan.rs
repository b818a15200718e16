//! Makes a map safe for the `tiled` crate, which believes every size that a file declares,
//! inflates without end, and recurses into groups and templates for as long as they go on.
//!
//! So `tiled` never sees a user's file. The scan reads the map and all that it refers to, checks
//! them against the limits, and hands over clean copies.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use super::{
    Neighbours,
    cells::Rewrite,
    limits::{self, MAX_BYTES, MAX_CORNERS, MAX_LAYERS, MAX_OBJECTS, at_most},
    schema,
    xml::{self, Element},
};
use crate::{
    assets,
    files::{
        Problem,
        text::{decode, quoted},
    },
    modes::MODES,
};

const MAX_TILESETS: usize = 64;
const MAX_TILESET_TILES: usize = 100_000;
const MAX_FILES: usize = 256;
const MAX_PROPERTIES: usize = 100_000;
/// Every use of a template copies it.
const MAX_COPIED_BYTES: usize = 8_000_000;

pub fn load_map(path: &Path, bytes: &[u8], neighbours: Neighbours) -> Result<tiled::Map, Problem> {
    let (files, name) = Scan::run(path, bytes, "map", neighbours)?;
    let map = tiled::Loader::with_reader(reader(&files)).load_tmx_map(name);
    map.map_err(Problem::new)
}

pub fn load_tileset(path: &Path, bytes: &[u8]) -> Result<tiled::Tileset, Problem> {
    let (files, name) = Scan::run(path, bytes, "tileset", &|_| None)?;
    let tileset = tiled::Loader::with_reader(reader(&files)).load_tsx_tileset(name);
    tileset.map_err(Problem::new)
}

/// Clean copies, under made-up paths that end in their real names.
type Files = BTreeMap<PathBuf, String>;

fn reader<'a>(files: &'a Files) -> impl Fn(&Path) -> io::Result<&'a [u8]> {
    |path| {
        let found = files.get(path).map(String::as_bytes);
        found.ok_or(io::ErrorKind::NotFound.into())
    }
}

/// The last part of a path from any system.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default().trim()
}

struct Scan<'a> {
    neighbours: Neighbours<'a>,
    files: Files,
    /// The clean copy of each file that was asked for.
    copies: BTreeMap<PathBuf, PathBuf>,
    is_infinite: bool,
    totals: Totals,
}

#[derive(Default)]
struct Totals {
    bytes: usize,
    xml_names: usize,
    cells: usize,
    layers: usize,
    objects: usize,
    corners: usize,
    properties: usize,
    tilesets: usize,
    tileset_tiles: usize,
    copied_bytes: usize,
}

fn add(total: &mut usize, more: usize) -> usize {
    *total = total.saturating_add(more);
    *total
}

/// The file that an element stands in.
#[derive(Clone, Copy)]
struct Within<'a> {
    path: &'a Path,
    root: &'static str,
}

impl<'a> Scan<'a> {
    fn run(
        path: &Path,
        bytes: &[u8],
        root: &'static str,
        neighbours: Neighbours<'a>,
    ) -> Result<(Files, PathBuf), Problem> {
        let mut scan = Self {
            neighbours,
            files: Files::new(),
            copies: BTreeMap::new(),
            is_infinite: false,
            totals: Totals::default(),
        };
        let name = scan.file(bytes, Within { path, root })?;
        Ok((scan.files, name))
    }

    fn file(&mut self, bytes: &[u8], within: Within) -> Result<PathBuf, Problem> {
        let text = decode(bytes, MAX_BYTES)?;
        let total = add(&mut self.totals.bytes, bytes.len());
        at_most(total, MAX_BYTES, "bytes, with its tilesets and templates")?;
        if text.trim().is_empty() {
            return Err(Problem::new("the file is empty"));
        }
        if !text.trim_start().starts_with('<') {
            let what = within.root;
            let advice = format!("this is not XML; have Tiled save the {what} in its XML format");
            return Err(Problem::new(advice));
        }
        let mut root = xml::parse(&text, &mut self.totals.xml_names)?;
        if root.name != within.root {
            let (found, wanted) = (quoted(&root.name), within.root);
            return Err(root.problem(format!("this is a {found}, not a Tiled {wanted}")));
        }
        self.element(&mut root, within)?;

        let real_name = within.path.to_string_lossy();
        let name = PathBuf::from(format!("/{}/{}", self.files.len(), file_name(&real_name)));
        root.write(self.files.entry(name.clone()).or_default());
        at_most(self.files.len(), MAX_FILES, "tileset and template files")?;
        Ok(name)
    }

    /// As [`Scan::clean`], with the layer or object named in any problem.
    fn element(&mut self, element: &mut Element, within: Within) -> Result<(), Problem> {
        let id = |object: &Element| object.get("id").parse().unwrap_or(0u32);
        let place = match element.name.as_str() {
            "layer" | "objectgroup" => format!("layer {}", named(element.get("name"))),
            "object" => format!("object {}", id(element)),
            _ => return self.clean(element, within),
        };
        self.clean(element, within)
            .map_err(|Problem { line, message }| {
                let message = match message.starts_with("object ") {
                    true => format!("{place}, {message}"),
                    false => format!("{place}: {message}"),
                };
                Problem { line, message }
            })
    }

    fn clean(&mut self, element: &mut Element, within: Within) -> Result<(), Problem> {
        let checked = schema::prune(element).and_then(|()| self.check(element, within));
        checked.map_err(|what| element.problem(what))?;
        for child in &mut element.children {
            self.element(child, within)?;
        }
        if element.name == "layer" {
            let mut rewrite = Rewrite {
                is_infinite: self.is_infinite,
                has_tileset: self.totals.tilesets > 0,
                total_cells: &mut self.totals.cells,
            };
            rewrite.layer(element)?;
        }
        Ok(())
    }

    fn check(&mut self, element: &mut Element, within: Within) -> Result<()> {
        let totals = &mut self.totals;
        match element.name.as_str() {
            "map" => self.map(element),
            "tileset" => self.tileset(element, within),
            "object" => self.object(element, within),
            "layer" | "objectgroup" | "group" => {
                at_most(add(&mut totals.layers, 1), MAX_LAYERS, "layers")
            }
            "property" => at_most(add(&mut totals.properties, 1), MAX_PROPERTIES, "properties"),
            "polygon" | "polyline" => {
                let corners = element.get("points").split(' ').count();
                at_most(add(&mut totals.corners, corners), MAX_CORNERS, "corners")
            }
            "image" => {
                // The picture is never opened, so only its name matters.
                let name = file_name(element.get("source")).to_owned();
                element.set("source", name);
                element.set("width", 0);
                element.set("height", 0);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn map(&mut self, map: &mut Element) -> Result<()> {
        if !["", "orthogonal"].contains(&map.get("orientation")) {
            let found = quoted(map.get("orientation"));
            bail!("the map is {found}; in Map Properties, set Orientation to Orthogonal");
        }
        self.is_infinite = ["1", "true"].contains(&map.get("infinite"));
        if !self.is_infinite {
            limits::check_size(map.size()?)?;
        }
        map.set("infinite", u8::from(self.is_infinite));
        map.set("orientation", "orthogonal");
        map.set("version", "1.0");
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element, within: Within) -> Result<()> {
        if within.root == "map" {
            at_most(add(&mut self.totals.tilesets, 1), MAX_TILESETS, "tilesets")?;
        }
        let source = tileset.get("source").to_owned();
        if source.is_empty() || within.root == "tileset" {
            for name in ["tilecount", "tilewidth", "tileheight"] {
                if tileset.get(name).is_empty() {
                    bail!("the tileset has no `{name}`; save it again in Tiled");
                }
            }
            let count = tileset.get("tilecount").parse().unwrap_or(0);
            tileset.set("columns", 1);
            let total = add(&mut self.totals.tileset_tiles, count);
            return at_most(total, MAX_TILESET_TILES, "tiles in its tilesets");
        }
        let copy = self.neighbour(&source, within, "tileset")?;
        tileset.attributes.retain(|name, _| name == "firstgid");
        tileset.children.clear();
        tileset.text.clear();
        tileset.set("source", copy.display());
        Ok(())
    }

    fn object(&mut self, object: &mut Element, within: Within) -> Result<()> {
        if within.root == "map" {
            at_most(add(&mut self.totals.objects, 1), MAX_OBJECTS, "objects")?;
        }
        if object.get("template").is_empty() {
            return Ok(());
        }
        if within.root == "template" {
            bail!("a template cannot be made from a template");
        }
        let copy = self.neighbour(object.get("template"), within, "template")?;
        object.set("template", copy.display());
        let copied = self.files.get(&copy).map_or(0, String::len);
        let total = add(&mut self.totals.copied_bytes, copied);
        at_most(total, MAX_COPIED_BYTES, "bytes copied from templates")
    }

    /// Looks where the map says, then beside the map, then among the game's own files.
    fn neighbour(&mut self, source: &str, within: Within, root: &'static str) -> Result<PathBuf> {
        /// Stands in for a lost tileset, which matters only if one of its tiles is used.
        const NO_TILES: &[u8] = br#"<tileset tilecount="0" tilewidth="1" tileheight="1"/>"#;
        let folder = within.path.parent().unwrap_or(Path::new(""));
        let asked = folder.join(source.trim().replace('\\', "/"));
        let name = file_name(source);
        let key = asked.join(root);
        if let Some(copy) = self.copies.get(&key) {
            return Ok(copy.clone());
        }
        let on_disk = |path: PathBuf| (self.neighbours)(&path).map(|bytes| (path, bytes));
        let built_in = MODES.iter().find_map(|mode| {
            assets::file(&format!("levels/{}/{}", mode.name, name.to_lowercase()))
        });
        let last_resort = built_in.or((root == "tileset").then_some(NO_TILES));
        let (path, bytes) = on_disk(asked.clone())
            .or_else(|| on_disk(folder.join(name)))
            .or_else(|| Some((asked, last_resort?.to_vec())))
            .with_context(|| format!("its template {} cannot be found; keep it beside the map, or use Detach in Tiled", quoted(name)))?;
        let copy = self.file(&bytes, Within { path: &path, root });
        let copy = copy.map_err(|problem| problem.in_file(format!("in {}", quoted(name))))?;
        self.copies.insert(key, copy.clone());
        Ok(copy)
    }
}

/// A layer's name, as [`crate::sim::Object::problem`] shows it.
pub fn named(name: &str) -> String {
    format!("{:?}", name.chars().take(40).collect::<String>())
}
