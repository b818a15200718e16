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

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;

use super::{
    cells::{Rewrite, TilesetUses},
    json,
    limits::{self, MAX_BYTES, MAX_CORNERS, MAX_LAYERS, MAX_OBJECTS, at_most},
    schema,
    xml::{self, Element},
};
use crate::{
    assets,
    files::{
        Folder, Held, Problem,
        folder::{file_name, folder_of},
        text::{decode, quoted},
    },
    modes::{MODES, ModeInfo},
    scene::picture,
};

const MAX_TILESETS: usize = 64;
const MAX_TILESET_TILES: usize = 100_000;
const MAX_FILES: usize = 256;
/// With room for a colour profile.
const PNG_HEADER_BYTES: usize = 256 << 10;
const MAX_PROPERTIES: usize = 100_000;
/// Every use of a template copies it.
const MAX_COPIED_BYTES: usize = 8_000_000;

pub struct Scanned {
    pub map: tiled::Map,
    pub pictures: PictureFiles,
    /// The names of the pictures of its tilesets, with the unused ones last.
    pub sheet_names: Vec<String>,
}

/// Each picture that a map's tilesets name: the file that does so, and how it puts it.
#[derive(Default)]
pub struct PictureFiles(Vec<(PathBuf, String)>);

impl PictureFiles {
    /// What `tiled` is told its path is: its number, and its name after a dash, since that may be `..`.
    fn add(&mut self, from: &Path, named: &str) -> String {
        self.0.push((from.to_owned(), named.to_owned()));
        format!("{}/-{}", self.0.len() - 1, file_name(named))
    }

    pub fn of(&self, image: &tiled::Image) -> Option<&(PathBuf, String)> {
        let nth = image.source.parent()?.file_name()?.to_str()?;
        self.0.get(nth.parse::<usize>().ok()?)
    }
}

/// The file name of a tileset's picture.
pub fn picture_name(image: &tiled::Image) -> String {
    let path = image.source.to_string_lossy();
    file_name(&path).chars().skip(1).collect()
}

pub fn load_map(path: &Path, bytes: &[u8], folder: &dyn Folder) -> Result<Scanned, Problem> {
    let mut scan = Scan::new(folder);
    let name = scan.file(bytes, Within { path, root: "map" })?;
    let map = tiled::Loader::with_reader(reader(&scan.files)).load_tmx_map(name);
    let map = map.map_err(Problem::new)?;
    let images = map.tilesets().iter().filter_map(|it| it.image.as_ref());
    Ok(Scanned {
        sheet_names: images.map(picture_name).chain(scan.unused_sheets).collect(),
        pictures: scan.pictures,
        map,
    })
}

