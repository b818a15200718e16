//! What a level's objects mean, and what can be wrong with one.

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::{
    TILE,
    bounds::{Bounds, cell_at},
    foe::Species,
    mario,
    route::Route,
    terrain::Grid,
};
use crate::sim::{Level, Object, Shape};

pub const CLASSES: [&str; 19] = [
    "start",
    "goal",
    "princess",
    "checkpoint",
    "moonstone",
    "sign",
    "pipe",
    "exit",
    "lift",
    "ghost-platform",
    "rat",
    "snail",
    "bat",
    "imp",
    "boo",
    "boss",
    "roofs",
    "hall",
    "underground",
];
const MOST_CORNERS: usize = 32;
const MOST_SIGN_CHARACTERS: usize = 100;
const SMALLEST_ARENA: IVec2 = ivec2(12 * TILE, 8 * TILE);
/// A bat with no line of its own flies this far to either side.
const BAT_RANGE_PX: f32 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Setting {
    Roofs,
    /// Indoors, by lamplight.
    Hall,
    /// Where the torch is the only light.
    Underground,
}

/// A part of the map that the camera keeps to. Only a pipe leads from one to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Area {
    pub bounds: Bounds,
    pub setting: Setting,
}

#[derive(Clone, Debug)]
pub struct Thing {
    pub what: What,
    /// Where it can be touched, or everywhere that its route takes it.
    pub bounds: Bounds,
}

#[derive(Clone, Debug)]
pub enum What {
    Start,
    Goal,
    Princess,
    Checkpoint,
    Moonstone,
    Sign(String),
    /// With the place where his feet come out.
    Pipe(IVec2),
    /// With its width in px.
    Lift(Route, i32),
    GhostPlatform,
    Foe(Species),
    Bat(Route),
    /// Its bounds are the arena.
    Boss,
}

pub fn read(level: &Level, grid: &Grid) -> Result<(Vec<Thing>, Vec<Area>)> {
    let (mut things, mut areas) = (Vec::new(), Vec::new());
    for object in &level.objects {
        if !CLASSES.contains(&object.class.as_str()) {
            return Err(object.unknown(&CLASSES));
        }
        let reader = Reader {
            level,
            grid,
            object,
        };
        let read = reader.check_place().and_then(|()| {
            areas.extend(reader.area()?);
            things.extend(reader.thing()?);
            Ok(())
        });
        read.map_err(|what| object.problem(what))?;
    }
    for class in ["start", "boss"] {
        if let Some(second) = level.objects_of(class).nth(1) {
            return Err(second.problem(format_args!("a level has only one {class}")));
        }
    }
    Ok((things, areas))
}

struct Reader<'a> {
    level: &'a Level,
    grid: &'a Grid,
    object: &'a Object,
}

