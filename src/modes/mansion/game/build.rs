//! The build: which cards are dealt, and what taking one does.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Mansion, evolved::EvolvedLights};
use crate::{
    modes::mansion::{
        card::{Card, Treat},
        cues,
        evolutions::Evolution,
        offer::{Answer, Hand, Offer, Reroll},
        upgrades::Upgrade,
    },
    sim::{Command, Scratch, ticks},
};

/// The night goes on this gently after a choice.
const SAFE_AFTER_CHOICE_TICKS: u32 = 45;
/// A purse, and a full bar of wisps when there is nothing to offer.
const SPARE_UPGRADE_SCORE: u64 = 1000;
const EVOLUTION_FLASH_PX: f32 = 380.0;
const EVOLUTION_FLASH_POWER: f32 = 9.0;

type Deck = ArrayVec<Upgrade, { Upgrade::COUNT }>;

/// What a night has under rules with a `[build]`, beside the ranks of its upgrades.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Build {
    pub rerolls: u32,
    /// In the order that they came.
    pub evolutions: ArrayVec<Evolution, { Evolution::COUNT }>,
    /// The tick of the night on which the last of them was chosen.
    pub evolved_at: Option<u32>,
    pub polishes: u32,
    pub lights: EvolvedLights,
}

impl Mansion {
    pub fn begin_build(&mut self) {
        self.build = self.rules.build.as_ref().map(|rules| Build {
            rerolls: rules.rerolls,
            ..Build::default()
        });
        for evolution in Evolution::all() {
            if self.build.is_some() && self.rules.kit.get(&evolution.key()) > Some(&0) {
                evolution.grant_parts(&mut self.loadout);
                self.evolve(evolution);
            }
        }
    }

    pub fn evolutions(&self) -> &[Evolution] {
        self.build.as_ref().map_or(&[], |build| &build.evolutions)
    }

    pub fn has_evolved(&self, evolution: Evolution) -> bool {
        self.evolutions().contains(&evolution)
    }

    /// `None` where any number of upgrades may be held.
    pub fn free_slots(&self) -> Option<usize> {
        let slots = self.rules.build.as_ref()?.slots as usize;
        Some(slots.saturating_sub(self.loadout.held().count()))
    }

    /// How much stronger polish has made all light.
    pub fn polish(&self) -> f32 {
        let build = self.build.as_ref().zip(self.rules.build.as_ref());
        1.0 + build.map_or(0.0, |(build, rules)| {
            build.polishes as f32 * rules.polish_share
        })
    }

    /// The upgrades that can be taken or raised.
    fn deck(&self) -> impl Iterator<Item = Upgrade> {
        let has_room = self.free_slots() != Some(0);
        Upgrade::all().filter(move |&upgrade| {
            !self.loadout.is_at_top(upgrade) && (has_room || self.loadout.has(upgrade))
        })
    }

    /// It is held, or evolves with one that is.
    fn suits_the_build(&self, upgrade: Upgrade) -> bool {
        let is_paired = |(_, other)| self.loadout.has(other);
        self.loadout.has(upgrade) || Evolution::involving(upgrade).is_some_and(is_paired)
    }

    /// The cards that were `passed` over come again only if there are too few others.
    fn deal(&mut self, passed: &[Card]) -> Option<Offer> {
        let is_passed = |upgrade: &Upgrade| passed.contains(&Card::Upgrade(*upgrade));
        let mut fresh: Deck = self.deck().filter(|card| !is_passed(card)).collect();
        let stale: Deck = self.deck().filter(is_passed).collect();
        let mut cards = Hand::new();
        if self.build.is_some() {
            let is_due = |&it: &Evolution| it.is_earned_by(&self.loadout) && !self.has_evolved(it);
            cards.extend(Evolution::all().find(is_due).map(Card::Evolution));
            // With fifteen to draw from, luck alone would seldom finish a pair.
            let suited = |&upgrade: &Upgrade| self.suits_the_build(upgrade);
            let suited: Deck = fresh.iter().copied().filter(suited).collect();
            if let Some(&card) = suited.get(self.random.below(suited.len() as u32) as usize) {
                fresh.retain(|other| *other != card);
                cards.push(Card::Upgrade(card));
            }
        }
        for mut deck in [fresh, stale] {
            while !cards.is_full() && !deck.is_empty() {
                let drawn = self.random.below(deck.len() as u32) as usize;
                cards.push(Card::Upgrade(deck.swap_remove(drawn)));
            }
        }
        if self.build.is_some() {
            let is_of_use = |&treat: &Treat| treat != Treat::Cocoa || self.is_anyone_hurt();
            let treats = Treat::ALL.into_iter().filter(is_of_use).map(Card::Treat);
            cards.extend(treats.take(cards.remaining_capacity()));
            // The first card is the likeliest choice, and the mark starts on the second.
            cards.swap(0, 1);
        }
        Offer::of(cards)
    }

