//! The arena, its gifts, and what the flashlight shows.

use super::*;

#[test]
fn it_is_17_by_17_with_a_solid_border_and_pillars() {
    let cellar = new_match("normal", 1, 1).round.cellar;
    assert_eq!(all_cells().count(), 17 * 17);
    for cell in all_cells() {
        let is_border = cell.to_array().iter().any(|axis| [0, 16].contains(axis));
        let is_pillar = cell % 2 == IVec2::ZERO;
        assert_eq!(cellar[cell] == Tile::Stone, is_border || is_pillar);
    }
}

#[test]
fn three_in_ten_free_cells_hold_crates_from_the_seed_and_none_is_near_a_start() {
    let mut seen = Vec::new();
    let mut gifts = [0; 4];
    for seed in 1..=100 {
        let cellar = new_match("normal", seed, 1).round.cellar;
        assert_eq!(cellar, new_match("normal", seed, 4).round.cellar);
        assert!(!seen.contains(&cellar), "seed {seed}");
        seen.push(cellar);

        let crates: Vec<IVec2> = all_cells().filter(|&it| is_crate(cellar[it])).collect();
        let free = all_cells().filter(|&it| cellar[it] != Tile::Stone).count();
        assert!((0.28..0.32).contains(&(crates.len() as f32 / free as f32)));
        let before = gifts;
        for cell in crates {
            assert!(STARTS.iter().all(|it| it.chebyshev_distance(cell) > 1));
            assert_eq!(cellar[cell], cellar[ivec2(16 - cell.y, cell.x)]);
            if let Tile::Crate {
                holds: Some(gift), ..
            } = cellar[cell]
            {
                gifts[gift as usize] += 1;
            }
        }
        let has = |gift: Gift| gifts[gift as usize] > before[gift as usize];
        assert!(has(Gift::Bomb) && has(Gift::Range), "seed {seed}");
    }
    let [bomb, speed, _, life] = gifts;
    assert!(bomb > speed && speed > life && life > 0, "{gifts:?}");
}

#[test]
fn a_broken_crate_leaves_its_gift_once_the_flame_is_out() {
    let mut game = bare_round();
    put_crate(&mut game, 5, 3, Some(Gift::Speed));
    put_crate(&mut game, 5, 7, None);
    put_bomb(&mut game, 0, 5, 5, 1);
    hold(&mut game, IDLE, 60);
    assert!(game.round.cellar[ivec2(5, 3)].is_solid());
    assert!(hold(&mut game, IDLE, 1).contains(&cues::GIFT_FREED));
    assert_eq!(game.round.cellar[ivec2(5, 3)], Tile::Gift(Gift::Speed));
    assert_eq!(game.round.cellar[ivec2(5, 7)], Tile::Floor);

    put_bomb(&mut game, 0, 5, 5, 1);
    assert!(hold(&mut game, IDLE, 1).contains(&cues::GIFT_BURNT));
    assert_eq!(game.round.cellar[ivec2(5, 3)], Tile::Floor);
}

#[test]
fn each_gift_adds_one_up_to_its_limit() {
    let powers = |game: &Blast| {
        let player = game.round.players[0];
        [player.bombs, player.speed_gifts, player.range, player.lives]
    };
    for (gift, most) in Gift::ALL.into_iter().zip([6, 4, 8, 5]) {
        let mut game = bare_round();
        let mut expected = powers(&game);
        assert_eq!(expected, [1, 0, 2, 3]);
        for _ in 0..10 {
            game.round.cellar[STARTS[0]] = Tile::Gift(gift);
            assert_eq!(hold(&mut game, IDLE, 1), [cues::GIFT_TAKEN[gift as usize]]);
            expected[gift as usize] = most.min(expected[gift as usize] + 1);
            assert_eq!(powers(&game), expected);
        }
    }
}

#[test]
fn the_flashlight_shows_what_the_crates_that_it_reaches_hold_for_a_while() {
    let mut game = bare_round();
    stand(&mut game, 0, 5, 5);
    // Ahead, behind that one, behind a pillar, and at the player's back.
    let cells = [(5, 7), (5, 8), (6, 9), (5, 4)];
    for (x, y) in cells {
        put_crate(&mut game, x, y, Some(Gift::Life));
    }
    let shown = |game: &Blast| {
        cells.map(|(x, y)| match game.round.cellar[ivec2(x, y)] {
            Tile::Crate { shown_ticks, .. } => shown_ticks > 0,
            tile => panic!("{tile:?}"),
        })
    };
    hold(&mut game, IDLE, 5);
    assert_eq!(shown(&game), [false; 4]);
    assert_eq!(hold(&mut game, SHINE, 5), [Cue::LightOn, cues::GIFT_SEEN]);
    assert_eq!(shown(&game), [true, false, false, false]);
    assert_eq!(wait_until(&mut game, |game| !shown(game)[0]), 180);
}
