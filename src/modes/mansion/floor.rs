//! A floor of the house, worked out once from its level: what stops feet, what stops light, and
//! where the rooms, candles and lamps are.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::{IVec2, Vec2};

use crate::{
    scene::Rect,
    sim::{Level, Object, Wall, Walls},
};

pub const TILE_PX: u32 = 32;
const TILE: f32 = TILE_PX as f32;
/// A boo's place on the screen is 16 bits.
const LONGEST_SIDE_TILES: u32 = 1000;
const MOST_OF_EACH_OBJECT: usize = 4000;
const PILLAR_RADIUS_PX: f32 = 12.0;
/// Light goes this far short of a solid's far side.
const SHADOW_INSET_PX: f32 = 6.0;
const LAMP_RADIUS_PX: f32 = 150.0;
pub const CLASSES: [&str; 4] = ["start", "room", "candle", "lamp"];
/// Mario's body is a circle at his knees. It takes in his torch, which so never enters a wall.
const KNEES: Vec2 = Vec2::new(0.0, 7.0);
const BODY_RADIUS_PX: f32 = 11.0;

/// Of a cell's tiles, the latest in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Open,
    Pillar,
    /// Stops feet and not light.
    Low,
    Solid,
}

pub struct Room {
    pub name: String,
    pub rect: Rect,
    pub candles: Vec<usize>,
}

/// A sconce or a hearth that always burns.
pub struct Fixture {
    pub flame: Vec2,
    /// Before the wall that the flame is on.
    pub light: Vec2,
    pub radius_px: f32,
}

pub struct Floor {
    pub level: Arc<Level>,
    pub walls: Walls,
    pub start: Vec2,
    pub rooms: Vec<Room>,
    pub candles: Vec<Vec2>,
    pub lamps: Vec<Fixture>,
    cells: Vec<Cell>,
    no_walls: Walls,
}

impl Floor {
    pub fn new(level: Arc<Level>) -> Result<Self> {
        if level.tile_px != TILE_PX || level.size.max_element() > LONGEST_SIDE_TILES {
            bail!("a floor has tiles of {TILE_PX} px, and at most {LONGEST_SIDE_TILES} each way");
        }
        let cell = |at: IVec2| {
            let kinds = level.classes_at(at).map(|class| match class {
                "wall" | "furniture" => Cell::Solid,
                "pillar" => Cell::Pillar,
                "low" => Cell::Low,
                _ => Cell::Open,
            });
            kinds.max().unwrap_or(Cell::Open)
        };
        let mut floor = Self {
            cells: level.cells().map(cell).collect(),
            level: Arc::clone(&level),
            walls: Walls::default(),
            no_walls: Walls::default(),
            start: Vec2::ZERO,
            rooms: Vec::new(),
            candles: Vec::new(),
            lamps: Vec::new(),
        };
        floor.start = floor.find_start()?;
        for object in &level.objects {
            floor.furnish(object)?;
        }
        for (index, &candle) in floor.candles.iter().enumerate() {
            if let Some(room) = floor.room_at(candle) {
                floor.rooms[room].candles.push(index);
            }
        }
        floor.walls = Walls::new(floor.outlines(), level.size_px());
        Ok(floor)
    }

    fn find_start(&self) -> Result<Vec2> {
        let is_unknown = |object: &&Object| !CLASSES.contains(&&*object.class);
        if let Some(unknown) = self.level.objects.iter().find(is_unknown) {
            return Err(unknown.unknown(&CLASSES));
        }
        let mut starts = self.level.objects_of("start");
        let start = starts.next().context(
            "the floor has no start; in an object layer, add a point whose class is `start`",
        )?;
        match starts.next() {
            Some(second) => Err(second.problem("there is another start already; keep one")),
            None => self
                .on_open_floor(start)
                .map(|pos| self.walk(pos, Vec2::ZERO)),
        }
    }

    fn on_open_floor(&self, object: &Object) -> Result<Vec2> {
        let cell = self.level.cell_at(object.centre);
        match self.level.index_of(cell) {
            None => Err(object.problem("it is outside the map; move it onto the floor")),
            Some(_) if self.is_open(cell) => Ok(object.centre),
            Some(_) => Err(object.problem(format_args!(
                "it is in a wall or furniture, at column {}, row {}; move it onto open floor",
                cell.x, cell.y
            ))),
        }
    }

