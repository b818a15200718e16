//! What survival says of itself: to `--json`, to the screen at its end, and to the ear.

use glam::Vec2;

use super::{INFO, game::Survival};
use crate::{
    modes::{BooReport, Outcome, PlayerReport, Report, Status, Summary},
    scene::counted,
    sim::{Ambience, TICKS_PER_SECOND, nearness},
};

/// The heartbeat starts when a boo is this near.
const HEARTBEAT_PX: f32 = 140.0;

pub fn player(game: &Survival, seat: usize) -> Option<PlayerReport> {
    (seat == 0).then(|| PlayerReport {
        pos: game.mario.body.pos,
        facing: game.mario.body.facing,
        battery: game.mario.torch.battery.level(),
        lives: u32::from(!game.caught),
        beam: game.mario.beam,
    })
}

pub fn boos(game: &Survival) -> Vec<BooReport> {
    let boos = game.swarm.iter().map(|boo| BooReport {
        pos: boo.pos,
        lit: game.mario.beam.is_some_and(|beam| beam.contains(boo.pos)),
    });
    boos.collect()
}

pub fn status(game: &Survival) -> Status {
    Status {
        ticks: game.ticks,
        outcome: if game.caught {
            Outcome::Lost
        } else {
            Outcome::Playing
        },
        score: game.ticks.into(),
        boos: game.swarm.len(),
        level: 0,
    }
}

pub fn summary(game: &Survival) -> Summary {
    Summary {
        heading: "Caught!",
        lines: vec![counted(game.banished, "boo") + " banished"],
    }
}

pub fn ambience(game: &Survival) -> Ambience {
    let hunters = game.swarm.foremost().filter(|boo| boo.mood.hold() == 0);
    let distances = hunters.map(|boo| boo.pos.distance_squared(game.mario.body.pos));
    let nearest = distances.fold(f32::INFINITY, f32::min).sqrt();
    let in_surge = game
        .latest_surge()
        .is_some_and(|(age, _)| age < 8 * TICKS_PER_SECOND);
    let crowding = (game.swarm.len() as f32 / 160.0).sqrt();
    Ambience {
        listener: game.mario.body.pos,
        light_on: game.mario.beam.is_some() && !game.caught,
        battery: game.mario.torch.battery.level(),
        nearness: nearness(nearest, HEARTBEAT_PX, 1.15),
        pressure: (0.8 * crowding + if in_surge { 0.2 } else { 0.0 }).min(1.0),
        music: None,
    }
}

pub fn report(game: &Survival) -> Report {
    let charges: Vec<Vec2> = game.charges.iter().map(|charge| charge.pos).collect();
    let extra = serde_json::json!({ "banished": game.banished, "charges": charges });
    Report::new(game, INFO.name, game.seed, extra)
}
