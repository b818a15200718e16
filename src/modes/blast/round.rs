//! One round in the cellar, tick by tick.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{
    SEATS,
    body::UNITS,
    bomb::{Bomb, Flame},
    boos::Boos,
    cellar::{Cellar, STARTS, Tile, centre_px},
    cues, light,
    player::Player,
    rules::{MOST_BOMBS_EACH, Rules, timer},
};
use crate::sim::{Beam, Buttons, Command, Cue, Random, Scratch};

pub const MOST_BOMBS: usize = SEATS * MOST_BOMBS_EACH;
const TICKS_PER_FOOTSTEP: u32 = 20;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Round {
    /// Of play, without the countdown.
    pub ticks: u32,
    pub cellar: Cellar,
    pub players: [Player; SEATS],
    pub bombs: Vec<Bomb>,
    pub flames: Vec<Flame>,
    pub boos: Boos,
}

/// What one seat has done in the match.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Tally {
    pub wins: u32,
    pub points: u64,
    pub crates: u32,
    /// Lives that their flames took from rivals.
    pub hits: u32,
    pub own_hits: u32,
}

impl Tally {
    pub fn earn(&mut self, points: u32) {
        self.points = self.points.saturating_add(points.into());
    }
}

/// What a round needs from the match around it.
pub struct Context<'a> {
    pub rules: &'a Rules,
    pub are_people: [bool; SEATS],
    pub tallies: &'a mut [Tally; SEATS],
    pub scratch: &'a mut Scratch,
}

impl Round {
    pub fn new(rules: &Rules, random: &mut Random) -> Self {
        Self {
            ticks: 0,
            cellar: Cellar::stocked(rules, random),
            players: STARTS.map(|start| Player::new(start, rules)),
            bombs: Vec::with_capacity(MOST_BOMBS),
            flames: Vec::with_capacity(MOST_BOMBS),
            boos: Boos::new(&rules.boos, random),
        }
    }

    pub fn tick(&mut self, commands: &[Command], context: &mut Context) {
        self.ticks += 1;
        self.settle(context.scratch);
        self.burn_fuses(context);
        // Who acts first goes round, so that no seat wins every tie. All bombs are down before
        // anyone moves.
        let first = self.ticks as usize;
        let order: [usize; SEATS] = std::array::from_fn(|nth| (first + nth) % SEATS);
        for act in [Self::drop_bomb, Self::walk] {
            for seat in order {
                if self.players[seat].is_standing() {
                    act(self, seat, commands[seat], context);
                }
            }
        }
        let beams = self.beams(context.rules);
        self.show_crates(&beams, context);
        self.march_boos(&beams, context);
        for seat in 0..SEATS {
            self.suffer(seat, context);
        }
    }

    /// The part of a tick that goes on after the round is decided.
    pub fn settle(&mut self, scratch: &mut Scratch) {
        self.players.iter_mut().for_each(Player::age);
        self.cellar
            .age(|cell| scratch.cue(cues::GIFT_FREED, centre_px(cell)));
        self.flames.retain_mut(|flame| {
            flame.ticks_left = flame.ticks_left.saturating_sub(1);
            flame.ticks_left > 0
        });
    }

