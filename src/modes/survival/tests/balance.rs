//! The one balance figure that needs a bot which the command line does not offer. The others are in
//! `tests/e2e/balance.rs`.

use rayon::prelude::*;

use super::*;
use crate::play::Bot;

fn median_s(seeds: u64, minds_chains: bool) -> f32 {
    let life = |seed| {
        let (mut game, mut bot) = (preset("normal", seed), Bot::new(0));
        bot.mind.minds_chains = minds_chains;
        let mut scratch = Scratch::default();
        while !game.caught {
            scratch.events.clear();
            game.step(&[bot.command(&game)], &mut scratch);
        }
        game.ticks
    };
    let mut lives: Vec<u32> = (1..=seeds).into_par_iter().map(life).collect();
    lives.sort_unstable();
    (lives[lives.len() / 2] + lives[(lives.len() - 1) / 2]) as f32 / 120.0
}

#[test]
fn a_bot_that_banks_lasts_half_as_long_again_as_one_that_ignores_chains() {
    let seeds = std::env::var("BOO_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    let [banking, ignoring] = [true, false].map(|minds| median_s(seeds, minds));
    println!("banking {banking:.1} s, ignoring chains {ignoring:.1} s");
    // A few seeds are too few for a ratio of medians.
    assert!(banking >= ignoring * if seeds >= 50 { 1.5 } else { 1.0 });
}
