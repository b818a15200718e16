//! The ghosts with minds of their own: what they are, and what light and touch do to them.
//! `habits.rs` has how each kind moves.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Mansion;
use crate::{
    modes::mansion::{
        cues,
        rules::{GhostRules, Rules},
    },
    sim::{Scratch, per_tick, ticks},
};

const APPEAR_TICKS: u32 = 60;
const GHOST_SCORE: u64 = 150;
const GHOST_WISPS: u32 = 4;
const GLINT_EVERY_TICKS: u32 = 20;
/// Light from this far round a mirror ghost's front, as a cosine, is thrown back.
const MIRROR_COVERS: f32 = 0.1;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Lurker,
    Glutton,
    Morsel,
    Dasher,
    Mirror,
    Leech,
    Snuffer,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Lurker,
        Self::Glutton,
        Self::Morsel,
        Self::Dasher,
        Self::Mirror,
        Self::Leech,
        Self::Snuffer,
    ];

    pub fn name(self) -> &'static str {
        [
            "lurker", "glutton", "morsel", "dasher", "mirror", "leech", "snuffer",
        ][self as usize]
    }

    pub fn rules(self, rules: &Rules) -> &GhostRules {
        match self {
            Self::Lurker => &rules.lurker.ghost,
            Self::Glutton => &rules.glutton,
            Self::Morsel => &rules.morsel,
            Self::Dasher => &rules.dasher.ghost,
            Self::Mirror => &rules.mirror.ghost,
            Self::Leech => &rules.leech.ghost,
            Self::Snuffer => &rules.snuffer,
        }
    }

    /// It cannot pass walls, and follows the flow field.
    pub fn walks(self) -> bool {
        matches!(self, Self::Lurker | Self::Mirror | Self::Leech)
    }

    /// From its centre to a player's, for those whose touch hurts.
    pub fn reach_px(self) -> Option<f32> {
        match self {
            Self::Glutton => Some(28.0),
            Self::Lurker | Self::Morsel | Self::Dasher | Self::Mirror => Some(17.0),
            Self::Leech | Self::Snuffer => None,
        }
    }

    /// What a player is told when the first one comes.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Lurker => "A lurker! It moves only while you face away",
            Self::Glutton | Self::Morsel => "A glutton! Light only slows it, and then it splits",
            Self::Dasher => "A dasher! Step off its line, then light it",
            Self::Mirror => "A mirror ghost! Light it from behind",
            Self::Leech => "A leech! Hide from it, or run it down",
            Self::Snuffer => "A snuffer! Keep it from the candles and your torch",
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Doing {
    Appearing,
    Hunting,
    /// Held by light, and harmless.
    Stunned,
    /// A lurker that someone faces.
    Watched,
    Aiming,
    Dashing,
    Dizzy,
    Draining,
    Snuffing,
    Gone,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Ghost {
    pub kind: Kind,
    pub pos: Vec2,
    pub last_step: Vec2,
    pub facing: Vec2,
    pub doing: Doing,
    /// Until what it is doing ends, where that has a length.
    pub ticks_left: u32,
    /// From 1 down to 0, where it is banished.
    pub health: f32,
    /// Light hurt it in the latest tick.
    pub is_lit: bool,
    /// It tells the ghost apart for animation.
    pub persona: u32,
}

impl Ghost {
    pub fn begin(&mut self, doing: Doing, ticks: u32) {
        (self.doing, self.ticks_left) = (doing, ticks);
    }

    pub fn is_dangerous(&self) -> bool {
        let is_able = !matches!(
            self.doing,
            Doing::Appearing | Doing::Stunned | Doing::Dizzy | Doing::Gone
        );
        is_able && self.kind.reach_px().is_some()
    }

    pub fn shrugs_off_light_from(&self, source: Vec2) -> bool {
        let is_mirrored = self.kind == Kind::Mirror
            && self.facing.dot((source - self.pos).normalize_or_zero()) > MIRROR_COVERS;
        is_mirrored || matches!(self.doing, Doing::Aiming | Doing::Dashing)
    }
}

impl Mansion {
    pub fn add_ghost(&mut self, kind: Kind, pos: Vec2) {
        let prey = self.players[self.nearest_player(pos)].body.pos;
        self.ghosts.push(Ghost {
            kind,
            pos,
            last_step: Vec2::ZERO,
            facing: (prey - pos).normalize_or(Vec2::X),
            doing: Doing::Appearing,
            ticks_left: if kind == Kind::Morsel {
                APPEAR_TICKS / 2
            } else {
                APPEAR_TICKS
            },
            health: 1.0,
            is_lit: false,
            persona: self.random.bits() >> 16,
        });
    }

    pub fn step_ghosts(&mut self, scratch: &mut Scratch) {
        for index in 0..self.ghosts.len() {
            let mut ghost = self.ghosts[index];
            ghost.ticks_left = ghost.ticks_left.saturating_sub(1);
            let from = ghost.pos;
            self.follow_habit(&mut ghost, scratch);
            ghost.last_step = ghost.pos - from;
            self.shine_on(&mut ghost, scratch);
            if ghost.health <= 0.0 {
                ghost.doing = Doing::Gone;
                self.banish(&ghost, scratch);
            } else if let Some(reach_px) = ghost.kind.reach_px().filter(|_| ghost.is_dangerous()) {
                self.hurt_near(ghost.pos, reach_px, scratch);
            }
            self.ghosts[index] = ghost;
        }
        self.ghosts.retain(|ghost| ghost.doing != Doing::Gone);
    }

    fn shine_on(&self, ghost: &mut Ghost, scratch: &mut Scratch) {
        let (mut power, mut is_shrugged_off) = (0.0, false);
        for shine in self.lights.reaching(ghost.pos, &self.floor.walls) {
            match ghost.shrugs_off_light_from(shine.beam.0[0]) {
                true => is_shrugged_off = true,
                false => power += shine.power,
            }
        }
        if is_shrugged_off
            && ghost.kind == Kind::Mirror
            && self.night_ticks.is_multiple_of(GLINT_EVERY_TICKS)
        {
            scratch.cue(cues::GLINT, ghost.pos + ghost.facing * 12.0);
        }
        ghost.is_lit = power > 0.0 && ghost.doing != Doing::Appearing;
        if ghost.is_lit {
            ghost.health -= per_tick(power / ghost.kind.rules(&self.rules).light_s);
            if ghost.kind != Kind::Glutton && ghost.doing != Doing::Dizzy {
                ghost.begin(
                    Doing::Stunned,
                    self.loadout.boos(&self.rules).hold_when_lit(),
                );
            }
        }
    }

    fn banish(&mut self, ghost: &Ghost, scratch: &mut Scratch) {
        self.score += GHOST_SCORE;
        self.banished += 1;
        let sides = [-1.0, 1.0].map(|side| ghost.pos + ghost.facing.perp() * 44.0 * side);
        match ghost.kind {
            Kind::Glutton => sides
                .into_iter()
                .for_each(|pos| self.add_ghost(Kind::Morsel, pos)),
            Kind::Morsel => sides
                .into_iter()
                .for_each(|pos| self.add_boo(pos, ticks(0.5))),
            _ => {}
        }
        self.scatter_wisps(ghost.pos, GHOST_WISPS);
        let cue = match ghost.kind {
            Kind::Glutton | Kind::Morsel => cues::SPLIT,
            _ => cues::GHOST_BANISHED,
        };
        scratch.cue(cue, ghost.pos);
    }
}
