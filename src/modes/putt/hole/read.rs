//! From a level's objects to a [`Hole`], or to what is wrong with them and where.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{Vec2, vec2};

use super::{
    BUMPER_RADIUS_PX, Barrier, Curve, Fall, GRAVE_RADIUS_PX, Gate, Grave, Hole, MOST_GATES,
    Material, Outline, Patch, Rail, Script, Slope, Style, Surface, TILE_PX, WALL_HALF_WIDTH_PX,
    boundary, script::choice,
};
use crate::{
    scene::Rect,
    sim::{Level, Object, Shape, TICKS_PER_SECOND, Tile, ticks},
};

const MOST_TILES_EACH_WAY: u32 = 64;
const MOST_OBJECTS: usize = 1000;
const MOST_CORNERS: usize = 600;
/// Patches and slopes together.
const MOST_AREAS: usize = 48;
const MOST_OUTLINE_PX: f32 = 60_000.0;
const MOST_GRAVE_PAIRS: usize = 4;
/// A shape may run this far off the map.
const OVERHANG_PX: f32 = 200.0;
/// Any faster, and a gate could step over the ball.
const FASTEST_GATE_PX_PER_S: f32 = 480.0;

pub const CLASSES: [&str; 18] = [
    "boundary", "tee", "ghost", "wall", "bumper", "gate", "grave", "slope", "hill", "bowl",
    "grass", "mud", "ice", "paving", "planks", "water", "lamp", "lesson",
];

impl Hole {
    pub fn read(level: &Level) -> Result<Self> {
        let objects = objects_within_limits(level)?;
        let mut hole = Self {
            script: Script::read(level)?,
            friction: level.properties.number_or("friction", 0.1, 10.0, 1.0)?,
            ..Self::default()
        };
        let of = |class: &'static str| objects.iter().filter(move |object| object.class == class);
        for object in &objects {
            hole.add(object)?;
        }
        hole.add_boundaries(of("boundary"))?;
        hole.pair_graves(of("grave"))?;
        hole.check_counts()?;
        hole.lay_rails();

        let [tee, ghost] = ["tee", "ghost"].map(|class| only(of(class), class));
        let (tee, ghost) = (tee?, ghost?);
        (hole.tee, hole.mouth) = (tee.centre, ghost.centre);
        hole.tee_facing = direction(tee).map_err(|what| tee.problem(what))?;
        for object in [tee, ghost].into_iter().chain(of("grave")) {
            hole.check_room(object.centre)
                .map_err(|what| object.problem(what))?;
        }
        Ok(hole)
    }

    fn add(&mut self, object: &Object) -> Result<()> {
        let added = match object.class.as_str() {
            "wall" => Outline::of(object)
                .and_then(|outline| barrier(object, outline))
                .map(|wall| self.walls.push(wall)),
            "gate" => gate(object).map(|gate| self.gates.push(gate)),
            "slope" | "hill" | "bowl" => slope(object).map(|slope| self.slopes.push(slope)),
            "grass" => self.add_patch(object, Surface::Grass),
            "mud" => self.add_patch(object, Surface::Mud),
            "ice" => self.add_patch(object, Surface::Ice),
            "paving" => self.add_patch(object, Surface::Paving),
            "planks" => self.add_patch(object, Surface::Planks),
            "water" => self.add_patch(object, Surface::Water),
            "boundary" | "tee" | "ghost" | "grave" | "lesson" => Ok(()),
            "bumper" => {
                self.bumpers.push(object.centre);
                Ok(())
            }
            class if class == "lamp" || is_only_a_picture(object) => {
                self.lamps
                    .extend((class == "lamp").then_some(object.centre));
                self.ornaments.push((object.tile, object.centre));
                Ok(())
            }
            _ => return Err(object.unknown(&CLASSES)),
        };
        added.map_err(|what| object.problem(what))
    }

    fn add_patch(&mut self, object: &Object, surface: Surface) -> Result<()> {
        self.patches.push(Patch {
            outline: area(object)?,
            surface,
            friction: object.properties.number("friction", 0.05, 20.0)?,
        });
        Ok(())
    }

