//! Entering text, and binding keys.

use super::*;

impl Player {
    fn naming_a_score() -> Self {
        let mut player = Self::playing();
        player.get_caught();
        player.settle();
        player.click("Enter your name");
        player
    }

    fn text(&self) -> Option<String> {
        let (screen, cx) = self.shell.parts();
        screen.needs(cx).text_field.map(|(text, _)| text)
    }

    /// At a share of the way across and down the panel's content.
    fn touch_panel(&mut self, share: Vec2) {
        let (screen, cx) = self.shell.parts();
        let content = screen.buttons(cx).unwrap();
        self.point(
            Some(1),
            &[Phase::Down, Phase::Up],
            content.min + content.size() * share,
        );
    }

    fn rebinding_up() -> Self {
        let mut player = Self::at_title();
        for row in ["Options", "Controls", "Keys and buttons", "Up"] {
            player.click(row);
        }
        player
    }

    fn keys_for_up(&self) -> String {
        let settings = self.saved_settings();
        let keys = settings.keys.keys(KeySet::Whole, Action::Up).iter();
        keys.map(|key| key.name()).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn text_comes_from_the_clipboard_and_from_an_input_method() {
    let mut player = Player::naming_a_score();
    player.shell.input(Input::Inserted(" Žofia\n".to_owned()));
    player.shell.input(Input::Composing("mori".to_owned()));
    assert_eq!(player.text().unwrap(), "Žofia");
    player.shell.input(Input::Composing(String::new()));
    player.shell.input(Input::Inserted("森".to_owned()));
    player.tap("Enter");
    assert_eq!(player.saved_scores().all()[0].name, "Žofia森");
}

#[test]
fn a_rooms_link_pasted_as_its_code_gives_the_code() {
    let store = MemoryStore::default();
    crate::files::Store::write(
        &store,
        Settings::FILE,
        b"online.server = 'https://boo.example'",
    )
    .unwrap();
    let mut player = Player::new(store, Device::Keyboard, Opening::Title(None));
    player.click("Play online");
    player.click("Join by code");
    player
        .shell
        .input(Input::Inserted("https://boo.example/?room=WXYZ".to_owned()));
    assert_eq!(player.text().unwrap(), "WXYZ");
}

#[test]
fn enter_after_a_click_on_a_letter_is_done() {
    let mut player = Player::naming_a_score();
    player.touch_panel(vec2(0.05, 0.33));
    player.tap("Enter");
    assert_eq!(player.saved_scores().all()[0].name, "A");
}

#[test]
fn an_empty_name_is_refused_and_a_finger_or_a_pad_can_cancel() {
    let ways: [fn(&mut Player); 2] = [
        |player| player.touch_panel(vec2(0.5, 0.95)),
        |player| player.tap("PadEast"),
    ];
    for cancel in ways {
        let mut player = Player::naming_a_score();
        player.tap("Backspace Enter");
        assert_eq!(
            (player.text(), &*player.notice()),
            (Some(String::new()), "A name needs at least one letter")
        );
        cancel(&mut player);
        assert_eq!(
            (player.shell.screen(), &*player.saved_scores().all()[0].name),
            (ScreenId::Over, "Watchman")
        );
    }
}

#[test]
fn the_player_chooses_which_key_a_new_one_replaces() {
    for (answer, keys) in [
        ("Replace W", "KeyI ArrowUp PadUp"),
        ("Replace ↑", "KeyW KeyI PadUp"),
        ("Cancel", "KeyW ArrowUp PadUp"),
    ] {
        let mut player = Player::rebinding_up();
        player.tap("I");
        assert_eq!(player.labels(), ["Replace W", "Replace ↑", "Cancel"]);
        player.click(answer);
        assert_eq!(player.keys_for_up(), keys);
    }
    let mut player = Player::rebinding_up();
    player.tap("PadNorth");
    assert_eq!(player.keys_for_up(), "PadNorth KeyW ArrowUp PadUp");
}