    fn furnish(&mut self, object: &Object) -> Result<()> {
        match &*object.class {
            "room" if object.size.min_element() < 1.0 => {
                return Err(object.problem("draw a room as a rectangle"));
            }
            "room" => self.rooms.push(Room {
                name: object.name.chars().take(40).collect(),
                rect: Rect::around(object.centre, object.size),
                candles: Vec::new(),
            }),
            "candle" => self.candles.push(self.on_open_floor(object)?),
            "lamp" => {
                let radius = object
                    .properties
                    .number_or("radius", 16.0, 400.0, LAMP_RADIUS_PX);
                self.lamps.push(Fixture {
                    flame: object.centre,
                    light: self.out_of_the_wall(object.centre),
                    radius_px: radius.map_err(|why| object.problem(why))?,
                });
            }
            _ => {}
        }
        let counts = [self.rooms.len(), self.candles.len(), self.lamps.len()];
        match counts.iter().any(|&count| count > MOST_OF_EACH_OBJECT) {
            true => Err(object.problem(format_args!(
                "a floor can have at most {MOST_OF_EACH_OBJECT} of these"
            ))),
            false => Ok(()),
        }
    }

    /// No light leaves a solid, so a lamp on one shines from just before it.
    fn out_of_the_wall(&self, pos: Vec2) -> Vec2 {
        let ways = [Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y];
        // A wall shows its south face, so that is the likeliest way, and gets a head start.
        let reach =
            |way: Vec2, step: u8| way * f32::from(step) * if way == Vec2::Y { 8.0 } else { 3.0 };
        let mut places = (0..16).flat_map(|step| ways.map(|way| pos + reach(way, step)));
        places
            .find(|&place| self.cell(self.level.cell_at(place)) != Cell::Solid)
            .unwrap_or(pos)
    }

    fn outlines(&self) -> Vec<Wall> {
        let is_solid = |cell| self.cell(cell) == Cell::Solid;
        let mut walls = Wall::around_cells(self.level.size, TILE, SHADOW_INSET_PX, is_solid);
        let is_pillar = |&cell: &IVec2| self.cell(cell) == Cell::Pillar;
        for pillar in self.level.cells().filter(is_pillar) {
            let corners: [Vec2; 8] = std::array::from_fn(|nth| {
                let turn = Vec2::from_angle((nth as f32 + 0.5) * std::f32::consts::FRAC_PI_4);
                self.level.centre_of(pillar) + turn * PILLAR_RADIUS_PX
            });
            walls.extend(Wall::around(&corners));
        }
        walls
    }

    pub fn walls_unless(&self, light_passes: bool) -> &Walls {
        match light_passes {
            true => &self.no_walls,
            false => &self.walls,
        }
    }

    /// Outside the map, all is solid.
    pub fn cell(&self, cell: IVec2) -> Cell {
        self.level
            .index_of(cell)
            .map_or(Cell::Solid, |index| self.cells[index])
    }

    pub fn is_open(&self, cell: IVec2) -> bool {
        self.cell(cell) == Cell::Open
    }

    pub fn is_open_at(&self, pos: Vec2) -> bool {
        self.is_open(self.level.cell_at(pos))
    }

    pub fn room_at(&self, pos: Vec2) -> Option<usize> {
        self.rooms.iter().position(|room| room.rect.contains(pos))
    }

    /// Where a step of under 10 px takes Mario. He slides along walls and round corners.
    pub fn walk(&self, from: Vec2, step: Vec2) -> Vec2 {
        let mut knees = from + step + KNEES;
        for _ in 0..3 {
            match self.deepest_overlap(knees) {
                Some(push) => knees += push,
                None => return knees - KNEES,
            }
        }
        match self
            .deepest_overlap(knees)
            .is_none_or(|push| push.length() < 0.1)
        {
            true => knees - KNEES,
            // Wedged between two things.
            false => from,
        }
    }

    /// The way out of whatever his body is deepest in.
    fn deepest_overlap(&self, knees: Vec2) -> Option<Vec2> {
        let first = self.level.cell_at(knees - BODY_RADIUS_PX);
        let near = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| first + offset);
        let push = |cell: IVec2| {
            let centre = self.level.centre_of(cell);
            let (nearest, reach) = match self.cell(cell) {
                Cell::Open => return None,
                Cell::Pillar => (centre, BODY_RADIUS_PX + PILLAR_RADIUS_PX),
                Cell::Low | Cell::Solid => (
                    knees.clamp(centre - TILE / 2.0, centre + TILE / 2.0),
                    BODY_RADIUS_PX,
                ),
            };
            let depth = reach - knees.distance(nearest);
            (depth > 0.01).then(|| (knees - nearest).normalize_or(Vec2::NEG_Y) * depth)
        };
        near.into_iter()
            .filter_map(push)
            .max_by_key(|push| push.length_squared().to_bits())
    }
}

/// What makes a level unplayable.
pub fn check(level: &Level) -> Result<()> {
    Floor::new(Arc::new(level.clone())).map(drop)
}
