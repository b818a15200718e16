//! What survival says of itself: to `--json`, to the screen at its end, and to the ear.

use glam::Vec2;

use super::{INFO, game::Survival};
use crate::{
    modes::{BooReport, Observable, Outcome, PlayerReport, Report, Status, Summary},
    scene::{counted, grouped_digits},
    sim::{Ambience, TICKS_PER_SECOND, nearness},
};

/// The heartbeat starts when a boo is this near.
const HEARTBEAT_PX: f32 = 140.0;

impl Observable for Survival {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        (seat == 0).then(|| PlayerReport {
            pos: self.mario.body.pos,
            facing: self.mario.body.facing,
            battery: self.mario.torch.battery.level(),
            lives: u32::from(!self.caught),
            beam: self.mario.beam,
        })
    }

    fn boos(&self) -> Vec<BooReport> {
        let boos = self.swarm.iter().map(|boo| BooReport {
            pos: boo.pos,
            lit: self.mario.beam.is_some_and(|beam| beam.contains(boo.pos)),
        });
        boos.collect()
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.ticks,
            outcome: if self.caught {
                Outcome::Lost
            } else {
                Outcome::Playing
            },
            score: self.ticks.into(),
            boos: self.swarm.len(),
            level: 0,
        }
    }

    fn summary(&self) -> Summary {
        let mut lines = vec![counted(self.banished, "boo") + " banished"];
        if let Some(chain) = self.chain.as_ref().filter(|chain| chain.longest > 1) {
            lines.push(format!(
                "Longest chain {}",
                grouped_digits(chain.longest.into())
            ));
        }
        Summary {
            heading: "Caught!",
            lines,
        }
    }

    fn ambience(&self) -> Ambience {
        let hunters = self.swarm.foremost().filter(|boo| boo.mood.hold() == 0);
        let distances = hunters.map(|boo| boo.pos.distance_squared(self.mario.body.pos));
        let nearest = distances.fold(f32::INFINITY, f32::min).sqrt();
        let in_surge = self
            .latest_surge()
            .is_some_and(|(age, _)| age < 8 * TICKS_PER_SECOND);
        let crowding = (self.swarm.len() as f32 / 160.0).sqrt();
        Ambience {
            listener: self.mario.body.pos,
            light_on: self.mario.beam.is_some() && !self.caught,
            battery: self.mario.torch.battery.level(),
            nearness: nearness(nearest, HEARTBEAT_PX, 1.15),
            pressure: (0.8 * crowding + if in_surge { 0.2 } else { 0.0 }).min(1.0),
            music: None,
        }
    }

    fn report(&self) -> Report {
        let charges: Vec<Vec2> = self.charges.iter().map(|charge| charge.pos).collect();
        let extra = serde_json::json!({
            "banished": self.banished,
            "charges": charges,
            "chain": self.chain.as_ref().map_or(0, |chain| chain.longest),
            "surge": self.waves().last().map(|wave| wave.layout.shape),
            "low_battery_tick": self.low_battery_tick,
            "blackout": self.blackout.is_some_and(|it| self.ticks < it.ends_at),
        });
        Report::new(self, INFO.name, self.seed, extra)
    }
}
