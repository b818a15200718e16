//! What the rooftops say of themselves: to a bot, to `--json`, to the screen at the end, and to
//! the ear.

use glam::Vec2;
use serde_json::json;

use super::{
    INFO, TILE,
    boss::Boss,
    bounds::Bounds,
    foe::{Doing, Foe, Species},
    game::Rooftops,
    mario::Power,
    things::{Setting, What},
    world::{HURRY_TICKS, Phase, World},
};
use crate::{
    modes::{BooReport, MapView, Observable, Outcome, PlayerReport, Report, Status, Summary},
    scene::{clock_text, counted},
    sim::{Ambience, nearness},
};

/// The heartbeat starts when a boo is this near.
const HEARTBEAT_PX: f32 = 140.0;

impl Observable for Rooftops {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        let mario = &self.world.mario;
        (seat == 0).then(|| PlayerReport {
            pos: mario.body.centre(),
            facing: Vec2::new(mario.facing as f32, 0.0),
            battery: mario.torch.battery.level(),
            lives: self.world.inventory.lives,
            beam: mario.beam,
        })
    }

    fn boos(&self) -> Vec<BooReport> {
        let boos = self.boo_foes().map(|boo| BooReport {
            pos: boo.body.centre(),
            lit: self.world.lights(boo.body.centre()),
        });
        boos.collect()
    }

    /// Foes and platforms are there only while they are awake, which is in and near the picture.
    fn map(&self) -> Option<MapView> {
        let world = &self.world;
        let mut map = MapView::of_grid(TILE as u32, world.course.level.size, |cell| {
            let kind = world.terrain.tile(cell);
            (kind.class(), kind.is_solid())
        });
        let mut add =
            |class, bounds: Bounds| map.add(class, bounds.centre(), bounds.size().as_vec2());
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
            match platform.is_ghostly {
                true => add("ghost-platform", platform.body.bounds()),
                false => add("lift", platform.body.bounds()),
            }
        }
        for foe in &world.foes {
            if foe.is_alive() && foe.species != Species::Boo {
                add(foe.species.class(), foe.body.bounds());
            }
        }
        for item in &world.items {
            match item.gives {
                Power::Fire => add("flower", item.body.bounds()),
                _ => add("mushroom", item.body.bounds()),
            }
        }
        if let Some(boss) = &world.boss {
            add("boss", boss.body.bounds());
            boss.embers
                .iter()
                .for_each(|ember| add("ember", ember.bounds()));
        }
        Some(map)
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.ticks,
            outcome: self.outcome(),
            score: self.world.inventory.score,
            boos: self.boo_foes().count(),
            level: (self.first_level.unwrap_or(0) + self.cleared) as usize,
        }
    }

    fn summary(&self) -> Summary {
        let World {
            course, inventory, ..
        } = &self.world;
        Summary {
            heading: match self.outcome() {
                Outcome::Won => course.cheer(),
                _ => "Out of lives",
            },
            lines: vec![
                format!("Reached {}", course.level.short_title(28)),
                format!(
                    "{} and {}",
                    counted(inventory.coins, "coin"),
                    counted(inventory.moonstones, "moonstone")
                ),
                format!("{} on the roofs", clock_text(self.ticks.into())),
            ],
        }
    }

    fn ambience(&self) -> Ambience {
        let world = &self.world;
        let listener = world.mario.body.centre();
        let is_hunting = |boo: &&Foe| world.phase == Phase::Running && boo.doing == Doing::Roaming;
        let hunters = self.boo_foes().filter(is_hunting);
        let nearest = hunters
            .map(|boo| boo.body.centre().distance(listener))
            .fold(f32::INFINITY, f32::min);

        let is_urgent =
            world.ticks_left <= HURRY_TICKS || world.boss.as_ref().is_some_and(Boss::is_fighting);
        let progress = listener.x / world.course.level.size_px().x;
        Ambience {
            listener,
            light_on: world.mario.beam.is_some(),
            battery: world.mario.torch.battery.level(),
            nearness: nearness(nearest, HEARTBEAT_PX, 1.0),
            pressure: match world.phase {
                Phase::Finishing | Phase::Finished => 0.0,
                _ if is_urgent => 1.0,
                _ => 0.15 + 0.5 * progress,
            },
            music: Some(match world.area.setting {
                Setting::Roofs => "rooftops",
                Setting::Hall | Setting::Underground => "rooftops-below",
            }),
        }
    }

    fn report(&self) -> Report {
        let world = &self.world;
        let others = world.foes.iter().filter(|foe| foe.species != Species::Boo);
        let enemies = others.map(
            |foe| json!({ "kind": foe.species, "pos": foe.body.centre(), "doing": foe.doing }),
        );
        let boss = world.boss.as_ref().map(|boss| {
        json!({ "pos": boss.body.centre(), "doing": boss.act, "stomps_left": boss.stomps_left })
});
        let extra = json!({
            "tile": TILE,
            "level": world.course.level.name,
            "seconds_left": world.seconds_left(),
            "coins": world.inventory.coins,
            "moonstones": world.inventory.moonstones,
            "power": world.mario.power,
            "velocity": world.mario.body.velocity,
            "standing": world.mario.is_standing(),
            "underground": world.area.setting == Setting::Underground,
            "enemies": enemies.collect::<Vec<_>>(),
            "boss": boss,
        });
        Report::new(self, INFO.name, self.seed, extra)
    }
}