    /// Each with their seat.
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Player)> {
        let seated = self.players.iter().enumerate();
        seated.filter(|(_, player)| player.is_standing())
    }

    pub fn beams(&self, rules: &Rules) -> [Option<Beam>; SEATS] {
        self.players.each_ref().map(|player| player.beam(rules))
    }

    pub fn is_open(&self, cell: IVec2) -> bool {
        !self.cellar[cell].is_solid() && self.bombs.iter().all(|bomb| bomb.cell != cell)
    }

    pub fn bombs_in_hand(&self, seat: usize) -> usize {
        let is_theirs = |bomb: &&Bomb| usize::from(bomb.owner) == seat;
        let burning = self.bombs.iter().filter(is_theirs).count();
        usize::from(self.players[seat].bombs).saturating_sub(burning)
    }

    /// The bomb that a player would put down in a cell.
    pub fn new_bomb(&self, seat: usize, cell: IVec2, rules: &Rules) -> Bomb {
        Bomb {
            cell,
            owner: seat as u8,
            range: self.players[seat].range,
            fuse_ticks: timer(rules.bombs.fuse_s),
        }
    }

    fn flame_at(&self, cell: IVec2) -> Option<&Flame> {
        self.flames.iter().find(|flame| flame.cross.covers(cell))
    }

    fn burn_fuses(&mut self, context: &mut Context) {
        for bomb in &mut self.bombs {
            bomb.fuse_ticks = bomb.fuse_ticks.saturating_sub(1);
        }
        while let Some(spent) = self.bombs.iter().position(|bomb| bomb.fuse_ticks == 0) {
            let bomb = self.bombs.remove(spent);
            self.explode(bomb, context);
        }
        let chain_ticks = timer(context.rules.bombs.chain_s);
        for bomb in &mut self.bombs {
            if self.flames.iter().any(|it| it.cross.covers(bomb.cell)) {
                bomb.fuse_ticks = bomb.fuse_ticks.min(chain_ticks);
            }
        }
    }

    fn explode(&mut self, bomb: Bomb, context: &mut Context) {
        let cross = bomb.cross(&self.cellar);
        let ticks_left = timer(context.rules.bombs.flame_s);
        context.scratch.cue(cues::EXPLODED, centre_px(bomb.cell));
        for cell in cross.cells().chain(cross.stops(bomb.range)) {
            match self.cellar[cell] {
                Tile::Gift(_) => {
                    self.cellar[cell] = Tile::Floor;
                    context.scratch.cue(cues::GIFT_BURNT, centre_px(cell));
                }
                Tile::Crate { holds, .. } => {
                    self.cellar[cell] = Tile::Wreck { holds, ticks_left };
                    context.scratch.cue(cues::CRATE_BROKEN, centre_px(cell));
                    let tally = &mut context.tallies[usize::from(bomb.owner)];
                    tally.crates = tally.crates.saturating_add(1);
                    tally.earn(context.rules.points.broken_crate);
                }
                Tile::Floor | Tile::Stone | Tile::Wreck { .. } => {}
            }
        }
        self.flames.push(Flame {
            cross,
            owner: bomb.owner,
            ticks_left,
        });
    }

    fn drop_bomb(&mut self, seat: usize, command: Command, context: &mut Context) {
        let player = &mut self.players[seat];
        let is_held = command.buttons.has(Buttons::ACTION);
        let was_held = std::mem::replace(&mut player.held_action, is_held);
        let cell = player.body.cell();
        if is_held && !was_held && self.bombs_in_hand(seat) > 0 && self.is_open(cell) {
            self.bombs.push(self.new_bomb(seat, cell, context.rules));
            context.scratch.cue(cues::DROPPED, centre_px(cell));
        }
    }

    fn walk(&mut self, seat: usize, command: Command, context: &mut Context) {
        let (rules, scratch) = (context.rules, &mut *context.scratch);
        let mut player = self.players[seat];
        let gait = player.gait(rules);
        player.body.walk(command, gait, |cell| self.is_open(cell));
        let (pos, cell) = (player.body.pos(), player.body.cell());
        if context.are_people[seat] && player.body.walked_ticks % TICKS_PER_FOOTSTEP == 1 {
            scratch.cue(Cue::Footstep, pos);
        }
        let wants_light = command.buttons.has(Buttons::LIGHT);
        player.torch.step(wants_light, &rules.battery, pos, scratch);
        if let Tile::Gift(gift) = self.cellar[cell] {
            self.cellar[cell] = Tile::Floor;
            player.take(gift, rules);
            context.tallies[seat].earn(rules.points.gift);
            scratch.cue(cues::GIFT_TAKEN[gift as usize], centre_px(cell));
        }
        self.players[seat] = player;
    }

    fn show_crates(&mut self, beams: &[Option<Beam>], context: &mut Context) {
        for beam in beams.iter().flatten() {
            for cell in light::cells_under(beam) {
                if let Tile::Crate { holds, shown_ticks } = self.cellar[cell]
                    && light::reaches_block(beam, cell, &self.cellar)
                {
                    if holds.is_some() && shown_ticks == 0 {
                        context.scratch.cue(cues::GIFT_SEEN, centre_px(cell));
                    }
                    let shown_ticks = timer(context.rules.cellar.shown_for_s);
                    self.cellar[cell] = Tile::Crate { holds, shown_ticks };
                }
            }
        }
    }

    fn march_boos(&mut self, beams: &[Option<Beam>], context: &mut Context) {
        if !self.standing().any(|(seat, _)| context.are_people[seat]) {
            self.boos.hurry(self.ticks);
        }
        let is_lit = |pos: Vec2| {
            let mut beams = beams.iter().flatten();
            beams.any(|beam| light::reaches(beam, pos, &self.cellar))
        };
        self.boos
            .step(self.ticks, &context.rules.boos, is_lit, context.scratch);
    }

    /// The seat whose flame a player stands in. The rim of a burning cell is safe, unless the
    /// next one burns too.
    fn burner_of(&self, player: &Player, rules: &Rules) -> Option<usize> {
        let (cell, offset) = (player.body.cell(), player.body.offset());
        let flame = self.flame_at(cell)?;
        let is_at_rim = offset.abs().max_element() as f32 > rules.bombs.burn_cells * UNITS as f32;
        let is_spared = is_at_rim && self.flame_at(cell + offset.signum()).is_none();
        (!is_spared).then_some(flame.owner.into())
    }

    fn suffer(&mut self, seat: usize, context: &mut Context) {
        let (rules, player) = (context.rules, &self.players[seat]);
        if !player.is_standing() || player.safe_ticks > 0 {
            return;
        }
        let (pos, burner) = (player.body.pos(), self.burner_of(player, rules));
        let safe_for_s = match burner {
            Some(_) => rules.players.safe_for_s,
            None if self.boos.have_taken(pos) => {
                rules.players.safe_for_s / self.boos.haste(&rules.boos)
            }
            None => return,
        };
        if let Some(burner) = burner {
            let tally = &mut context.tallies[burner];
            if burner == seat {
                tally.own_hits = tally.own_hits.saturating_add(1);
            } else {
                tally.hits = tally.hits.saturating_add(1);
                tally.earn(rules.points.hit);
            }
        }
        let player = &mut self.players[seat];
        player.hurt(timer(safe_for_s));
        let cue = match player.is_standing() {
            true => cues::HURT,
            false => cues::OUT,
        };
        context.scratch.cue(cue, pos);
    }
}