impl Reader<'_> {
    fn check_place(&self) -> Result<()> {
        let Object { centre, size, .. } = *self.object;
        let is_within = |pair: Vec2, scale: f32| {
            pair.cmpge(Vec2::ZERO).all() && pair.cmple(self.level.size_px() * scale).all()
        };
        ensure!(
            is_within(centre, 1.0) && is_within(size, 2.0),
            "it is outside the map; move it in"
        );
        Ok(())
    }

    fn bounds(&self) -> Bounds {
        let Object { centre, size, .. } = *self.object;
        let corner = |side: f32| (centre + size * side).round().as_ivec2();
        Bounds {
            min: corner(-0.5),
            max: corner(0.5),
        }
    }

    /// Where a body of this size can stand. A marker that is sunk a little into a floor is lifted.
    fn footing(&self, size: IVec2) -> Result<IVec2> {
        let is_free = |&feet: &IVec2| {
            !Bounds::standing(feet, size)
                .cells()
                .any(|cell| self.grid.kind(cell).is_solid())
        };
        let sideways = [0, size.x / 2, -size.x / 2].into_iter();
        let mut nearby =
            sideways.flat_map(|x| (0..TILE).map(move |up| self.bounds().feet() + ivec2(x, -up)));
        nearby
            .find(is_free)
            .context("it is inside a wall; move it into the open")
    }

    /// The line between two rows of tiles that is nearest to it.
    fn mouth(&self) -> IVec2 {
        let feet = self.bounds().feet();
        feet.with_y(cell_at(feet + TILE / 2).y * TILE)
    }

    fn area(&self) -> Result<Option<Area>> {
        let setting = match self.object.class.as_str() {
            "roofs" => Setting::Roofs,
            "hall" => Setting::Hall,
            "underground" => Setting::Underground,
            _ => return Ok(None),
        };
        let snapped = |corner| cell_at(corner + TILE / 2).clamp(IVec2::ZERO, self.grid.size) * TILE;
        let bounds = Bounds {
            min: snapped(self.bounds().min),
            max: snapped(self.bounds().max),
        };
        ensure!(
            bounds.size().min_element() >= 3 * TILE,
            "an area must be a rectangle of at least 3 by 3 tiles"
        );
        Ok(Some(Area { bounds, setting }))
    }

    fn thing(&self) -> Result<Option<Thing>> {
        let feet = self.bounds().feet();
        let standing = |width, height| Bounds::standing(feet, ivec2(width, height));
        let for_mario = |size| anyhow::Ok(Bounds::standing(self.footing(mario::SMALL)?, size));
        let walker = |species: Species| {
            let bounds = Bounds::standing(self.footing(species.size())?, species.size());
            anyhow::Ok((What::Foe(species), bounds))
        };
        let (what, bounds) = match self.object.class.as_str() {
            "start" => (What::Start, for_mario(mario::SMALL)?),
            // Taller than a jump, so that nobody misses one by leaping over it.
            "checkpoint" => (What::Checkpoint, for_mario(ivec2(TILE, 8 * TILE))?),
            "goal" => (What::Goal, standing(TILE, 2 * TILE)),
            "princess" => (What::Princess, standing(3 * TILE, 2 * TILE)),
            "moonstone" => (What::Moonstone, standing(TILE, TILE)),
            "sign" => (What::Sign(self.words()?), standing(7 * TILE, 5 * TILE)),
            "pipe" => (
                What::Pipe(self.far_end()?),
                Bounds::standing(self.mouth(), ivec2(TILE, 2)),
            ),
            "rat" => walker(Species::Rat)?,
            "snail" => walker(Species::Snail)?,
            "imp" => (
                What::Foe(Species::Imp),
                Bounds::standing(self.mouth(), Species::Imp.size()),
            ),
            "boo" => (What::Foe(Species::Boo), standing(TILE, TILE)),
            "bat" => {
                let sides =
                    [1.0, -1.0].map(|side| self.object.centre + Vec2::X * side * BAT_RANGE_PX);
                let route = self.route(self.line().unwrap_or(&sides))?;
                let bounds = span(&route, TILE);
                (What::Bat(route), bounds)
            }
            "lift" => {
                let no_line = "a lift must be a polyline: the way that it goes";
                let route = self.route(self.line().context(no_line)?)?;
                let tiles = self.object.properties.number_or("width", 1.0, 12.0, 3.0)?;
                let width = tiles as i32 * TILE;
                let bounds = span(&route, width);
                (What::Lift(route, width), bounds)
            }
            "ghost-platform" => (What::GhostPlatform, self.ghost_platform()?),
            "boss" => (What::Boss, self.arena()?),
            _ => return Ok(None),
        };
        Ok(Some(Thing { what, bounds }))
    }

    fn words(&self) -> Result<String> {
        let text = self.object.properties.text("text").unwrap_or_default();
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        ensure!(
            (1..=MOST_SIGN_CHARACTERS).contains(&words.chars().count()),
            "a sign needs a property `text` of 1 to {MOST_SIGN_CHARACTERS} characters"
        );
        Ok(words)
    }

    fn far_end(&self) -> Result<IVec2> {
        let to = self.object.properties.text("to").unwrap_or_default().trim();
        let id = to.parse().ok();
        let is_named =
            |end: &&Object| Some(end.id) == id || (!to.is_empty() && end.name.trim() == to);
        let mut ends = self
            .level
            .objects_of("exit")
            .chain(self.level.objects_of("pipe"));
        let object = ends.find(is_named).context(
            "its property `to` must be an `exit` or another `pipe`, by object or by name",
        )?;
        let end = Reader { object, ..*self };
        end.check_place()
            .and_then(|()| end.footing(mario::SMALL))
            .map_err(|what| anyhow!("it leads to object {}, but {what:#}", object.id))
    }

    fn line(&self) -> Option<&[Vec2]> {
        match &self.object.shape {
            Shape::Polyline(corners) | Shape::Polygon(corners) => Some(corners),
            _ => None,
        }
    }

    fn route(&self, corners: &[Vec2]) -> Result<Route> {
        let is_near = |corner: &Vec2| corner.abs().cmple(self.level.size_px() + 1000.0).all();
        if !(2..=MOST_CORNERS).contains(&corners.len()) || !corners.iter().all(is_near) {
            bail!("its line must have 2 to {MOST_CORNERS} corners, on the map");
        }
        let properties = &self.object.properties;
        Ok(Route {
            corners: corners.to_vec(),
            speed: properties.number("speed", 5.0, 400.0)?,
            head_start: properties.number_or("head-start", 0.0, 1.0, 0.0)?,
        })
    }

    fn ghost_platform(&self) -> Result<Bounds> {
        let Bounds { min, max } = self.bounds();
        match (max.x - min.x + TILE / 2) / TILE {
            tiles @ 1..=32 => Ok(Bounds {
                min,
                max: min + ivec2(tiles * TILE, TILE / 2),
            }),
            _ => bail!("it must be a rectangle from 1 to 32 tiles wide"),
        }
    }

    fn arena(&self) -> Result<Bounds> {
        let least = SMALLEST_ARENA / TILE;
        ensure!(
            self.bounds().size().cmpge(SMALLEST_ARENA).all(),
            "it must be a rectangle of at least {} by {} tiles: the arena, down to its floor",
            least.x,
            least.y
        );
        Ok(self.bounds())
    }
}

fn span(route: &Route, width: i32) -> Bounds {
    let corners = || route.corners.iter().map(|corner| corner.as_ivec2());
    let line = Bounds {
        min: corners().fold(IVec2::MAX, IVec2::min),
        max: corners().fold(IVec2::MIN, IVec2::max),
    };
    line.grown(ivec2(width / 2, TILE))
}
