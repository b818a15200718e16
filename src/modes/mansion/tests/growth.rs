//! Wisps, the offer, and what each upgrade does.

use super::{
    super::{card::Card, upgrades::Upgrade},
    *,
};

fn offered() -> Mansion {
    let mut game = alone("[wisps]\nfirst_upgrade = 2");
    game.boo_at(66.0, 0.0);
    game.boo_at(66.0, 5.0);
    game.boo_at(-400.0, 0.0);
    assert!(game.hold(45, &[shining(RIGHT)]).contains(&cues::LEVEL_UP));
    game
}

fn held(game: &Mansion) -> Vec<Card> {
    game.loadout.held().map(Card::Upgrade).collect()
}

#[test]
fn wisps_earn_an_offer_of_three_and_the_night_waits_for_the_choice() {
    let mut game = offered();
    let (cards, night, boo) = (
        game.offer.clone().unwrap().cards,
        game.night_ticks,
        game.swarm.get(0),
    );
    assert!(
        cards.len() == 3 && cards[0] != cards[1] && cards[1] != cards[2] && cards[0] != cards[2]
    );
    // A press that comes as the offer opens, and is then held, chooses nothing.
    game.hold(100, &[pressing(Buttons::ACTION)]);
    game.hold(100, &[Command::keys(RIGHT, Buttons::LIGHT)]);
    assert!(game.offer.is_some() && game.night_ticks == night && game.swarm.get(0) == boo);
    game.hold(1, &[pressing(Buttons::ACTION)]);
    assert!(game.offer.is_none() && held(&game) == [cards[2]]);
}

#[test]
fn a_tap_takes_that_card_and_an_offer_left_alone_takes_the_marked_one() {
    for card in 0..3 {
        let mut game = offered();
        let (wanted, answers) = (
            game.offer.clone().unwrap().cards[card],
            game.answers(Rect::new(Vec2::ZERO, vec2(458.0, 660.0))),
        );
        assert!(
            answers[card].0.min.cmpge(Vec2::ZERO).all()
                && answers[card].0.max.cmple(vec2(458.0, 660.0)).all()
        );
        game.hold(30, &[IDLE]);
        game.hold(1, &[answers[card].1]);
        assert_eq!(held(&game), [wanted]);
    }
    let mut game = offered();
    let marked = game.offer.clone().unwrap().cards[1];
    game.hold(1800, &[IDLE]);
    assert_eq!(held(&game), [marked]);
}

/// Whether the upgrade makes `is_better` true, where without it that is false.
fn assert_needs(upgrade: Upgrade, level: &Level, is_better: impl Fn(&mut Mansion) -> bool) {
    for rank in [0, upgrade.top_rank()] {
        let mut game = start(
            level.clone(),
            1,
            &format!(
                "[boos]\nspeed_px_per_s = 0\n[kit]\n{} = {rank}",
                upgrade.key()
            ),
        );
        assert_eq!(is_better(&mut game), rank > 0, "{upgrade:?} at rank {rank}");
    }
}

#[test]
fn each_upgrade_that_adds_light_reaches_a_boo_that_the_plain_beam_does_not() {
    let level = hall([41, 41], &[(0, -2, 'i')]);
    for (upgrade, [x, y], command, ticks) in [
        (Upgrade::WideLens, [100.0, 100.0], shining(RIGHT), 40),
        (Upgrade::LongLens, [330.0, 0.0], shining(RIGHT), 40),
        (Upgrade::BrightBulb, [100.0, 0.0], shining(RIGHT), 8),
        (Upgrade::RearLamp, [-100.0, 0.0], facing(RIGHT), 40),
        (Upgrade::Prism, [70.0, 110.0], shining(RIGHT), 40),
        (
            Upgrade::Strobe,
            [-20.0, 200.0],
            pressing(Buttons::ACTION),
            20,
        ),
        (
            Upgrade::Lantern,
            [-20.0, 120.0],
            pressing(Buttons::FIRE),
            160,
        ),
        (Upgrade::Matches, [0.0, -200.0], IDLE, 130),
    ] {
        assert_needs(upgrade, &level, |game| {
            game.boo_at(x, y);
            game.hold(ticks, &[command]);
            game.swarm.len() == 0
        });
    }
}

#[test]
fn each_other_upgrade_does_what_its_card_says() {
    let level = hall([81, 41], &[]);
    let charge_after = |game: &mut Mansion, command| {
        (
            game.hold(240, &[command]),
            game.players[0].torch.battery.level(),
        )
            .1
    };
    assert_needs(Upgrade::BigBattery, &level, |game| {
        charge_after(game, shining(RIGHT)) > 0.5
    });
    assert_needs(Upgrade::Crank, &level, |game| {
        charge_after(game, Command::keys(RIGHT, Buttons::LIGHT)) > 0.5
    });
    assert_needs(Upgrade::Locket, &level, |game| game.players[0].hearts > 3);
    assert_needs(Upgrade::SoftBoots, &level, |game| {
        game.hold(1, &[walking(RIGHT)]);
        game.players[0].body.last_step.x > 3.0
    });
    assert_needs(Upgrade::Magnet, &level, |game| {
        game.drop_wisps(game.mario() + 150.0, 1);
        game.hold(60, &[IDLE]);
        game.wisps.held == 1
    });
    assert_needs(Upgrade::FrostLens, &level, |game| {
        game.boo_at(100.0, 0.0);
        game.hold(3, &[shining(RIGHT)]);
        game.hold(60, &[IDLE]);
        game.swarm.get(0).mood.hold() > 0
    });
    assert_needs(Upgrade::Afterglow, &level, |game| {
        (0..12).for_each(|_| game.boo_at(200.0, 0.0));
        game.boo_at(245.0, 0.0);
        game.hold(40, &[shining(RIGHT)]);
        game.swarm.len() == 0
    });
}