    pub fn make_an_offer(&mut self) {
        self.offer = self.deal(&[]);
        if self.offer.is_none() {
            self.score += SPARE_UPGRADE_SCORE;
        }
    }

    pub fn reroll(&self) -> Reroll {
        let (Some(build), Some(offer)) = (&self.build, &self.offer) else {
            return Reroll::NotInTheRules;
        };
        let is_fresh = |upgrade| !offer.cards.contains(&Card::Upgrade(upgrade));
        match build.rerolls > 0 && self.deck().any(is_fresh) {
            true => Reroll::Available,
            false => Reroll::Unavailable,
        }
    }

    pub fn step_offer(&mut self, commands: &[Command], scratch: &mut Scratch) {
        let (reroll, pos) = (self.reroll(), self.players[0].body.pos);
        let Some(offer) = &mut self.offer else { return };
        let inputs = self
            .players
            .iter()
            .zip(commands)
            .map(|(player, &now)| [player.last_command, now]);
        match offer.step(inputs, ticks(self.rules.night.idle_choice_s), reroll) {
            Answer::Waiting(cue) => cue.into_iter().for_each(|cue| scratch.cue(cue, pos)),
            Answer::Rerolled => {
                let passed = offer.cards.clone();
                self.offer = self.deal(&passed);
                if let Some(build) = &mut self.build {
                    build.rerolls = build.rerolls.saturating_sub(1);
                }
                scratch.cue(cues::REROLL, pos);
            }
            Answer::Chosen(card) => {
                self.offer = None;
                self.take(card, scratch);
            }
        }
    }

    fn take(&mut self, card: Card, scratch: &mut Scratch) {
        scratch.cue(cues::CHOOSE, self.players[0].body.pos);
        match card {
            Card::Upgrade(upgrade) => self.loadout.raise(upgrade),
            Card::Evolution(evolution) => {
                self.evolve(evolution);
                self.celebrate(evolution, scratch);
            }
            Card::Treat(Treat::Polish) => self.build.iter_mut().for_each(|it| it.polishes += 1),
            Card::Treat(Treat::Purse) => self.score += SPARE_UPGRADE_SCORE,
            Card::Treat(Treat::Cocoa) => scratch.cue(cues::HEAL, self.players[0].body.pos),
        }
        let heals = [Card::Upgrade(Upgrade::Locket), Card::Treat(Treat::Cocoa)].contains(&card);
        let most_hearts = self.loadout.hearts(&self.rules);
        for player in self.players.iter_mut().filter(|it| it.is_standing()) {
            player.hearts = most_hearts.min(player.hearts + u32::from(heals));
            player.safe_ticks = player.safe_ticks.max(SAFE_AFTER_CHOICE_TICKS);
        }
    }

    fn evolve(&mut self, evolution: Evolution) {
        let Some(build) = &mut self.build else { return };
        build.evolutions.push(evolution);
        if evolution == Evolution::Lighthouse {
            for (kit, player) in build.lights.by_seat.iter_mut().zip(&self.players) {
                kit.lighthouse = Some(player.body.pos);
            }
        }
    }

    fn celebrate(&mut self, evolution: Evolution, scratch: &mut Scratch) {
        if let Some(build) = &mut self.build {
            build.evolved_at = Some(self.night_ticks);
        }
        for player in self.players.iter().filter(|player| player.is_standing()) {
            let pos = player.body.pos;
            self.lights
                .flash(pos, EVOLUTION_FLASH_PX, EVOLUTION_FLASH_POWER);
            scratch.cue(cues::EVOLVED, pos);
            scratch.cue(cues::of_evolution(evolution), pos);
        }
    }
}
