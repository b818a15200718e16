//! What the mansion says of itself: to `--json`, to the screen at its end, and to the ear.

use serde_json::json;

use super::{
    INFO,
    floor::{Cell, TILE_PX},
    game::{Mansion, player::Player, wisps::Gift},
};
use crate::{
    modes::{BooReport, MapView, Observable, Outcome, PlayerReport, Report, Status, Summary},
    scene::{clock_text, counted},
    sim::{Ambience, TICKS_PER_SECOND, nearness},
};

const HEARTBEAT_PX: f32 = 130.0;
/// Boos within this distance make the music.
const EARSHOT_PX: f32 = 520.0;

impl Observable for Mansion {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        self.players.get(seat).map(|player| PlayerReport {
            pos: player.body.pos,
            facing: player.body.facing,
            battery: player.torch.battery.level(),
            lives: player.hearts,
            beam: self.main_beam(seat),
        })
    }

    fn leading_seat(&self) -> usize {
        self.players
            .iter()
            .position(Player::is_standing)
            .unwrap_or(0)
    }

    fn boos(&self) -> Vec<BooReport> {
        let report = self.swarm.iter().map(|boo| BooReport {
            pos: boo.pos,
            lit: self.lights.at(boo.pos, self.walls()).is_some(),
        });
        report.collect()
    }

    fn map(&self) -> Option<MapView> {
        let floor = &self.floor;
        let mut map = MapView::of_grid(TILE_PX, floor.level.size, |cell| match floor.cell(cell) {
            Cell::Open => ("floor", false),
            Cell::Pillar => ("pillar", true),
            Cell::Low => ("low", true),
            Cell::Solid => ("wall", true),
        });
        map.add_points("start", [floor.start]);
        map.add_points("lamp", floor.lamps.iter().map(|lamp| lamp.flame));
        for room in &floor.rooms {
            map.add("room", room.rect.centre(), room.rect.size());
        }
        for (pos, candle) in self.placed_candles() {
            let is_lit = candle.burns();
            map.add_points(if is_lit { "lit-candle" } else { "candle" }, [pos]);
        }
        for pickup in &self.wisps.pickups {
            let is_heart = pickup.gift == Gift::Heart;
            map.add_points(if is_heart { "heart" } else { "wisp" }, [pickup.pos]);
        }
        map.add_points("lighthouse", self.lighthouses());
        for ghost in &self.ghosts {
            map.add_points(ghost.kind.name(), [ghost.pos]);
        }
        if let Some(giant) = &self.giant {
            map.add_points("giant", [giant.pos]);
            map.add_points("orb", giant.orbs.iter().map(|orb| orb.pos));
        }
        Some(map)
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.ticks,
            outcome: self.outcome,
            score: self.score,
            boos: self.swarm.len() + self.ghosts.len(),
            level: 0,
        }
    }

    fn summary(&self) -> Summary {
        let won_rooms = &self.candles.won_rooms;
        let rooms = won_rooms.iter().filter(|&&is_won| is_won).count();
        let mut summary = Summary {
            heading: if self.outcome == Outcome::Won {
                "Dawn!"
            } else {
                "Caught!"
            },
            lines: vec![
                format!("{} in the house", clock_text(self.night_ticks.into())),
                format!("{} banished", counted(self.banished, "ghost")),
                format!(
                    "{}, {} lit",
                    counted(self.wisps.upgrades_earned, "upgrade"),
                    counted(rooms as u64, "room")
                ),
            ],
        };
        if let Some(dawn) = self.dawn {
            let burned = counted(dawn.burned, "boo");
            summary.lines.push(format!("{burned} in the sun"));
        }
        summary
    }

    fn ambience(&self) -> Ambience {
        ambience(self, None)
    }

    fn report(&self) -> Report {
        let is_lit = |pos| self.lights.at(pos, self.walls()).is_some();
        let ghosts = self.ghosts.iter().map(|ghost| json!({ "kind": ghost.kind, "pos": ghost.pos, "doing": ghost.doing, "lit": is_lit(ghost.pos) }));
        let upgrades: serde_json::Map<_, _> = (self.loadout.held())
            .map(|upgrade| (upgrade.key(), self.loadout.rank(upgrade).into()))
            .collect();
        let mut extra = json!({
            "tile": TILE_PX,
            "level": self.floor.level.name,
            "night_ticks": self.night_ticks,
            "banished": self.banished,
            "beams": self.lights.shines.iter().map(|shine| shine.beam).collect::<Vec<_>>(),
            "ghosts": ghosts.collect::<Vec<_>>(),
            "giant": self.giant.as_ref().map(|giant| json!({ "pos": giant.pos, "phase": giant.phase + 1, "health": giant.health })),
            "wisps": self.wisps.held,
            "upgrades": upgrades,
            "offer": self.offer.as_ref().map(|offer| offer.cards.iter().map(|card| card.key()).collect::<Vec<_>>()),
            "safe_rooms": self.candles.safe_rooms().map(|room| &self.floor.rooms[room].name).collect::<Vec<_>>(),
        });
        if let Some(build) = &self.build {
            extra["evolutions"] = build.evolutions.iter().map(|it| it.key()).collect();
            extra["rerolls"] = build.rerolls.into();
        }
        if self.rules.dawn.is_some() {
            let dawn = self
                .dawn
                .map(|dawn| json!({ "ticks": dawn.age, "burned": dawn.burned }));
            extra["dawn"] = dawn.into();
        }
        Report::new(self, INFO.name, self.seed, extra)
    }
}

/// For the speakers of one seat, or for those that all the players share.
pub fn ambience(game: &Mansion, seat: Option<usize>) -> Ambience {
    let own = &game.players[seat.unwrap_or(0)];
    let listener = game.players[seat.unwrap_or(game.leading_seat())].body.pos;
    let is_shining = match seat {
        Some(_) => own.torch.is_on,
        None => game.players.iter().any(|player| player.torch.is_on),
    };
    let hunters = game
        .swarm
        .foremost()
        .filter(|boo| boo.mood.hold() == 0)
        .map(|boo| boo.pos);
    let ghosts = game
        .ghosts
        .iter()
        .filter(|ghost| ghost.is_dangerous())
        .map(|ghost| ghost.pos);
    let distances = hunters.chain(ghosts).map(|pos| pos.distance(listener));
    let (nearest, heard) = distances.fold((f32::MAX, 0.0), |(nearest, heard), distance| {
        (
            distance.min(nearest),
            heard + f32::from(distance < EARSHOT_PX),
        )
    });
    let in_surge = game
        .surge_age()
        .is_some_and(|age| age < 10 * TICKS_PER_SECOND);
    let is_moving = game.offer.is_none() && game.outcome == Outcome::Playing;
    let is_in_danger = is_moving && game.dawn.is_none();
    let phase = game
        .giant
        .as_ref()
        .map_or(0.0, |giant| 0.35 * giant.phase as f32 + 0.3);
    Ambience {
        listener,
        light_on: is_moving && is_shining,
        battery: own.torch.battery.level(),
        nearness: if is_in_danger {
            nearness(nearest, HEARTBEAT_PX, 1.15)
        } else {
            0.0
        },
        pressure: (0.8 * (heard / 120.0_f32).sqrt() + if in_surge { 0.2 } else { 0.0 })
            .max(phase)
            .min(1.0),
        music: Some(if game.giant.is_some() {
            "mansion-giant"
        } else {
            "mansion"
        }),
    }
}
