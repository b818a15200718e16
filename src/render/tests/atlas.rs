//! The atlas holds the sheets in use.

use super::*;
use crate::{
    render::{
        atlas::{Atlas, SIZE},
        bindings::Bindings,
        region::Region,
    },
    scene::Sheet,
};

fn place_of(sheet: Sheet, atlas: &Atlas) -> Region {
    let min = atlas.origin(sheet).as_ivec2();
    Region {
        min,
        max: min + Art::built_in().sheet_size(sheet).as_ivec2(),
    }
}

#[test]
fn no_mode_takes_half_of_it_and_a_full_one_starts_over_with_the_sheets_of_the_frame() {
    let games: Vec<Game> = MODES.iter().map(|mode| mid_game(mode)).collect();
    let bindings = Bindings::new(&shared_gpu());
    let mut atlas = Atlas::new(&bindings, SIZE / uvec2(1, 2));
    let mut times_started_over = 0;
    for game in games.iter().chain(&games) {
        let (scene, texture) = (full_scene(game), atlas.colours.clone());
        atlas.hold_sheets_of(&scene, false, &bindings);
        times_started_over += u32::from(atlas.colours != texture);
        let mut places = vec![atlas.filled[0]];
        for place in scene
            .sheets()
            .into_iter()
            .map(|sheet| place_of(sheet, &atlas))
        {
            assert!(
                places.iter().all(|other| other.within(place).is_empty()),
                "{place:?}"
            );
            places.push(place);
        }
    }
    assert!(times_started_over > 0);
}

#[test]
fn a_picture_is_the_same_whatever_was_drawn_before_it() {
    let games: Vec<Game> = MODES.iter().map(|mode| mid_game(mode)).collect();
    let gpu = shared_gpu();
    let pictures = |games: Vec<&Game>| {
        let mut offscreen = Offscreen::new(gpu.clone(), FULL).unwrap();
        let picture = |game| shoot(&mut offscreen, &full_scene(game), plain(Quality::Medium));
        games.into_iter().map(picture).collect::<Vec<_>>()
    };
    let backwards = pictures(games.iter().rev().collect());
    assert!(
        pictures(games.iter().collect())
            .iter()
            .eq(backwards.iter().rev())
    );
}
