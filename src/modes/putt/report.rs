//! What a round says about itself: to the screen at its end, and as JSON.

use serde_json::json;

use super::{
    INFO,
    game::Putt,
    hole::{Fall, Surface, TILE_PX},
    players::Player,
    turn::Phase,
};
use crate::{
    modes::{
        BooReport, MapSegment, MapView, Observable, Outcome, PlayerReport, Report, Status, Summary,
    },
    scene::{counted, grouped_digits},
    sim::Ambience,
};

impl Observable for Putt {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        let (turn, hole, is_up) = (&self.turn, self.hole(), seat == self.leading_seat());
        self.players.get(seat).map(|player| PlayerReport {
            pos: if is_up { turn.mario.pos } else { hole.tee },
            facing: turn.putter.aim,
            battery: 1.0,
            lives: player.lives,
            beam: is_up.then(|| turn.beam(hole, &self.rules)),
        })
    }

    fn leading_seat(&self) -> usize {
        self.player.into()
    }

    /// The ghost that is the hole.
    fn boos(&self) -> Vec<BooReport> {
        let (pos, beam) = (self.hole().mouth, self.turn.beam(self.hole(), &self.rules));
        let lit = beam.reaches(pos, &self.stage().walls);
        vec![BooReport { pos, lit }]
    }

    /// A cell has the class of what is at its centre. The segments are exact.
    fn map(&self) -> Option<MapView> {
        let (level, hole, green) = (&self.stage().level, self.hole(), &self.turn.green);
        let mut map = MapView::of_grid(TILE_PX, level.size, |cell| {
            let pos = level.centre_of(cell);
            match hole.surface_at(pos) {
                _ if !hole.is_on_course(pos) => ("outside", true),
                Surface::Grass => ("grass", false),
                Surface::Mud => ("mud", false),
                Surface::Ice => ("ice", false),
                Surface::Paving => ("paving", false),
                Surface::Planks => ("planks", false),
                Surface::Water => ("water", false),
            }
        });
        map.add_points("tee", [hole.tee]);
        map.add_points("ghost", [hole.mouth]);
        map.add_points("ball", [green.ball.pos]);
        map.add_points("bumper", hole.bumpers.iter().copied());
        map.add_points("grave", hole.graves.iter().flatten().map(|grave| grave.pos));
        for slope in &hole.slopes {
            let class = match slope.fall {
                Fall::Toward(_) => "slope",
                Fall::Outward => "hill",
                Fall::Inward => "bowl",
            };
            map.add(
                class,
                slope.outline.bounds.centre(),
                slope.outline.bounds.size(),
            );
        }
        for (class, barriers) in [("boundary", &hole.boundaries), ("wall", &hole.walls)] {
            let steps = barriers.iter().flat_map(|barrier| barrier.outline.steps());
            let steps = steps.filter(|[from, to]| from != to);
            map.segments
                .extend(steps.map(|ends| MapSegment { class, ends }));
        }
        for (gate, motion) in hole.gates.iter().zip(green.gates()) {
            let (class, ends) = ("gate", gate.ends_at(motion.phase));
            map.segments.push(MapSegment { class, ends });
        }
        Some(map)
    }

    fn status(&self) -> Status {
        // Whoever stops at the scorecard has reached the next hole.
        let reached = usize::from(self.hole) + usize::from(self.scorecard_ticks.is_some());
        Status {
            ticks: self.ticks,
            outcome: self.outcome,
            score: self.players.iter().map(Player::score).max().unwrap_or(0),
            boos: 1,
            level: self.first_level as usize + reached,
        }
    }

    fn summary(&self) -> Summary {
        const WINNERS: [&str; 4] = [
            "Player 1 wins!",
            "Player 2 wins!",
            "Player 3 wins!",
            "Player 4 wins!",
        ];
        if let [player] = &self.players[..] {
            return solo_summary(self, player);
        }
        let best = self.status().score;
        let mut leaders = WINNERS
            .iter()
            .zip(&self.players)
            .filter(|(_, player)| player.score() == best);
        let line = |(number, player): (u32, &Player)| {
            let out = if player.lives == 0 { ", out" } else { "" };
            let taken = match totals(self, player) {
                (0, _) => String::new(),
                (strokes, _) => format!(", {}", counted(strokes, "stroke")),
            };
            let points = grouped_digits(player.score());
            format!("Player {number}: {points} points{taken}{out}")
        };
        Summary {
            heading: match (leaders.next(), leaders.next()) {
                (Some((winner, _)), None) => winner,
                _ => "A draw!",
            },
            lines: (1..).zip(&self.players).map(line).collect(),
        }
    }

    fn ambience(&self) -> Ambience {
        let hole = self.hole();
        let allowed = hole.script.most_strokes(&self.rules.round);
        let is_last_chance = self.turn.phase == Phase::Aiming
            && self.rules.round.failure_costs_life
            && allowed == Some(self.turn.strokes + 1);
        let is_hungry = self.turn.phase != Phase::Gulping;
        let hunger = if is_hungry { self.turn.hunger(hole) } else { 0 };
        Ambience {
            listener: self.turn.mario.pos,
            light_on: false,
            battery: 1.0,
            nearness: if is_last_chance { 0.3 } else { 0.0 },
            pressure: 0.25 + 0.25 * hunger as f32,
            music: Some(INFO.name),
        }
    }

    fn report(&self) -> Report {
        let (turn, hole) = (&self.turn, self.hole());
        let card = |player: &Player| -> Vec<u32> {
            player.card.iter().map(|entry| entry.strokes).collect()
        };
        let extra = json!({
            "strokes": turn.strokes,
            "par": hole.script.par,
            "ball": turn.green.ball.pos,
            "hole": self.stage().level.name,
            "phase": self.scorecard_ticks.map_or(json!(turn.phase), |_| json!("scorecard")),
            "power": turn.putter.power,
            "hunger": turn.hunger(hole),
            "says": self.voice.line,
            "turn": self.player,
            "scores": self.players.iter().map(Player::score).collect::<Vec<_>>(),
            "cards": self.players.iter().map(card).collect::<Vec<_>>(),
        });
        Report::new(self, INFO.name, self.seed, extra)
    }
}