    fn add_boundaries<'a>(&mut self, objects: impl Iterator<Item = &'a Object>) -> Result<()> {
        let (mut rings, mut lines) = (Vec::new(), Vec::new());
        for object in objects {
            match &object.shape {
                Shape::Polyline(corners) => lines.push((object, corners.as_slice())),
                _ => rings.push((object, area(object).map_err(|what| object.problem(what))?)),
            }
        }
        for (object, ring) in rings.into_iter().chain(boundary::rings(lines)?) {
            let ring = barrier(object, ring).map_err(|what| object.problem(what))?;
            self.boundaries.push(ring);
        }
        ensure!(
            !self.boundaries.is_empty(),
            "there is no boundary; draw a polygon around the course in an object \
             layer, and set its class to `boundary`"
        );
        Ok(())
    }

    fn pair_graves<'a>(&mut self, objects: impl Iterator<Item = &'a Object>) -> Result<()> {
        let mut by_name: BTreeMap<String, Vec<&Object>> = BTreeMap::new();
        for object in objects {
            let name = object.name.trim().to_lowercase();
            by_name.entry(name).or_default().push(object);
        }
        for namesakes in by_name.into_values() {
            let [a, b] = namesakes[..] else {
                return Err(namesakes[0].problem(format_args!(
                    "graves are paired by their names, and this name is on {}, not 2",
                    namesakes.len()
                )));
            };
            if a.centre.distance(b.centre) < 2.0 * GRAVE_RADIUS_PX {
                return Err(b.problem("it overlaps the other grave of its pair"));
            }
            let grave = |object: &Object| {
                let facing = direction(object).map_err(|what| object.problem(what))?;
                let pos = object.centre;
                anyhow::Ok(Grave { pos, facing })
            };
            self.graves.push([grave(a)?, grave(b)?]);
        }
        Ok(())
    }

    fn check_counts(&self) -> Result<()> {
        let areas = self.patches.iter().map(|patch| &patch.outline);
        let outlines = self.barriers().map(|barrier| &barrier.outline).chain(areas);
        let steps = outlines.flat_map(Outline::steps);
        let length_px: f32 = steps.map(|[from, to]| from.distance(to)).sum();
        at_most(self.gates.len(), MOST_GATES, "gates")?;
        at_most(self.graves.len(), MOST_GRAVE_PAIRS, "pairs of graves")?;
        let areas = self.patches.len() + self.slopes.len();
        at_most(areas, MOST_AREAS, "surfaces and slopes")?;
        at_most(
            length_px as usize,
            MOST_OUTLINE_PX as usize,
            "px of outlines",
        )
    }

    fn lay_rails(&mut self) {
        let curves = self.barriers().flat_map(|barrier| &barrier.outline.curves);
        let walls = curves.map(|&curve| Rail::new(curve, WALL_HALF_WIDTH_PX, Material::Wall));
        let bumpers = self.bumpers.iter().map(|&pos| {
            let post = Curve::Line { from: pos, to: pos };
            Rail::new(post, BUMPER_RADIUS_PX, Material::Bumper)
        });
        self.rails = walls.chain(bumpers).collect();
    }

    /// Whether a ball could lie at `pos`.
    fn check_room(&self, pos: Vec2) -> Result<(), &'static str> {
        let is_swept =
            |gate: &Gate| (0..gate.period_ticks).any(|phase| gate.rail_at(phase).gap(pos).0 < 0.0);
        if !self.is_on_course(pos) {
            Err("it is outside the boundary, or inside a wall; move it onto the course")
        } else if self.rails.iter().any(|rail| rail.gap(pos).0 < 0.0) {
            Err("it touches a wall or a bumper; move it clear")
        } else if self.surface_at(pos) == Surface::Water {
            Err("it is in the water; move it onto dry ground")
        } else if self.gates.iter().any(is_swept) {
            Err("it is in the way of a gate; move it clear")
        } else {
            Ok(())
        }
    }
}

