//! The mansion in an online room.

use super::{
    game::{Mansion, camera::Camera},
    report,
};
use crate::{
    modes::{Mode, Observable, Outcome, Shared, Summary},
    sim::Ambience,
};

impl Shared for Mansion {
    fn in_room(&self, _are_bots: &[bool]) -> Box<dyn Mode> {
        let mut game = self.clone();
        if game.own_cameras.is_empty() {
            game.own_cameras = game.players.chunks(1).map(Camera::on).collect();
        }
        Box::new(game)
    }

    fn snapshot(&self) -> Vec<u8> {
        // A state leaves out a dawn that has not come, and a reader could not tell. So it goes last.
        let night = Self {
            dawn: None,
            ..self.clone()
        };
        postcard::to_stdvec(&(night, &self.own_cameras, self.dawn)).expect("a state is plain data")
    }

    fn restored(&self, snapshot: &[u8]) -> Option<Box<dyn Mode>> {
        let mut bytes = postcard::Deserializer::from_bytes(snapshot);
        // In the order of the struct. A derived reader could not fill in the rules and the floor.
        let mut game = Self {
            rules: self.rules.clone(),
            floor: self.floor.clone(),
            flow: next(&mut bytes)?,
            seed: next(&mut bytes)?,
            ticks: next(&mut bytes)?,
            night_ticks: next(&mut bytes)?,
            outcome: next(&mut bytes)?,
            score: next(&mut bytes)?,
            banished: next(&mut bytes)?,
            random: next(&mut bytes)?,
            players: next(&mut bytes)?,
            camera: next(&mut bytes)?,
            loadout: next(&mut bytes)?,
            offer: next(&mut bytes)?,
            lights: next(&mut bytes)?,
            swarm: next(&mut bytes)?,
            ghosts: next(&mut bytes)?,
            giant: next(&mut bytes)?,
            spawner: next(&mut bytes)?,
            wisps: next(&mut bytes)?,
            candles: next(&mut bytes)?,
            explored: next(&mut bytes)?,
            build: match self.rules.build {
                Some(_) => next(&mut bytes)?,
                None => None,
            },
            own_cameras: next(&mut bytes)?,
            dawn: next(&mut bytes)?,
        };
        let lengths = |game: &Self| {
            let candles = &game.candles;
            [
                game.players.len(),
                game.explored.len(),
                candles.all.len(),
                candles.won_rooms.len(),
            ]
        };
        if lengths(&game) != lengths(self) || !game.swarm.is_shaped_like(&self.swarm) {
            return None;
        }
        game.flow.spread(&game.floor);
        game.lights.sift();
        Some(Box::new(game))
    }

    fn outcome_of(&self, _player: usize) -> Outcome {
        self.outcome
    }

    fn rounds_finished(&self) -> u32 {
        (self.outcome != Outcome::Playing).into()
    }

    fn ambience_of(&self, player: usize) -> Ambience {
        report::ambience(self, Some(player))
    }

    fn summary_of(&self, _player: usize) -> Summary {
        self.summary()
    }

    fn most_boos(&self) -> usize {
        let dawn = self.rules.dawn.as_ref();
        let wave = dawn.map_or(0, |dawn| dawn.boos.min(dawn.boos_in_a_room));
        self.rules.spawns.max_boos.max(wave) as usize
    }
}

type Reader<'a> = postcard::Deserializer<'a, postcard::de_flavors::Slice<'a>>;

fn next<'a, Field: serde::Deserialize<'a>>(bytes: &mut Reader<'a>) -> Option<Field> {
    Field::deserialize(bytes).ok()
}
