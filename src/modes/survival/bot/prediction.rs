//! The bot's rough copy of the game around Mario.

use glam::Vec2;

use super::{
    sight::Sight,
    watched::{MOST_WATCHED, Stance, Watched},
};
use crate::{
    modes::survival::{
        FIELD,
        game::Survival,
        mario::on_the_floor,
        refunds::Refunds,
        rules::{ChainRules, Rules},
    },
    sim::{Buttons, Command, per_tick, ticks},
};

/// It means to bank its chain once the battery is this low, or the chain this near to lapsing.
const BANKS_AT_BATTERY: f32 = 0.08;
const BANKS_TICKS_EARLY: f32 = 8.0;

const COST_OF_CROWDS: f32 = 0.8;
const COST_OF_WALLS: f32 = 5.0;
const WORTH_OF_BANISHING: f32 = 0.8;
const WORTH_OF_A_FULL_BATTERY: f32 = 9.0;
/// Where refunds are limited, no crowd fills it up again.
const WORTH_OF_A_SCARCE_BATTERY: f32 = 70.0;
const WORTH_OF_A_CHARGE: f32 = 5.0;
/// For each boo in a chain that is still to be banked.
const WORTH_OF_A_LINK: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Prediction<'a> {
    rules: &'a Rules,
    /// `None` for a bot that takes no notice of chains.
    chains: Option<&'a ChainRules>,
    /// The beam's half width per px of depth.
    beam_slope: f32,
    pub berth_px: f32,
    pos: Vec2,
    facing: Vec2,
    battery: f32,
    pub flat: bool,
    refunds: Option<Refunds>,
    chain: u32,
    ticks_since_banishing: f32,
    has_close_call: bool,
    boos: Watched,
    pub cost: f32,
    /// The further ahead a step is, the less it counts.
    trust: f32,
}

impl<'a> Prediction<'a> {
    pub fn of(game: &'a Survival, sight: &Sight, chains: Option<&'a ChainRules>) -> Self {
        let (rules, mario) = (&*game.rules, &game.mario);
        let chain = game.chain.as_ref().filter(|_| chains.is_some());
        // Ranks of marchers are denser than any crowd.
        let watched = MOST_WATCHED >> u32::from(game.named.is_none());
        let mut prediction = Self {
            rules,
            chains,
            beam_slope: libm::tanf(rules.flashlight.angle_degrees.to_radians() / 2.0),
            berth_px: 0.0,
            pos: mario.body.pos,
            facing: mario.body.facing,
            battery: mario.torch.battery.level(),
            flat: mario.torch.battery.is_flat(),
            refunds: game.refunds,
            chain: chain.map_or(0, |chain| chain.length),
            ticks_since_banishing: chain.map_or(0, |chain| game.ticks - chain.grew_at) as f32,
            has_close_call: false,
            boos: Watched::nearest(watched, sight, mario.body.pos, &rules.boos),
            cost: 0.0,
            trust: 1.0,
        };
        let burst = chain.and_then(|chain| chain.burst);
        if let Some(burst) = burst.filter(|burst| burst.reach_px(game.ticks + 1).is_some()) {
            prediction.boos.banish_within(burst.centre, burst.radius_px);
        }
        prediction
    }

    /// Of the burst that letting go would give.
    pub fn burst_radius_px(&self) -> Option<f32> {
        self.chains?.burst_radius_px(self.chain)
    }

    /// Whether the chain is about to be lost, or is needed now.
    pub fn must_bank(&self) -> bool {
        let is_lapsing = |rules: &ChainRules| {
            self.ticks_since_banishing + BANKS_TICKS_EARLY >= ticks(rules.gap_s) as f32
        };
        self.burst_radius_px().is_some()
            && (self.has_close_call
                || self.battery < BANKS_AT_BATTERY
                || self.chains.is_some_and(is_lapsing))
    }

    pub fn advance(&mut self, command: Command, span: f32) {
        let rules = self.rules;
        let stride = command.stride();
        let step = stride * per_tick(rules.mario.speed_px_per_s) * span;
        let shines = command.buttons.has(Buttons::LIGHT) && !self.flat;
        if let Some(radius_px) = self.burst_radius_px().filter(|_| !shines) {
            self.cost -= self.trust
                * WORTH_OF_BANISHING
                * self.boos.banish_within(self.pos, radius_px) as f32;
        }
        self.pos = on_the_floor(self.pos + step, rules);
        if !command.buttons.has(Buttons::LOCK) {
            self.facing = stride.try_normalize().unwrap_or(self.facing);
        }
        let stance = Stance {
            pos: self.pos,
            facing: self.facing,
            depth_px: if shines {
                rules.flashlight.depth_px
            } else {
                0.0
            },
            slope: self.beam_slope,
            berth_px: self.berth_px,
        };
        let outlook = self.boos.advance(&stance, span, &rules.boos);
        let (worry, stopped) = (outlook.worry, outlook.stopped);
        self.has_close_call = outlook.is_close_call;

        let seconds = match shines {
            true => -rules.battery.drains_in_s,
            false => rules.battery.refills_in_s,
        };
        let mut refund = stopped as f32 * rules.battery.gain_per_banished_boo;
        if let Some(refunds) = &mut self.refunds {
            refunds.pass(span, shines);
            refund = refunds.take(refund);
        }
        self.battery += per_tick(span / seconds) + refund;
        self.flat = self.battery <= 0.0 || (self.flat && self.battery < rules.battery.restarts_at);
        self.battery = self.battery.clamp(0.0, 1.0);
        if let Some(chains) = self.chains.filter(|_| rules.boos.light_banishes) {
            self.ticks_since_banishing = if stopped > 0 {
                0.0
            } else {
                self.ticks_since_banishing + span
            };
            let holds =
                shines && !self.flat && self.ticks_since_banishing < ticks(chains.gap_s) as f32;
            self.chain = if holds { self.chain + stopped } else { 0 };
        }
        self.cost += self.trust * (worry - WORTH_OF_BANISHING * stopped as f32);
        self.trust *= 0.9;
    }

    /// The cost of ending up here, with the boos at the places in `crowd`.
    pub fn final_cost(&self, game: &Survival, crowd: &[Vec2]) -> f32 {
        let falloff = |to: Vec2, range_px: f32| {
            1.0 / (1.0 + to.distance_squared(self.pos) / (range_px * range_px))
        };
        let crowd: f32 = crowd.iter().map(|&pos| falloff(pos, 70.0)).sum();
        let to_walls = self.pos.min(FIELD - self.pos);
        let cornered = (1.0 - to_walls / 200.0).max(Vec2::ZERO).length_squared();
        let charges = game.charges.iter().map(|charge| falloff(charge.pos, 120.0));
        let usable = match self.flat {
            true => self.battery / 4.0 - 0.3,
            false => self.battery.sqrt(),
        };
        let worth_of_battery = match self.refunds {
            Some(_) => WORTH_OF_A_SCARCE_BATTERY,
            None => WORTH_OF_A_FULL_BATTERY,
        };
        COST_OF_CROWDS * crowd + COST_OF_WALLS * cornered
            - WORTH_OF_A_CHARGE * charges.sum::<f32>() * (1.0 - game.mario.torch.battery.level())
            - worth_of_battery * usable
            - WORTH_OF_A_LINK * self.chain as f32
    }
}