pub fn load_tileset(path: &Path, bytes: &[u8]) -> Result<tiled::Tileset, Problem> {
    let alone = Held::default();
    let mut scan = Scan::new(&alone);
    let name = scan.file(
        bytes,
        Within {
            path,
            root: "tileset",
        },
    )?;
    let tileset = tiled::Loader::with_reader(reader(&scan.files)).load_tsx_tileset(name);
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

struct Scan<'a> {
    folder: &'a dyn Folder,
    files: Files,
    pictures: PictureFiles,
    uses: TilesetUses,
    unused_sheets: Vec<String>,
    /// The clean copy of each file that was asked for.
    copies: BTreeMap<PathBuf, PathBuf>,
    is_infinite: bool,
    /// Here, an object layer is a tile's collision shapes.
    is_in_tileset: bool,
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
    fn new(folder: &'a dyn Folder) -> Self {
        Self {
            folder,
            files: Files::new(),
            pictures: PictureFiles::default(),
            uses: TilesetUses::default(),
            unused_sheets: Vec::new(),
            copies: BTreeMap::new(),
            is_infinite: false,
            is_in_tileset: false,
            totals: Totals::default(),
        }
    }

    fn parse(&mut self, bytes: &[u8], wanted: &str) -> Result<Element, Problem> {
        let text = decode(bytes, MAX_BYTES)?;
        let total = add(&mut self.totals.bytes, bytes.len());
        at_most(total, MAX_BYTES, "bytes, with its tilesets and templates")?;
        let root = match text.trim_start().chars().next() {
            Some('<') => xml::parse(&text, &mut self.totals.xml_names)?,
            Some('{' | '/') => json::parse(&text, &mut self.totals.xml_names)?,
            Some(_) => {
                let advice =
                    format!("this is neither XML nor JSON; have Tiled save the {wanted} as one");
                return Err(Problem::new(advice));
            }
            None => return Err(Problem::new("the file is empty")),
        };
        match root.name == wanted {
            true => Ok(root),
            false => Err(root.problem(format!(
                "this is a {}, not a Tiled {wanted}",
                quoted(&root.name)
            ))),
        }
    }

    fn file(&mut self, bytes: &[u8], within: Within) -> Result<PathBuf, Problem> {
        let mut root = self.parse(bytes, within.root)?;
        // `tiled` must have the tilesets before it comes to a tile.
        let rank = |it: &Element| (it.name != "tileset", it.number("firstgid"));
        root.children.sort_by_key(rank);
        match within.root {
            "map" => self.whole_map(&mut root, within)?,
            _ => self.element(&mut root, within)?,
        }

        let real_name = within.path.to_string_lossy();
        let name = PathBuf::from(format!("/{}/{}", self.files.len(), file_name(&real_name)));
        root.write(self.files.entry(name.clone()).or_default());
        at_most(self.files.len(), MAX_FILES, "tileset and template files")?;
        Ok(name)
    }

    /// The tilesets come last, so that one with no tile on the map can be dropped, whatever is in it.
    fn whole_map(&mut self, map: &mut Element, within: Within) -> Result<(), Problem> {
        let count = map.children.partition_point(|it| it.name == "tileset");
        let tilesets: Vec<Element> = map.children.drain(..count).collect();
        // One with a bad number counts as used, so that it is told of.
        let entry = |it: &Element| {
            it.number("firstgid")
                .map_or((0, true), |first| (first, false))
        };
        self.uses.0 = tilesets.iter().map(entry).collect();
        self.element(map, within)?;

        let uses = std::mem::take(&mut self.uses.0);
        let (used, unused): (Vec<_>, Vec<_>) =
            tilesets.into_iter().zip(uses).partition(|(_, it)| it.1);
        at_most(used.len(), MAX_TILESETS, "tilesets")?;
        for (nth, (mut tileset, _)) in used.into_iter().enumerate() {
            self.element(&mut tileset, within)?;
            map.children.insert(nth, tileset);
        }
        for (tileset, _) in unused.iter().take(MAX_TILESETS) {
            let name = self.sheet_name(tileset, within);
            self.unused_sheets.extend(name);
        }
        Ok(())
    }

    /// Even an unused tileset can tell which mode a map is for.
    fn sheet_name(&mut self, tileset: &Element, within: Within) -> Option<String> {
        let name =
            |tileset: &Element| Some(file_name(tileset.child("image")?.get("source")).to_owned());
        if tileset.get("source").is_empty() || self.totals.bytes > MAX_BYTES {
            return name(tileset);
        }
        let (_, bytes) = self.find(tileset.get("source"), within)?;
        name(&self.parse(&bytes, "tileset").ok()?)
    }

    /// As [`Scan::clean`], with the layer or object named in any problem.
    fn element(&mut self, element: &mut Element, within: Within) -> Result<(), Problem> {
        let id = |object: &Element| object.number("id").unwrap_or(0);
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
        let outer = self.is_in_tileset;
        self.is_in_tileset |= element.name == "tileset";
        for child in &mut element.children {
            self.element(child, within)?;
        }
        self.is_in_tileset = outer;
        if element.name == "layer" {
            let mut rewrite = Rewrite {
                is_infinite: self.is_infinite,
                uses: &mut self.uses,
                total_cells: &mut self.totals.cells,
            };
            rewrite.layer(element)?;
        }
        let is_whole = |it: &Element| it.name != "frame" || it.attributes.len() == 2;
        element.children.retain(is_whole);
        Ok(())
    }

    fn check(&mut self, element: &mut Element, within: Within) -> Result<()> {
        let totals = &mut self.totals;
        match element.name.as_str() {
            "map" => self.map(element),
            "tileset" => self.tileset(element, within),
            "object" => self.object(element, within),
            "layer" | "objectgroup" | "group" if !self.is_in_tileset => {
                at_most(add(&mut totals.layers, 1), MAX_LAYERS, "layers")
            }
            "property" => at_most(add(&mut totals.properties, 1), MAX_PROPERTIES, "properties"),
            "polygon" | "polyline" => {
                let corners = element.get("points").split(' ').count();
                at_most(add(&mut totals.corners, corners), MAX_CORNERS, "corners")
            }
            "image" => {
                let source = self.pictures.add(within.path, element.get("source"));
                element.set("source", source);
                for side in ["width", "height"] {
                    element.set(side, element.number(side).unwrap_or(0));
                }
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
        ensure!(
            within.root == "tileset" || tileset.number("firstgid").is_some(),
            "the tileset has no `firstgid`"
        );
        let source = tileset.get("source").to_owned();
        if source.is_empty() || within.root == "tileset" {
            let count = self.measure(tileset, within)?;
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

    /// Fills in what older Tiled and other editors leave out, and gives the count of tiles. That
    /// and the columns are 0 where nothing tells them.
    fn measure(&self, tileset: &mut Element, within: Within) -> Result<usize> {
        let [width, height, margin, spacing, mut columns, mut count] = [
            "tilewidth",
            "tileheight",
            "margin",
            "spacing",
            "columns",
            "tilecount",
        ]
        .map(|name| tileset.number(name).unwrap_or(0));
        if let Some(image) = tileset.child("image") {
            ensure!(
                width.min(height) > 0,
                "the tileset has no tile size; save it again in Tiled"
            );
            let stated = image.size().ok().filter(|size| size.min_element() > 0);
            let real = || {
                let (_, opening) =
                    self.folder
                        .find(image.get("source"), within.path, PNG_HEADER_BYTES)?;
                picture::size_of(&opening).ok()
            };
            let is_told = columns.min(count) > 0;
            let size = stated.or_else(|| if is_told { None } else { real() });
            let room = (size
                .unwrap_or_default()
                .saturating_add(UVec2::splat(spacing)))
            .saturating_sub(UVec2::splat(margin));
            let grid = room / (UVec2::new(width, height) + spacing);
            columns = if columns > 0 { columns } else { grid.x };
            count = if count > 0 {
                count
            } else {
                columns.saturating_mul(grid.y)
            };
        }
        let found = [
            ("tilewidth", width),
            ("tileheight", height),
            ("columns", columns),
            ("tilecount", count),
        ];
        found
            .into_iter()
            .for_each(|(name, value)| tileset.set(name, value));
        if tileset.get("tilerendersize") != "grid" {
            tileset.attributes.remove("tilerendersize");
        }
        Ok(count as usize)
    }

    fn object(&mut self, object: &mut Element, within: Within) -> Result<()> {
        if within.root == "map" {
            at_most(add(&mut self.totals.objects, 1), MAX_OBJECTS, "objects")?;
            self.uses.note(object.number("gid").unwrap_or(0));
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

    /// Failing all else, it looks among the game's own files.
    fn find(&self, source: &str, within: Within) -> Option<(PathBuf, Vec<u8>)> {
        let name = file_name(source).to_lowercase();
        let built_in = || {
            let in_mode = |mode: &&ModeInfo| assets::file(&format!("levels/{}/{name}", mode.name));
            Some((
                within.path.with_file_name(&name),
                MODES.iter().find_map(in_mode)?.to_vec(),
            ))
        };
        self.folder
            .find(source, within.path, MAX_BYTES)
            .or_else(built_in)
    }

    /// The path of the clean copy of a file that another names.
    fn neighbour(&mut self, source: &str, within: Within, root: &'static str) -> Result<PathBuf> {
        /// Stands in for a lost tileset, whose tiles can still be objects with a class.
        const NO_TILES: &[u8] = b"<tileset/>";
        let (key, name) = (
            folder_of(within.path).join(source).join(root),
            file_name(source),
        );
        if let Some(copy) = self.copies.get(&key) {
            return Ok(copy.clone());
        }
        let stand_in = (root == "tileset").then(|| (PathBuf::from(name), NO_TILES.to_vec()));
        let (path, bytes) = self.find(source, within).or(stand_in).with_context(|| {
            let name = quoted(name);
            format!("its template {name} cannot be found; keep it beside the map, or use Detach in Tiled")
        })?;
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
