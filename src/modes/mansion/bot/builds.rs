//! Which card the bot takes: any at random, or what suits the build that the rules name.

use crate::{
    modes::mansion::{
        card::{Card, Treat},
        evolutions::Evolution,
        game::Mansion,
        offer::{self, Offer, Reroll},
        upgrades::Upgrade::{self, *},
    },
    sim::{Command, scramble},
};

/// The six upgrades of a build, the most wanted first. None holds another's pair.
fn wish_list(evolution: Evolution) -> [Upgrade; 6] {
    let [a, b, c, d] = match evolution {
        Evolution::LookingGlass => [BrightBulb, BigBattery, Locket, Strobe],
        Evolution::Lighthouse => [Matches, WideLens, SoftBoots, Prism],
        Evolution::ChainLightning => [BigBattery, SoftBoots, Strobe, Locket],
        Evolution::Shatter => [WideLens, Crank, Locket, Magnet],
        Evolution::Carousel => [BrightBulb, Matches, SoftBoots, Afterglow],
        Evolution::Afterimage => [BigBattery, Locket, FrostLens, Matches],
    };
    [evolution.base(), evolution.partner(), a, b, c, d]
}

pub fn answer(game: &Mansion, offer: &Offer) -> Command {
    let is_evolution = |card: &Card| matches!(card, Card::Evolution(_));
    if let Some(place) = offer.cards.iter().position(is_evolution) {
        return offer::choosing(place);
    }
    let is_named = |evolution: &Evolution| {
        let names = game.rules.bot.as_ref();
        names.and_then(|names| names.get(&evolution.key())) == Some(&true)
    };
    let named: Vec<Evolution> = Evolution::all().filter(is_named).collect();
    let Some(&aim) = named.get(scramble(game.seed as u32) as usize % named.len().max(1)) else {
        let luck = scramble(game.seed as u32 ^ game.wisps.upgrades_earned << 16);
        return offer::choosing(luck as usize % offer.cards.len());
    };
    let rated = (offer.cards.iter().enumerate()).map(|(at, &card)| (worth(game, aim, card), at));
    match rated.max().unwrap_or_default() {
        (..0, _) if game.reroll() == Reroll::Available => offer::rerolling(),
        (_, place) => offer::choosing(place),
    }
}

/// Below zero for a card that would take a slot from the build.
fn worth(game: &Mansion, aim: Evolution, card: Card) -> i32 {
    let upgrade = match card {
        Card::Upgrade(upgrade) => upgrade,
        Card::Evolution(_) => return i32::MAX,
        Card::Treat(Treat::Cocoa) => return 25,
        Card::Treat(Treat::Polish) => return 5,
        Card::Treat(Treat::Purse) => return 0,
    };
    let wish = wish_list(aim).into_iter().position(|it| it == upgrade);
    match (wish, game.loadout.has(upgrade)) {
        // The pair must be in before the slots are gone.
        (Some(0 | 1), false) => 50,
        (Some(0), true) => 40,
        (Some(place), false) => 35 - place as i32,
        (Some(place), true) => 28 - place as i32 - 2 * i32::from(game.loadout.rank(upgrade)),
        (None, true) => 10,
        (None, false) => -1,
    }
}
