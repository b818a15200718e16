//! What blast says about a match: to the speakers, to the last screen and as JSON.

use glam::UVec2;
use serde_json::{Value, json};

use super::{
    INFO, SEATS,
    cellar::{self, Gift, TILE_PX, Tile, all_cells, centre_px},
    game::{Blast, Phase},
};
use crate::{
    modes::{BooReport, MapView, Observable, Outcome, PlayerReport, Report, Status, Summary},
    scene::counted,
    sim::{Ambience, nearness, ticks},
};

/// The heartbeat starts when the boos are this near.
const HEARTBEAT_PX: f32 = 90.0;
const HEADINGS: [&str; SEATS] = ["Amber wins!", "Jade wins!", "Snow wins!", "Rose wins!"];

impl Observable for Blast {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        self.round.players.get(seat).map(|player| PlayerReport {
            pos: player.body.pos(),
            facing: player.body.facing.as_vec2(),
            battery: player.torch.battery.level(),
            lives: player.lives.into(),
            beam: player.beam(&self.rules),
        })
    }

    fn leading_seat(&self) -> usize {
        self.focus()
    }

    fn boos(&self) -> Vec<BooReport> {
        let boos = &self.round.boos;
        let report = boos
            .front()
            .filter(|_| boos.have_come())
            .map(|boo| BooReport {
                pos: boo.pos,
                lit: boo.is_lit,
            });
        report.collect()
    }

    fn map(&self) -> Option<MapView> {
        let round = &self.round;
        let mut map = MapView::of_grid(TILE_PX as u32, UVec2::splat(cellar::SIDE as u32), |cell| {
            let class = match round.cellar[cell] {
                Tile::Floor => "floor",
                Tile::Stone => "stone",
                Tile::Crate { .. } => "crate",
                Tile::Wreck { .. } => "wreck",
                Tile::Gift(Gift::Bomb) => "bomb-gift",
                Tile::Gift(Gift::Speed) => "speed-gift",
                Tile::Gift(Gift::Range) => "range-gift",
                Tile::Gift(Gift::Life) => "life-gift",
            };
            (class, round.cellar[cell].is_solid())
        });
        map.add_points("bomb", round.bombs.iter().map(|bomb| centre_px(bomb.cell)));
        let flames = round.flames.iter().flat_map(|flame| flame.cross.cells());
        map.add_points("flame", flames.map(centre_px));
        Some(map)
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.contest.ticks,
            outcome: self.outcome(),
            score: self.best_tally().points,
            boos: self.round.boos.count(),
            level: 0,
        }
    }

    fn summary(&self) -> Summary {
        summary(self, (self.contest.people == 1).then_some(0))
    }

    fn ambience(&self) -> Ambience {
        ambience(self, self.focus())
    }

    fn report(&self) -> Report {
        Report::new(self, INFO.name, self.contest.seed, own_fields(self))
    }
}

/// `own` is the seat of the one person who reads it.
pub fn summary(game: &Blast, own: Option<usize>) -> Summary {
    let tally = own.map_or(game.best_tally(), |seat| game.contest.tallies[seat]);
    let rounds = game.contest.rounds_finished;
    let heading = match game.champion() {
        champion @ Some(_) if champion == own => "You win!",
        Some(seat) => HEADINGS[seat],
        None => "A draw",
    };
    let lines = vec![
        format!("{} of {}", tally.wins, counted(rounds, "round") + " won"),
        counted(tally.hits, "hit") + " on rivals",
        counted(tally.crates, "crate") + " broken",
    ];
    Summary { heading, lines }
}

pub fn ambience(game: &Blast, seat: usize) -> Ambience {
    let (round, player) = (&game.round, &game.round.players[seat]);
    let pos = player.body.pos();
    let is_playing = game.contest.phase == Phase::Playing;
    let fallen = SEATS - round.standing().count();
    let spent = round.ticks as f32 / ticks(game.rules.boos.come_after_s).max(1) as f32;
    // The score's top layer is kept for the boos.
    let pressure = match round.boos.are_awake(round.ticks, &game.rules.boos) {
        _ if !is_playing => 0.0,
        true => 1.0,
        false => (0.3 + 0.5 * spent + 0.15 * fallen as f32).min(0.7),
    };
    let nearness = match is_playing && player.is_standing() && round.boos.have_come() {
        true => nearness(round.boos.nearest(pos).1, HEARTBEAT_PX, 1.0),
        false => 0.0,
    };
    Ambience {
        listener: pos,
        light_on: player.torch.is_on,
        battery: player.torch.battery.level(),
        nearness,
        pressure,
        music: Some("blast"),
    }
}

fn own_fields(game: &Blast) -> Value {
    let Blast { contest, round, .. } = game;
    let seat = |seat: usize| {
        let (player, tally) = (&round.players[seat], &contest.tallies[seat]);
        json!({
            "bombs": player.bombs,
            "range": player.range,
            "speed_gifts": player.speed_gifts,
            "safe_ticks": player.safe_ticks,
            "points": tally.points,
            "hits": tally.hits,
            "own_hits": tally.own_hits,
        })
    };
    let bombs = round.bombs.iter().map(|bomb| json!(bomb));
    let is_burning = |cell: &_| round.flames.iter().any(|flame| flame.cross.covers(*cell));
    let (mut crates, mut gifts) = (Vec::new(), Vec::new());
    for cell in all_cells() {
        match round.cellar[cell] {
            Tile::Crate { holds, shown_ticks } => {
                crates.push(json!({ "cell": cell, "holds": holds, "shown": shown_ticks > 0 }));
            }
            Tile::Gift(gift) => gifts.push(json!({ "cell": cell, "gift": gift })),
            Tile::Floor | Tile::Stone | Tile::Wreck { .. } => {}
        }
    }
    json!({
        "tile": TILE_PX as u32,
        "size": [cellar::SIDE, cellar::SIDE],
        "phase": contest.phase,
        "round": game.round_number(),
        "round_ticks": round.ticks,
        "wins": contest.tallies.map(|tally| tally.wins),
        "winner": contest.winner,
        "champion": game.champion().filter(|_| game.outcome() != Outcome::Playing),
        "seats": (0..SEATS).map(seat).collect::<Value>(),
        "bombs": bombs.collect::<Value>(),
        "flames": all_cells().filter(is_burning).collect::<Vec<_>>(),
        "crates": crates,
        "gifts": gifts,
    })
}