/// The level's objects, and its painted tiles that have a class as if they were objects too.
fn objects_within_limits(level: &Level) -> Result<Vec<Object>> {
    level.check_tile_px(TILE_PX)?;
    if level.size.min_element() == 0 || level.size.max_element() > MOST_TILES_EACH_WAY {
        bail!(
            "the map is {}x{} tiles, but must be from 1 to {MOST_TILES_EACH_WAY} each way",
            level.size.x,
            level.size.y
        );
    }
    let painted = level.layers.iter().flat_map(|layer| {
        let tiles = level.cells().zip(&layer.tiles);
        let classed = tiles.filter(|&(_, &tile)| !level.class_of(tile).is_empty());
        classed.map(|(cell, &tile)| Object {
            layer: layer.name.clone(),
            class: level.class_of(tile).to_owned(),
            centre: level.centre_of(cell),
            ..Object::default()
        })
    });
    let all = level.objects.iter().cloned().chain(painted);
    let objects: Vec<Object> = all.take(MOST_OBJECTS + 1).collect();
    if objects.len() > MOST_OBJECTS {
        bail!("there are more than {MOST_OBJECTS} objects, which is the limit");
    }

    let room = Rect::new(Vec2::ZERO, level.size_px()).shrunk(-OVERHANG_PX);
    let mut corner_count = 0;
    for object in &objects {
        let (corners, count) = match &object.shape {
            Shape::Polygon(corners) | Shape::Polyline(corners) => (&corners[..], corners.len()),
            Shape::Ellipse => (&[][..], 12),
            Shape::Rectangle if object.tile == Tile::NONE => (&[][..], 4),
            _ => (&[][..], 0),
        };
        corner_count += count;
        let ends = [-0.5, 0.5].map(|side| object.centre + object.size * side);
        if !corners.iter().chain(&ends).all(|&at| room.contains(at)) {
            return Err(object.problem("it lies off the map; move it, or enlarge the map"));
        }
    }
    at_most(corner_count, MOST_CORNERS, "corners").map(|()| objects)
}

/// An object with no class goes by its name, which an ornament is free to have.
fn is_only_a_picture(object: &Object) -> bool {
    object.tile != Tile::NONE && object.class == object.name.trim().to_lowercase()
}

fn at_most(count: usize, limit: usize, things: &str) -> Result<()> {
    ensure!(
        count <= limit,
        "there are {count} {things}; the limit is {limit}"
    );
    Ok(())
}

fn only<'a>(mut objects: impl Iterator<Item = &'a Object>, class: &str) -> Result<&'a Object> {
    let first = objects.next().with_context(|| {
        format!(
            "there is no {class}; put a point inside the boundary in an object layer, and set \
             its class to `{class}`"
        )
    })?;
    match objects.next() {
        Some(second) => Err(second.problem(format_args!("a hole has only one {class}"))),
        None => Ok(first),
    }
}

fn direction(object: &Object) -> Result<Option<Vec2>> {
    let degrees = object.properties.number("toward", -360.0, 360.0)?;
    Ok(degrees.map(|degrees| Vec2::from_angle(degrees.to_radians())))
}

fn area(object: &Object) -> Result<Outline> {
    let outline = Outline::of(object)?;
    ensure!(
        outline.is_closed,
        "a line has no inside; draw it as a polygon"
    );
    Ok(outline)
}

fn barrier(object: &Object, outline: Outline) -> Result<Barrier> {
    let styles = [
        ("stone", Style::Stone),
        ("hedge", Style::Hedge),
        ("wood", Style::Wood),
    ];
    let style = choice(&object.properties, "style", &styles)?;
    Ok(Barrier { outline, style })
}

fn slope(object: &Object) -> Result<Slope> {
    let no_direction = "a slope needs the property `toward`: 0 falls to the right, and 90 down";
    Ok(Slope {
        outline: area(object)?,
        fall: match object.class.as_str() {
            "hill" => Fall::Outward,
            "bowl" => Fall::Inward,
            _ => Fall::Toward(direction(object)?.context(no_direction)?),
        },
        pull_px_per_s2: object.properties.number_or("pull", 1.0, 1000.0, 300.0)?,
    })
}

fn gate(object: &Object) -> Result<Gate> {
    let ends = match &object.shape {
        Shape::Polyline(corners) => <[Vec2; 2]>::try_from(corners.as_slice()).ok(),
        _ => None,
    };
    let number = |name, limit: f32| object.properties.number_or(name, -limit, limit, 0.0);
    let period_s = object.properties.number_or("period_s", 0.5, 20.0, 4.0)?;
    let gate = Gate {
        ends: ends.context("draw a gate as a line with two points")?,
        slide: vec2(number("slide_x", 1000.0)?, number("slide_y", 1000.0)?),
        swing_degrees: number("swing", 360.0)?,
        period_ticks: ticks(period_s),
    };
    let fastest = gate.fastest_px_per_tick() * TICKS_PER_SECOND as f32;
    match fastest <= FASTEST_GATE_PX_PER_S {
        true => Ok(gate),
        false => Err(anyhow!(
            "it moves at {fastest:.0} px/s, and the limit is {FASTEST_GATE_PX_PER_S}; raise its \
             `period_s`"
        )),
    }
}
