//! What the rooftops say of themselves: to a bot, to `--json`, to the screen at the end, and to
//! the ear.

use super::{Rooftops, TILE, body::Bounds, foes::Species, mario::Power, things::What};
use crate::modes::MapView;

/// Foes and platforms are there only while they are awake, which is in and near the picture.
pub fn map(game: &Rooftops) -> MapView {
    let world = &game.world;
    let mut map = MapView::of_grid(TILE as u32, world.course.level.size, |cell| {
        let kind = world.terrain.tile(cell);
        (kind.class(), kind.is_solid())
    });
    let mut add = |class, bounds: Bounds| map.add(class, bounds.centre(), bounds.size().as_vec2());
    add("area", world.area.bounds);
    for (index, thing) in (0..).zip(&world.course.things) {
        match thing.what {
            What::Start => add("start", thing.bounds),
            What::Goal => add("goal", thing.bounds),
            What::Princess => add("princess", thing.bounds),
            What::Checkpoint if !world.used.has(index) => add("checkpoint", thing.bounds),
            What::Moonstone if !world.used.has(index) => add("moonstone", thing.bounds),
            What::Pipe(far_end) => {
                add("pipe", thing.bounds);
                add("exit", Bounds::standing(far_end, thing.bounds.size()));
            }
            _ => {}
        }
    }
    for platform in &world.platforms {
        add(
            if platform.is_ghostly {
                "ghost-platform"
            } else {
                "lift"
            },
            platform.body.bounds(),
        );
    }
    for foe in &world.foes {
        if foe.is_alive() && foe.species != Species::Boo {
            add(foe.species.class(), foe.body.bounds());
        }
    }
    for item in &world.items {
        add(
            if item.gives == Power::Big {
                "mushroom"
            } else {
                "flower"
            },
            item.body.bounds(),
        );
    }
    if let Some(boss) = &world.boss {
        add("boss", boss.body.bounds());
        boss.embers
            .iter()
            .for_each(|ember| add("ember", ember.bounds()));
    }
    map
}
