//! A level made ready to run: its grid, its areas, and its things sorted by place. It never
//! changes, so every copy of a game shares it.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::IVec2;

use super::{
    TILE,
    bounds::Bounds,
    terrain::{Grid, Kind},
    things::{self, Area, Setting, Thing, What},
};
use crate::sim::{Level, Tile, Wall, Walls};

const MOST_COLUMNS: u32 = 4096;
const MOST_ROWS: u32 = 256;
const MOST_OBJECTS: usize = 4000;
const MOST_AREAS: usize = 64;
/// Things are sorted into upright strips of this width.
const STRIP_PX: i32 = 256;
const MOST_THINGS_PER_STRIP: usize = 200;
/// Light goes this far into a solid tile, which shows its rim.
const LIT_RIM_PX: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sky {
    Dusk,
    Night,
    Mist,
    Storm,
}

#[derive(Debug)]
pub struct Course {
    pub level: Arc<Level>,
    pub grid: Arc<Grid>,
    /// What each tile of the tileset is, by its id.
    tile_kinds: Vec<Kind>,
    pub walls: Walls,
    pub sky: Sky,
    pub seconds: Option<f32>,
    pub start: IVec2,
    pub things: Vec<Thing>,
    has_princess: bool,
    /// The last is the whole map.
    areas: Vec<Area>,
    strips: Vec<Vec<u16>>,
}

impl Course {
    pub fn read(level: Arc<Level>) -> Result<Self> {
        check_size(&level)?;
        let grid = Arc::new(Grid::read(&level)?);
        let whole = Bounds {
            min: IVec2::ZERO,
            max: grid.size * TILE,
        };
        let (things, mut areas) = things::read(&level, &grid)?;
        if areas.len() > MOST_AREAS {
            bail!("it has more than {MOST_AREAS} areas");
        }
        areas.push(Area {
            bounds: whole,
            setting: Setting::Roofs,
        });

        let find = |wanted: fn(&What) -> bool| things.iter().find(|thing| wanted(&thing.what));
        let start = find(|what| matches!(what, What::Start))
            .context("it has no start; add an object of the class `start`")?;
        find(|what| matches!(what, What::Goal | What::Princess))
            .context("it has no goal; add an object of the class `goal` or `princess`")?;

        let mut strips = vec![Vec::new(); (whole.max.x / STRIP_PX + 1) as usize];
        for (index, thing) in (0..).zip(&things) {
            for strip in strips_of(thing.bounds, strips.len()) {
                strips[strip].push(index);
            }
        }
        if let Some(strip) = strips
            .iter()
            .position(|strip| strip.len() > MOST_THINGS_PER_STRIP)
        {
            let column = strip as i32 * STRIP_PX / TILE;
            bail!(
                "more than {MOST_THINGS_PER_STRIP} objects crowd the {} columns from column {column}",
                STRIP_PX / TILE
            );
        }
        let is_solid = |cell| grid.kind(cell) == Kind::Solid;
        let outline = Wall::around_cells(level.size, TILE as f32, LIT_RIM_PX, is_solid);
        let outline = outline.into_iter().map(Wall::reversed);
        let kinds = level.tile_classes.iter().map(|class| Kind::of_class(class));
        Ok(Self {
            tile_kinds: kinds.map(Option::unwrap_or_default).collect(),
            walls: Walls::new(outline, level.size_px()),
            sky: read_sky(&level)?,
            seconds: level.properties.number("seconds", 1.0, 3600.0)?,
            start: start.bounds.feet(),
            has_princess: find(|what| matches!(what, What::Princess)).is_some(),
            level,
            grid,
            things,
            areas,
            strips,
        })
    }

    pub fn kind_of(&self, tile: Tile) -> Kind {
        let kind = tile.id().and_then(|id| self.tile_kinds.get(id as usize));
        kind.copied().unwrap_or_default()
    }

    pub fn thing(&self, index: u16) -> &Thing {
        &self.things[usize::from(index)]
    }

    /// Each thing that touches `bounds`, once, at a cost that the level's length does not change.
    pub fn things_in(&self, bounds: Bounds) -> impl Iterator<Item = (u16, &Thing)> {
        let strips = strips_of(bounds, self.strips.len());
        let first = strips.start;
        strips.flat_map(move |strip| {
            let found = self.strips[strip]
                .iter()
                .map(|&index| (index, self.thing(index)));
            found.filter(move |(_, thing)| {
                let begins_here = thing.bounds.min.x >= strip as i32 * STRIP_PX;
                thing.bounds.overlaps(bounds) && (begins_here || strip == first)
            })
        })
    }

    /// What is said at its goal.
    pub fn cheer(&self) -> &'static str {
        if self.has_princess {
            "She is free!"
        } else {
            "Safe across!"
        }
    }

    /// The area in which feet at this place stand.
    pub fn area_at(&self, feet: IVec2) -> Area {
        let mut areas = self.areas.iter();
        let found = areas.find(|area| area.bounds.contains(feet - IVec2::Y));
        *found.unwrap_or(&self.areas[self.areas.len() - 1])
    }
}

fn strips_of(bounds: Bounds, count: usize) -> std::ops::Range<usize> {
    let strip = |x: i32| ((x / STRIP_PX).max(0) as usize).min(count - 1);
    strip(bounds.min.x)..strip(bounds.max.x) + 1
}

fn check_size(level: &Level) -> Result<()> {
    let (columns, rows) = level.size.into();
    level.check_tile_px(TILE as u32)?;
    ensure!(
        (1..=MOST_COLUMNS).contains(&columns) && (1..=MOST_ROWS).contains(&rows),
        "it is {columns} by {rows} tiles, but must be from 1 by 1 to {MOST_COLUMNS} by {MOST_ROWS}"
    );
    ensure!(
        level.objects.len() <= MOST_OBJECTS,
        "it has more than {MOST_OBJECTS} objects"
    );
    Ok(())
}

fn read_sky(level: &Level) -> Result<Sky> {
    let name = level.properties.text("sky").unwrap_or("night");
    match name.trim().to_lowercase().as_str() {
        "dusk" => Ok(Sky::Dusk),
        "night" => Ok(Sky::Night),
        "mist" => Ok(Sky::Mist),
        "storm" => Ok(Sky::Storm),
        _ => bail!("the map's property `sky` must be one of: dusk, night, mist, storm"),
    }
}
