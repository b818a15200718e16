//! What lies over a game as it starts.

use super::*;
use crate::scene::Rect;

#[test]
fn in_an_arena_the_controls_cover_no_player_on_any_screen() {
    let mode = modes_that(|mode| mode.seats > 1).next().unwrap();
    let sizes = [
        (800, 450),
        (360, 640),
        (844, 390),
        (1280, 720),
        (3840, 2160),
    ];
    for ((width, height), players) in sizes.into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 4)]) {
        for page_pixel_ratio in [None, Some(1.0)] {
            let mut launch = launch_of(mode);
            launch.setup = launch.setup.with_players(players);
            let opening = Opening::Play(launch);
            let mut player = Player::new(MemoryStore::default(), Device::Keyboard, opening);
            let display = Display {
                page_pixel_ratio,
                ..Display::plain(uvec2(width, height))
            };
            player.shell.resize(Viewport::new(display));
            player.wait(30);
            let scene = player.shell.scene().0;
            let on_overlay = scene.on_overlay();
            for sprite in &scene.overlay.sprites {
                let [x, y, width, height] = sprite.place.map(f32::from);
                let rect = Rect::new(vec2(x, y), vec2(width, height));
                assert!(
                    scene.overlay.bounds.contains(rect.min),
                    "{display:?}: {rect:?}"
                );
                for seat in 0..mode.seats {
                    let pos = player.game().mode().player(seat).unwrap().pos;
                    let (min, max) = (on_overlay(pos - 14.0), on_overlay(pos + 14.0));
                    let covers = rect.max.cmpgt(min).all() && rect.min.cmplt(max).all();
                    assert!(!covers, "{players} at {display:?}: {rect:?}");
                }
            }
        }
    }
}
