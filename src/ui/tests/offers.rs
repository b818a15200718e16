//! The mansion's offer of upgrades, on each device and at each size.

use serde_json::Value;

use super::*;
use crate::scene::Rect;

/// The first boo that the rear lamp banishes earns an offer, with an evolution in it.
const RULES: &str = "version = 2\n[wisps]\nfirst_upgrade = 1\nmore_each_time = 999\nreach_px = 2000\n\
                     [flashlight]\ndepth_px = 300\n[mario]\nhearts = 6\n\
                     [kit]\nafterglow = 3\nmagnet = 1\nrear_lamp = 3\nlantern = 1";

fn offered(device: Device, players: usize, display: Display) -> Player {
    let mode = crate::modes::find("mansion").unwrap();
    let mut launch = launch_of(mode);
    launch.setup.rules = rules::parse(mode, RULES.as_bytes()).unwrap();
    launch.setup = launch.setup.with_players(players).with_boos(100);
    let mut player = Player::new(MemoryStore::default(), device, Opening::Play(launch));
    player.shell.resize(Viewport::new(display));
    player.tap("Left");
    while player.reported("offer").is_null() {
        assert!(player.shell.screen() == ScreenId::Playing && player.ticks() < 2000);
        player.wait(10);
    }
    player.wait(40);
    player
}

impl Player {
    fn reported(&self, name: &str) -> Value {
        self.game().mode().report().extra[name].clone()
    }

    fn answer_places(&self) -> Vec<Rect> {
        let bounds = self.shell.parts().1.viewport.overlay_bounds;
        let answers = self.game().mode().answers(bounds);
        answers.into_iter().map(|(rect, _)| rect).collect()
    }

    fn assert_rerolls(&mut self, reroll: impl Fn(&mut Self)) {
        let (cards, left) = (
            self.reported("offer"),
            self.reported("rerolls").as_u64().unwrap(),
        );
        reroll(self);
        self.wait(40);
        assert!(self.reported("offer").is_array() && self.reported("offer") != cards);
        assert_eq!(self.reported("rerolls"), left - 1);
    }
}

#[test]
fn keys_and_pads_reroll_alone_and_from_any_seat_of_a_shared_screen() {
    for (players, keys) in [
        (1, "Right Right Enter"),
        (1, "PadRight PadRight PadSouth"),
        (2, "D D E"),
        (2, "Down Down Enter"),
    ] {
        let mut player = offered(Device::Keyboard, players, Display::plain(uvec2(1280, 720)));
        player.assert_rerolls(|player| {
            for key in keys.split(' ') {
                player.tap(key);
                player.wait(3);
            }
        });
    }
}

#[test]
fn at_every_size_the_answers_lie_apart_on_the_screen_and_a_click_or_a_thumb_rerolls() {
    for (players, width, height, finger) in [
        (1, 360, 640, Some(1)),
        (1, 844, 390, Some(1)),
        (1, 1280, 720, None),
        (4, 3840, 2160, None),
    ] {
        let display = Display {
            page_pixel_ratio: finger.map(|_| 1.0),
            ..Display::plain(uvec2(width, height))
        };
        let device = finger.map_or(Device::Keyboard, |_| Device::Touch);
        let mut player = offered(device, players, display);
        let (places, viewport) = (player.answer_places(), Viewport::new(display));
        for (nth, place) in places.iter().enumerate() {
            let bounds = viewport.overlay_bounds;
            assert!(bounds.contains(place.min) && bounds.contains(place.max));
            assert!(places[..nth].iter().all(|other| !other.overlaps(*place)));
            assert!(place.size().min_element() * viewport.overlay_scale >= 44.0);
        }
        let press = |player: &mut Player, place: Rect| {
            let pos = player.on_screen(place.centre());
            player.point(finger, &[Phase::Down, Phase::Up], pos);
        };
        player.assert_rerolls(|player| press(player, places[3]));
        press(&mut player, places[1]);
        player.wait(2);
        assert_eq!(player.reported("evolutions")[0], "chain_lightning");
    }
}
