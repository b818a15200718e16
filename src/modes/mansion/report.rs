//! What the mansion says of itself: to `--json`, to the screen at its end, and to the ear.

use serde_json::json;

use super::{
    INFO,
    floor::{Cell, TILE_PX},
    game::{Mansion, wisps::Gift},
    upgrades::Upgrade,
};
use crate::{
    modes::{BooReport, MapView, Outcome, PlayerReport, Report, Status, Summary},
    scene::{clock_text, counted},
    sim::{Ambience, TICKS_PER_SECOND, nearness},
};

const HEARTBEAT_PX: f32 = 130.0;
/// Boos within this distance make the music.
const EARSHOT_PX: f32 = 520.0;

pub fn player(game: &Mansion, seat: usize) -> Option<PlayerReport> {
    let mut shines = game.lights.shines.iter();
    game.players.get(seat).map(|player| PlayerReport {
        pos: player.body.pos,
        facing: player.body.facing,
        battery: player.torch.battery.level(),
        lives: player.hearts,
        beam: shines
            .find(|shine| shine.holder.map(usize::from) == Some(seat) && player.torch.is_on)
            .map(|shine| shine.beam),
    })
}

pub fn boos(game: &Mansion) -> Vec<BooReport> {
    let report = game.swarm.iter().map(|boo| BooReport {
        pos: boo.pos,
        lit: game.lights.at(boo.pos, &game.floor.walls).is_some(),
    });
    report.collect()
}

pub fn map(game: &Mansion) -> MapView {
    let floor = &game.floor;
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
    for (pos, candle) in game.placed_candles() {
        let is_lit = candle.burns();
        map.add_points(if is_lit { "lit-candle" } else { "candle" }, [pos]);
    }
    for pickup in &game.wisps.pickups {
        let is_heart = pickup.gift == Gift::Heart;
        map.add_points(if is_heart { "heart" } else { "wisp" }, [pickup.pos]);
    }
    for ghost in &game.ghosts {
        map.add_points(ghost.kind.name(), [ghost.pos]);
    }
    if let Some(giant) = &game.giant {
        map.add_points("giant", [giant.pos]);
        map.add_points("orb", giant.orbs.iter().map(|orb| orb.pos));
    }
    map
}

pub fn report(game: &Mansion) -> Report {
    let is_lit = |pos| game.lights.at(pos, &game.floor.walls).is_some();
    let ghosts = game.ghosts.iter().map(|ghost| json!({ "kind": ghost.kind, "pos": ghost.pos, "doing": ghost.doing, "lit": is_lit(ghost.pos) }));
    let owned = Upgrade::all().filter(|&upgrade| game.loadout.has(upgrade));
    let upgrades: serde_json::Map<_, _> = owned
        .map(|upgrade| (upgrade.key(), game.loadout.rank(upgrade).into()))
        .collect();
    let extra = json!({
        "tile": TILE_PX,
        "level": game.floor.level.name,
        "night_ticks": game.night_ticks,
        "banished": game.banished,
        "beams": game.lights.shines.iter().map(|shine| shine.beam).collect::<Vec<_>>(),
        "ghosts": ghosts.collect::<Vec<_>>(),
        "giant": game.giant.as_ref().map(|giant| json!({ "pos": giant.pos, "phase": giant.phase + 1, "health": giant.health })),
        "wisps": game.wisps.held,
        "upgrades": upgrades,
        "offer": game.offer.as_ref().map(|offer| offer.cards.iter().map(|card| card.key()).collect::<Vec<_>>()),
        "safe_rooms": game.candles.safe_rooms().map(|room| &game.floor.rooms[room].name).collect::<Vec<_>>(),
    });
    Report::new(game, INFO.name, game.seed, extra)
}

pub fn status(game: &Mansion) -> Status {
    Status {
        ticks: game.ticks,
        outcome: game.outcome,
        score: game.score,
        boos: game.swarm.len() + game.ghosts.len(),
        level: 0,
    }
}

pub fn summary(game: &Mansion) -> Summary {
    let won_rooms = &game.candles.won_rooms;
    let rooms = won_rooms.iter().filter(|&&is_won| is_won).count();
    Summary {
        heading: if game.outcome == Outcome::Won {
            "Dawn!"
        } else {
            "Caught!"
        },
        lines: vec![
            format!("{} in the house", clock_text(game.night_ticks.into())),
            format!("{} banished", counted(game.banished, "ghost")),
            format!(
                "{}, {} lit",
                counted(game.wisps.upgrades_earned, "upgrade"),
                counted(rooms as u64, "room")
            ),
        ],
    }
}

pub fn ambience(game: &Mansion, player: usize) -> Ambience {
    let own = &game.players[player];
    // The fallen listen with a friend.
    let friend = game.standing().next().filter(|_| !own.is_standing());
    let listener = friend.unwrap_or(own).body.pos;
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
    let phase = game
        .giant
        .as_ref()
        .map_or(0.0, |giant| 0.35 * giant.phase as f32 + 0.3);
    Ambience {
        listener,
        light_on: is_moving && game.players.iter().any(|player| player.torch.is_on),
        battery: own.torch.battery.level(),
        nearness: if is_moving {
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
