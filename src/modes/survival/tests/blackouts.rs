use super::{surges::only, *};
use crate::modes::survival::{cues, surges::Shape};

#[test]
fn every_third_surge_brings_eight_seconds_of_dark_with_lightning_in_it() {
    let mut game = preset("normal", 1);
    let (mut dark_ticks, mut surges, mut strikes) = (0, Vec::new(), 0);
    for _ in 0..80 * 60 {
        let cues = play_on(&mut game, 1, IDLE);
        if cues.contains(&cues::LIGHTS_OUT) {
            surges.push(game.latest_surge().unwrap().1);
        }
        strikes += u32::from(cues.contains(&cues::FAR_THUNDER));
        dark_ticks += u32::from(game.blackout.is_some_and(|it| game.ticks < it.ends_at));
    }
    assert_eq!((surges, dark_ticks, strikes), (vec![3, 6], 2 * 8 * 60, 4));
}

#[test]
fn sight_reaches_whatever_could_catch_a_running_mario_within_a_second() {
    for shape in [Shape::Corners, Shape::Stampede, Shape::Scythe] {
        let mut game = only(shape, "blackouts.every_surges = 1");
        for _ in 0..8 * 60 {
            play_on(&mut game, 1, IDLE);
            let paces = game.swarm.iter().map(|boo| boo.velocity.length() * 60.0);
            let closing = paces.fold(0.0, f32::max) + game.rules.mario.speed_px_per_s;
            assert!(
                game.blackout.unwrap().sight_px > closing + 12.0,
                "{shape:?}"
            );
        }
    }
}

#[test]
fn the_bot_takes_no_notice_of_boos_that_a_blackout_hides() {
    let differs = |toml: &str| {
        let mut game = only(
            Shape::Fireplace,
            &format!("boos.speed_px_per_s = 0\n{toml}"),
        );
        hold(&mut game, 99, IDLE);
        COMPASS.into_iter().any(|way| {
            let mut crowded = game.clone();
            let pos = FIELD / 2.0 + Vec2::from(way.map(f32::from)).normalize() * 250.0;
            crowded.swarm.remove(0..crowded.swarm.len());
            crowded.named = None;
            let alone = crowded.bot(0, &mut Mind::default());
            (0..500).for_each(|_| crowded.swarm.push(Boo::at_rest(pos, Mood::awake(0))));
            crowded.bot(0, &mut Mind::default()) != alone
        })
    };
    assert!(differs("") && !differs("blackouts.every_surges = 1"));
}