/// The strokes that a player took on the holes that have a par, and those holes' par.
pub fn totals(game: &Putt, player: &Player) -> (u32, u32) {
    let holes = player.card.iter().zip(game.course.iter());
    let counted = holes.filter_map(|(entry, stage)| Some((entry.strokes, stage.hole.script.par?)));
    counted.fold((0, 0), |sum, hole| (sum.0 + hole.0, sum.1 + hole.1))
}

pub fn against_par(strokes: u32, par: u32) -> String {
    match strokes.cmp(&par) {
        std::cmp::Ordering::Less => format!("{} under par", par - strokes),
        std::cmp::Ordering::Equal => "on par".to_owned(),
        std::cmp::Ordering::Greater => format!("{} over par", strokes - par),
    }
}

fn solo_summary(game: &Putt, player: &Player) -> Summary {
    let counted = |count: usize, one: &str, many: &str| {
        format!("{count} {}", if count == 1 { one } else { many })
    };
    let (strokes, par) = totals(game, player);
    let holes = player.card.iter().zip(game.course.iter());
    let aces = holes.filter(|(entry, stage)| entry.strokes == 1 && stage.hole.script.par.is_some());
    let mut lines = Vec::new();
    if game.outcome == Outcome::Lost {
        lines.push(format!("Fell at {}", game.hole().script.title));
    }
    if par > 0 {
        let taken = counted(strokes as usize, "stroke", "strokes");
        lines.push(format!("{taken}, {}", against_par(strokes, par)));
    }
    if let aces @ 1.. = aces.count() {
        lines.push(counted(aces, "hole in one", "holes in one"));
    }
    let is_fed = game.outcome == Outcome::Won && player.card.iter().any(|entry| entry.is_fed);
    Summary {
        heading: if is_fed { "Well fed!" } else { "Still hungry!" },
        lines,
    }
}
