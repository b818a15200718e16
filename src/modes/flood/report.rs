//! What a flood says of itself: to `--json`, to the screen at its end, and to the ear. Places are
//! in the world, whose origin is the summit.

use glam::Vec2;

use super::{INFO, dawn::Hour, game::Flood, lamps::Lamp};
use crate::{
    modes::{BooReport, Observable, Outcome, PlayerReport, Report, Status, Summary},
    scene::counted,
    sim::{Ambience, Beam, compass_direction},
};

const MOST_LISTED_BOOS: usize = 1000;
/// The heartbeat listens to the sea at these distances from Mario, and is this loud for each.
const HEARTBEAT: [(f32, f32); 2] = [(30.0, 1.0), (70.0, 0.5)];
/// The music is at its fullest among this many boos.
const FULLEST_BOOS: f32 = 1_000_000.0;

impl Flood {
    fn in_world(&self, beam: Beam) -> Beam {
        Beam(beam.0.map(|corner| self.zoom.in_world(corner)))
    }

    fn nearness(&self) -> f32 {
        let depth = |offset: Vec2| {
            let density = self.swarm.crowd().density_at(self.mario.body.pos + offset);
            (density * self.spacing_px() * self.spacing_px()).min(1.0)
        };
        let around =
            |(px, loudness)| (0..8).map(move |way| loudness * depth(compass_direction(way) * px));
        HEARTBEAT.into_iter().flat_map(around).fold(0.0, f32::max)
    }
}

impl Observable for Flood {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        (seat == 0).then(|| PlayerReport {
            pos: self.zoom.in_world(self.mario.body.pos),
            facing: self.mario.body.facing,
            battery: self.mario.torch.battery.level(),
            lives: self.mario.hearts,
            beam: self.mario.beam.map(|beam| self.in_world(beam)),
        })
    }

    /// The nearest to Mario, nearest first.
    fn boos(&self) -> Vec<BooReport> {
        let by_distance = |(index, boo): (usize, crate::sim::swarm::Boo)| {
            (
                boo.pos.distance_squared(self.mario.body.pos).to_bits(),
                index,
            )
        };
        let mut nearest = std::collections::BinaryHeap::new();
        for boo in self.swarm.iter().enumerate().map(by_distance) {
            if nearest.len() < MOST_LISTED_BOOS {
                nearest.push(boo);
            } else if let Some(mut farthest) =
                nearest.peek_mut().filter(|farthest| boo < **farthest)
            {
                *farthest = boo;
            }
        }
        let beams: Vec<Beam> = self
            .lights()
            .beams
            .into_iter()
            .chain(self.mario.beam)
            .collect();
        let report = |(_, index)| {
            let pos = self.swarm.get(index).pos;
            BooReport {
                pos: self.zoom.in_world(pos),
                lit: beams.iter().any(|beam| beam.contains(pos)),
            }
        };
        nearest.into_sorted_vec().into_iter().map(report).collect()
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.ticks,
            outcome: match (self.is_over(), self.hour().is_night()) {
                (false, _) => Outcome::Playing,
                (true, true) => Outcome::Lost,
                (true, false) => Outcome::Won,
            },
            score: self.banished,
            boos: self.swarm.len(),
            level: 0,
        }
    }

    fn summary(&self) -> Summary {
        Summary {
            heading: if self.hour().is_night() {
                "Swept away!"
            } else {
                "You saw the dawn!"
            },
            lines: vec![
                format!("Held out to tide {}", self.tides.number()),
                counted(self.lamps.ever_lit, "lamp") + " lit",
            ],
        }
    }

    fn ambience(&self) -> Ambience {
        let is_morning = matches!(self.hour(), Hour::Dawn(_) | Hour::Rest(_));
        let tenfolds = |boos: f32| libm::log10f((boos / 100.0).max(1.0));
        Ambience {
            listener: self.mario.body.pos,
            light_on: self.mario.beam.is_some() && !self.is_over(),
            battery: self.mario.torch.battery.level(),
            nearness: self.nearness(),
            pressure: (tenfolds(self.swarm.len() as f32) / tenfolds(FULLEST_BOOS)).min(1.0),
            music: Some(if is_morning { "flood-dawn" } else { "flood" }),
        }
    }

    fn report(&self) -> Report {
        let place = |lamp: &Lamp| lamp.on_land;
        let beams = self
            .lights()
            .beams
            .into_iter()
            .map(|beam| self.in_world(beam));
        let extra = serde_json::json!({
            "swarm": self.swarm.len(),
            "peak": self.peak,
            "peak_tick": self.peak_tick,
            "banished": self.banished,
            "tide": self.tides.number(),
            "zoom": self.zoom.now,
            "dawn": !self.hour().is_night(),
            "flash": self.mario.charge,
            "lamps": self.lamps.waiting.iter().map(place).collect::<Vec<_>>(),
            "beams": beams.collect::<Vec<_>>(),
        });
        Report::new(self, INFO.name, self.seed, extra)
    }
}
