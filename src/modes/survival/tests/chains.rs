use super::*;
use crate::modes::survival::cues;

/// Boos stand still, and none comes by itself.
fn still_room(toml: &str) -> Survival {
    custom(&format!(
        "version = 2\n{NO_SPAWNS}\nboos.speed_px_per_s = 0\ncharges.drop_chance = 0\n{toml}"
    ))
}

/// Mario starts out facing down.
fn add_boos(game: &mut Survival, count: u32, offset: Vec2) {
    let boo = Boo::at_rest(game.mario.body.pos + offset, Mood::awake(0));
    (0..count).for_each(|_| game.swarm.push(boo));
}

fn make_chain(game: &mut Survival, length: u32) -> Vec<Cue> {
    add_boos(game, length, vec2(0.0, 150.0));
    let lit_for = game.rules.boos.ticks_to_banish();
    hold(game, lit_for, LIGHT)
}

fn length(game: &Survival) -> u32 {
    game.chain.as_ref().unwrap().length
}

#[test]
fn letting_go_banks_a_burst_of_40_px_and_12_for_the_root_of_the_chain_up_to_260() {
    for (chain, radius) in [(9, 76.0), (100, 160.0), (900, 260.0)] {
        let mut game = still_room("");
        add_boos(&mut game, 2, vec2(0.0, 1.0 - radius));
        add_boos(&mut game, 1, vec2(radius + 1.0, 0.0));
        make_chain(&mut game, chain);
        assert_eq!((length(&game), game.swarm.len()), (chain, 3));
        let cues = hold(&mut game, 30, IDLE);
        assert!(cues.contains(&cues::BURST) != cues.contains(&cues::GREAT_BURST));
        assert_eq!((length(&game), game.swarm.len()), (0, 1), "{chain}");
        assert_eq!(game.banished, u64::from(chain) + 2);
        assert_eq!(game.report().extra["chain"], chain);
    }
}

#[test]
fn banishings_chain_if_under_24_ticks_apart_and_the_scale_rises() {
    for (gap, expected) in [(23, 12), (24, 6)] {
        let mut game = still_room("");
        assert!(make_chain(&mut game, 6).contains(&Cue::Chained(4)));
        let wait = gap - game.rules.boos.ticks_to_banish();
        hold(&mut game, wait, LIGHT);
        let cues = make_chain(&mut game, 6);
        assert_eq!(length(&game), expected);
        assert_eq!(cues.contains(&Cue::Chained(6)), gap == 23);
        assert_eq!(cues.contains(&cues::CHAIN_LAPSED), gap == 24);
    }
}

#[test]
fn an_empty_battery_forfeits_the_chain_and_no_crowd_gives_back_over_seven_tenths() {
    let mut game = still_room("battery.drains_in_s = 3");
    add_boos(&mut game, 1, vec2(0.0, -45.0));
    let mut cues = Vec::new();
    while !cues.contains(&cues::CHAIN_FORFEITED) {
        add_boos(&mut game, 5, vec2(0.0, 150.0));
        cues = hold(&mut game, 1, LIGHT);
        assert!(
            game.ticks <= 600,
            "3 s at three tenths of the drain are 10 s"
        );
    }
    assert!(game.ticks > 570);
    hold(&mut game, 30, IDLE);
    let chain = game.chain.as_ref().unwrap();
    assert!(chain.bursts == 0 && chain.loss.unwrap().is_forfeit);
    assert!(game.swarm.get(0).pos.y < game.mario.body.pos.y);
}

#[test]
fn a_short_chain_is_no_burst_and_each_rule_can_be_switched_off() {
    for (toml, chain) in [("", 4), ("chains.enabled = false", 50)] {
        let mut game = still_room(toml);
        add_boos(&mut game, 1, vec2(0.0, -30.0));
        make_chain(&mut game, chain);
        hold(&mut game, 30, IDLE);
        assert_eq!(game.swarm.len(), 1);
    }
    for (toml, is_full) in [("", false), ("refunds.limited = false", true)] {
        let mut game = still_room(toml);
        make_chain(&mut game, 50);
        assert_eq!(game.mario.torch.battery.level() == 1.0, is_full);
    }
}

#[test]
fn every_cue_has_its_sound() {
    use cues::*;
    let sounds = crate::assets::table::<toml::Value>("sounds/effects");
    for cue in [
        BURST,
        GREAT_BURST,
        CHAIN_LAPSED,
        CHAIN_FORFEITED,
        LIGHTS_OUT,
        LIGHTS_BACK,
        FAR_THUNDER,
    ] {
        assert!(matches!(cue, Cue::Own(name, _) if sounds.contains_key(name)));
    }
}
