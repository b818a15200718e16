//! Slots, rerolls, and what is dealt.

use super::{
    super::{
        card::{Card, Treat},
        evolutions::Evolution,
        offer::Hand,
        upgrades::Upgrade,
    },
    *,
};

const SIX: &str = "[kit]\ncrank = 1\nlocket = 1\nmagnet = 1\nmatches = 1\nprism = 1\nstrobe = 1";

impl Mansion {
    /// Opens an offer, and waits until it listens.
    fn earn(&mut self) -> Hand {
        self.wisps.held = self.wisps_needed();
        self.hold(30, &[IDLE; MOST_PLAYERS][..self.players.len()]);
        self.cards()
    }

    fn cards(&self) -> Hand {
        self.offer.clone().unwrap().cards
    }

    fn choose(&mut self, card: Card) -> Vec<Cue> {
        let place = self.cards().iter().position(|&it| it == card).unwrap();
        self.hold(1, &[offer::choosing(place)])
    }

    fn rerolls(&self) -> u32 {
        self.build.as_ref().unwrap().rerolls
    }

    fn mark_the_reroll(&mut self) {
        for command in [walking(RIGHT), IDLE].repeat(3) {
            self.hold(1, &[command]);
        }
    }
}

#[test]
fn whatever_is_taken_six_upgrades_are_held_and_grow_and_then_treats_are_offered() {
    for seed in 0..12 {
        let mut game = alone("");
        game.random = Random::new(seed);
        for _ in 0..30 {
            let mut cards = game.earn();
            cards.sort_by_key(|card| matches!(card, Card::Treat(_)));
            game.choose(cards[0]);
        }
        let held: Vec<Upgrade> = game.loadout.held().collect();
        assert!(held.len() == 6 && held.iter().all(|&it| game.loadout.is_at_top(it)));
        assert!(Evolution::all().all(|it| game.has_evolved(it) == it.is_earned_by(&game.loadout)));
        assert_eq!(
            game.earn()[..],
            [Treat::Purse, Treat::Polish].map(Card::Treat)
        );
    }
}

#[test]
fn each_treat_does_what_its_card_says() {
    let mut game = alone("[build]\nslots = 1\n[kit]\nmagnet = 3");
    game.players[0].hearts = 1;
    for treat in Treat::ALL {
        game.earn();
        assert_eq!(game.answers(Rect::default()).len(), game.cards().len());
        game.choose(Card::Treat(treat));
    }
    game.hold(1, &[shining(RIGHT)]);
    assert_eq!((game.players[0].hearts, game.score), (2, 1000));
    assert!(game.lights.shines[0].power > 1.09);
}

#[test]
fn two_rerolls_each_deal_other_cards_and_a_third_does_nothing() {
    let mut game = alone(SIX);
    let first = game.earn();
    game.mark_the_reroll();
    let heard = game.hold(40, &[pressing(Buttons::ACTION)]);
    assert!(heard.contains(&cues::REROLL) && game.rerolls() == 1);
    let second = game.cards();
    assert!(second.iter().all(|card| !first.contains(card)));

    game.hold(1, &[game.answers(Rect::default())[3].1]);
    game.hold(30, &[IDLE]);
    let third = game.cards();
    assert!(game.rerolls() == 0 && third.iter().all(|card| first.contains(card)));
    game.hold(1, &[offer::rerolling()]);
    game.mark_the_reroll();
    assert!(game.cards() == third && game.answers(Rect::default()).len() == 3);
    assert_eq!(game.offer.unwrap().marked_card(), Some(third[2]));
}

#[test]
fn neither_waiting_nor_friends_who_press_together_waste_a_reroll() {
    let mut game = alone("");
    game.earn();
    game.mark_the_reroll();
    game.hold(3600, &[IDLE]);
    assert!(game.offer.is_none() && game.rerolls() == 2);

    let mut game = start(hall([41, 41], &[]), 3, "");
    game.earn();
    game.hold(5, &[IDLE, offer::rerolling(), offer::rerolling()]);
    assert_eq!(game.rerolls(), 1);
}

#[test]
fn an_evolution_needs_the_top_rank_and_the_partner_and_is_then_dealt_until_it_is_taken() {
    for evolution in Evolution::all() {
        let (card, top) = (Card::Evolution(evolution), evolution.base().top_rank());
        let [base, partner] = [evolution.base(), evolution.partner()].map(Upgrade::key);
        let with = |[a, b]: [u8; 2]| alone(&format!("[kit]\n{base} = {a}\n{partner} = {b}"));
        for ranks in [[top, 0], [top - 1, 3]] {
            assert!(!with(ranks).earn().contains(&card));
        }
        let mut game = with([top, 1]);
        game.earn();
        game.hold(1, &[offer::rerolling()]);
        game.hold(30, &[IDLE]);
        assert_eq!(game.offer.as_ref().unwrap().marked_card(), Some(card));
        let heard = game.choose(card);
        assert!(heard.contains(&cues::EVOLVED) && heard.contains(&cues::of_evolution(evolution)));
        assert!(game.free_slots() == Some(4) && !game.earn().contains(&card));
        assert_eq!(game.report().extra["evolutions"][0], evolution.key());
    }
}

#[test]
fn the_slots_and_the_cards_say_what_evolves_with_what() {
    use hud::Slot::*;
    let game = alone("[kit]\nlocket = 1\ncrank = 1\nlong_lens = 1\nprism = 1");
    assert_eq!(
        hud::arrange(&game).0,
        [
            Held(Upgrade::LongLens),
            Held(Upgrade::Prism),
            Held(Upgrade::Crank),
            Wanting(Upgrade::RearLamp),
            Held(Upgrade::Locket),
            Empty
        ]
    );
    let said = |game: &Mansion, upgrade| {
        hud::footer(game, Card::Upgrade(upgrade)).map_or(String::new(), |it| it.words.join(" "))
    };
    assert_eq!(said(&game, Upgrade::Lantern), "Evolves with Big battery");
    assert_eq!(
        said(&game, Upgrade::RearLamp),
        "At top rank, with your Crank"
    );
    assert_eq!(said(&game, Upgrade::Locket), "");
    assert_eq!(
        said(&alone(SIX), Upgrade::Prism),
        "No slot left for Long lens"
    );
}

#[test]
fn rules_of_version_1_play_to_release_1s_hash_with_its_fields() {
    let rules = "[wisps]\nfirst_upgrade = 1\nmore_each_time = 0\ngrowth_each_time = 0\n\
                 [night]\ngiant_at_s = 60\n[giant]\nlight_per_phase_s = 3\n[mario]\nhearts = 12";
    let setup = Setup {
        rules: parse(&INFO, rules.as_bytes()).unwrap(),
        ..preset(&INFO, "dusk", 5).unwrap()
    };
    let (mut game, mut mind) = (Mansion::new(&setup).unwrap(), Mind::default());
    while game.outcome == Outcome::Playing {
        game.hold(1, &[game.bot(0, &mut mind)]);
    }
    assert_eq!(
        (game.outcome, &*game.hash()),
        (Outcome::Won, "69655967f490ba4c")
    );
    assert_eq!(game.loadout.held().count(), Upgrade::COUNT);
    assert_eq!(game.report().extra.as_object().unwrap().len(), 11);
    let copy = game.restored(&game.snapshot()).unwrap();
    assert_eq!(copy.hash(), game.hash());
}
