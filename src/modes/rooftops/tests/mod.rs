//! The rules, tried on small levels that are drawn as text.

mod authors;
mod boss;
mod enemies;
mod journey;
mod levels;
mod looks;
mod movement;
mod things;

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use glam::{IVec2, Vec2, ivec2, uvec2, vec2};

use super::{
    INFO, TILE, cues,
    foe::Doing,
    game::Rooftops,
    mario::Power,
    rules::Rules,
    world::{Phase, World},
};
use crate::{
    files::rules::preset,
    modes::{Mode, Observable, Outcome, Setup},
    scene::{Display, Viewport},
    sim::{Buttons, Command, Cue, Flip, Level, Object, Random, Scratch, Shape, Tile, TileLayer},
};

const TILES: [(char, &str); 9] = [
    ('#', "solid"),
    ('-', "ledge"),
    ('^', "spikes"),
    ('o', "coin"),
    ('B', "brick"),
    ('?', "coin-block"),
    ('P', "power-block"),
    ('|', "gate"),
    ('%', "false-wall"),
];
const OBJECTS: [(char, &str); 10] = [
    ('M', "start"),
    ('G', "goal"),
    ('C', "checkpoint"),
    ('*', "moonstone"),
    ('r', "rat"),
    ('s', "snail"),
    ('v', "bat"),
    ('i', "imp"),
    ('b', "boo"),
    ('Q', "princess"),
];
/// Rows of open sky above every drawing.
const HEADROOM: usize = 8;

/// A drawing's rows are the level's last. Unless it has a goal, there is one out of reach.
fn level(rows: &[&str]) -> Level {
    let size = uvec2(rows[0].len() as u32, (rows.len() + HEADROOM) as u32);
    let mut level = Level {
        name: "test".to_owned(),
        size,
        tile_px: TILE as u32,
        tile_classes: TILES.map(|(_, class)| class.to_owned()).into(),
        ..Level::default()
    };
    let mut tiles = vec![Tile::NONE; size.x as usize * HEADROOM];
    for (y, row) in (HEADROOM..).zip(rows) {
        assert_eq!(row.len(), size.x as usize);
        for (x, mark) in row.chars().enumerate() {
            let id = TILES.iter().position(|&(known, _)| known == mark);
            tiles.push(id.map_or(Tile::NONE, |id| Tile::new(id as u32, Flip::default())));
            if let Some((_, class)) = OBJECTS.iter().find(|&&(known, _)| known == mark) {
                add(&mut level, class, vec2(x as f32, y as f32), Vec2::ONE);
            }
        }
    }
    level.layers.push(TileLayer {
        tiles,
        ..TileLayer::default()
    });
    if !rows.concat().contains(['G', 'Q']) {
        add(&mut level, "goal", Vec2::ZERO, Vec2::ZERO);
    }
    level
}

/// A rectangle, in tiles.
fn add<'a>(level: &'a mut Level, class: &str, corner: Vec2, size: Vec2) -> &'a mut Object {
    let id = level.objects.len() as u32 + 1;
    level.objects.push_mut(Object {
        id,
        class: class.to_owned(),
        centre: (corner + size / 2.0) * TILE as f32,
        size: size * TILE as f32,
        shape: Shape::Rectangle,
        ..Object::default()
    })
}

fn set(object: &mut Object, name: &str, value: &str) {
    object
        .properties
        .0
        .insert(name.to_owned(), value.to_owned());
}

/// The height of the top of a drawing's row.
fn top_of(row: i32) -> i32 {
    (row + HEADROOM as i32) * TILE
}

/// Reading the built-in levels takes a while, so the tests share them.
fn whole_game() -> &'static Setup {
    static SETUP: std::sync::OnceLock<Setup> = std::sync::OnceLock::new();
    SETUP.get_or_init(|| preset(&INFO, "normal", 1).unwrap())
}

fn setup_for(level: impl Into<Arc<Level>>) -> Setup {
    Setup {
        levels: vec![level.into()],
        first_level: None,
        ..whole_game().clone()
    }
}

fn phone(width: u32, height: u32) -> Viewport {
    Viewport::new(Display {
        page_pixel_ratio: Some(1.0),
        ..Display::plain(uvec2(width, height))
    })
}

/// Actions as in a script, such as `right+action`.
fn command(actions: &str) -> Command {
    let has = |action| actions.split('+').any(|held| held == action);
    let axis = |less, more| i8::from(has(more)) - i8::from(has(less));
    let buttons = [
        ("action", Buttons::ACTION),
        ("light", Buttons::LIGHT),
        ("fire", Buttons::FIRE),
        ("lock", Buttons::LOCK),
    ];
    let held = buttons
        .into_iter()
        .fold(Buttons::NONE, |held, (name, button)| {
            held.with(button, has(name))
        });
    Command::keys([axis("left", "right"), axis("up", "down")], held)
}

#[derive(Clone)]
struct Trial {
    game: Rooftops,
    cues: Vec<Cue>,
}

impl Trial {
    fn new(rows: &[&str]) -> Self {
        Self::on(level(rows))
    }

    fn on(level: impl Into<Arc<Level>>) -> Self {
        Self::of(&setup_for(level))
    }

    fn of(setup: &Setup) -> Self {
        Self {
            game: Rooftops::new(setup).unwrap(),
            cues: Vec::new(),
        }
    }

    fn tuned(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        change(Arc::make_mut(&mut self.game.world.rules));
        self
    }

    fn with(mut self, power: Power) -> Self {
        self.mario.power = power;
        self
    }

    fn press(&mut self, command: Command) {
        let mut scratch = Scratch::default();
        self.game.step(&[command], &mut scratch);
        self.cues
            .extend(scratch.events.iter().map(|event| event.cue));
    }

    fn hold(&mut self, ticks: u32, actions: &str) -> &mut Self {
        (0..ticks).for_each(|_| self.press(command(actions)));
        self
    }

    /// Returns how many ticks it took.
    #[track_caller]
    fn until(&mut self, actions: &str, is_done: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..2000 {
            if is_done(self) {
                return ticks;
            }
            self.press(command(actions));
        }
        panic!("it never happened; Mario is at {}", self.feet());
    }

    fn heard(&self, cue: Cue) -> usize {
        self.cues.iter().filter(|&&heard| heard == cue).count()
    }

    fn feet(&self) -> IVec2 {
        self.mario.body.feet
    }

    /// Lets him fall from a little above something.
    fn drop_onto(&mut self, top: IVec2) {
        let World { mario, terrain, .. } = &mut self.game.world;
        mario.place(top - ivec2(0, 10), terrain);
        mario.body.velocity.y = 200.0;
    }
}

impl Deref for Trial {
    type Target = World;

    fn deref(&self) -> &World {
        &self.game.world
    }
}

impl DerefMut for Trial {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.game.world
    }
}
