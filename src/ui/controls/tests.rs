//! From devices to commands, under each mode's scheme.

use glam::{uvec2, vec2};

use super::*;
use crate::{
    files::Key,
    scene::Display,
    ui::{Phase, Pointer},
};

const IDLE: Command = Command {
    movement: [0, 0],
    aim: [0, 0],
    buttons: Buttons::NONE,
};

struct Rig {
    controls: Controls,
    settings: Settings,
    viewport: Viewport,
    answers: Vec<(Rect, Command)>,
}

impl Rig {
    fn new(mode: &str, players: usize) -> Self {
        let mode = crate::modes::find(mode).unwrap();
        let mut controls = Controls::default();
        controls.begin(mode, players);
        Self {
            controls,
            settings: Settings::default(),
            viewport: Viewport::new(Display::plain(uvec2(1280, 720))),
            answers: Vec::new(),
        }
    }

    fn send(&mut self, input: Input) {
        self.controls.input(&input, &self.settings, &self.viewport);
    }

    /// `+W` presses, `-W` releases and `W` does both. `PadSouth@1` is on the second pad.
    fn keys(&mut self, words: &str) -> &mut Self {
        for word in words.split(' ') {
            let (name, id) = word.split_once('@').unwrap_or((word, "0"));
            let key = Key::named(name.trim_start_matches(['+', '-'])).unwrap();
            let (id, is_repeat) = (id.parse().unwrap(), false);
            let [press, release] = match key.is_on_pad() {
                true => [PadEvent::Press(key), PadEvent::Release(key)]
                    .map(|event| Input::Pad { id, event }),
                false => [Input::Press { key, is_repeat }, Input::Release(key)],
            };
            for (input, unless) in [(press, '-'), (release, '+')] {
                if !word.starts_with(unless) {
                    self.send(input);
                }
            }
        }
        self
    }

    fn stick(&mut self, left: Vec2) -> &mut Self {
        let right = Vec2::ZERO;
        let event = PadEvent::Sticks { left, right };
        self.send(Input::Pad { id: 0, event });
        self
    }

    fn point(&mut self, finger: Option<u64>, phase: Phase, pos: Vec2) -> &mut Self {
        self.send(Input::Pointer(Pointer { finger, phase, pos }));
        self
    }

    fn button(&self, action: Action) -> Vec2 {
        let buttons = buttons::touch_buttons(self.controls.mode, self.viewport.overlay_bounds);
        let button = buttons.iter().find(|button| button.action == action);
        button.unwrap().rect.centre()
    }

    fn tick_all(&mut self) -> Vec<Command> {
        self.controls.ask(self.answers.clone());
        self.controls.take_commands(&self.settings, Vec2::ZERO)
    }

    fn tick(&mut self) -> Command {
        self.tick_all()[0]
    }
}

fn just(buttons: Buttons) -> Command {
    Command::keys([0, 0], buttons)
}

fn going(x: i8, y: i8) -> Command {
    Command::keys([x, y], Buttons::NONE)
}

#[test]
fn a_tap_of_each_key_presses_one_button_for_one_tick() {
    for (mode, keys, button) in [
        ("mansion", "Space X PadSouth", Buttons::LIGHT),
        ("mansion", "E C PadWest", Buttons::ACTION),
        ("mansion", "F PadEast", Buttons::FIRE),
        ("maze", "Space X PadSouth", Buttons::LIGHT),
        ("rooftops", "Space W Up PadSouth", Buttons::ACTION),
        ("rooftops", "X Shift PadRightTrigger", Buttons::LIGHT),
        ("rooftops", "C F PadWest", Buttons::FIRE),
        ("rooftops", "PadUp Enter", Buttons::NONE),
        ("putt", "Space PadSouth", Buttons::ACTION),
        ("putt", "C F PadWest Up", Buttons::NONE),
        ("blast", "Space PadSouth", Buttons::ACTION),
        ("blast", "X Shift PadRightTrigger", Buttons::LIGHT),
    ] {
        let mut rig = Rig::new(mode, 1);
        for key in keys.split(' ') {
            let ticks = [rig.keys(key).tick(), rig.tick()];
            assert_eq!(ticks, [just(button), IDLE], "{mode} {key}");
        }
    }
}

#[test]
fn space_still_bombs_when_the_keyboard_is_shared() {
    let mut rig = Rig::new("blast", 2);
    let [bomb, light] = [Buttons::ACTION, Buttons::LIGHT].map(just);
    assert_eq!(rig.keys("Space Slash").tick_all(), [bomb, light]);
    assert_eq!(rig.keys("E Period").tick_all(), [light, bomb]);
}

#[test]
fn on_platforms_nothing_sends_up_and_a_thumb_slides_from_button_to_button() {
    let mut rig = Rig::new("rooftops", 1);
    assert_eq!(rig.stick(vec2(0.707_2, -0.707)).tick(), going(1, 0));
    assert_eq!(rig.stick(Vec2::Y).tick(), going(0, 1));
    rig.stick(Vec2::ZERO);

    let [left, right, jump] = [Action::Left, Action::Right, Action::Act].map(|it| rig.button(it));
    assert_eq!(rig.point(Some(1), Phase::Down, left).tick(), going(-1, 0));
    rig.point(Some(1), Phase::Moved, right);
    rig.point(Some(2), Phase::Down, jump)
        .point(Some(2), Phase::Up, jump);
    assert_eq!(rig.tick(), Command::keys([1, 0], Buttons::ACTION));
    let astray = right + vec2(100.0, -100.0);
    assert_eq!(rig.point(Some(1), Phase::Moved, astray).tick(), going(1, 0));
    assert_eq!(rig.point(Some(1), Phase::Up, astray).tick(), IDLE);
}

#[test]
fn a_swipe_holds_until_the_next_and_of_two_keys_the_later_counts() {
    let mut rig = Rig::new("maze", 1);
    rig.point(Some(1), Phase::Down, vec2(300.0, 300.0));
    rig.point(Some(1), Phase::Moved, vec2(260.0, 310.0));
    assert_eq!(rig.tick(), going(-1, 0));
    rig.point(Some(1), Phase::Up, vec2(255.0, 270.0));
    assert_eq!([rig.tick(), rig.tick()], [going(0, -1); 2]);
    let light = rig.button(Action::Light);
    rig.point(Some(2), Phase::Down, light);
    assert_eq!(rig.tick(), Command::keys([0, -1], Buttons::LIGHT));
    rig.point(Some(2), Phase::Up, light);

    assert_eq!(rig.keys("+D +S").tick(), going(0, 1));
    assert_eq!(rig.keys("-S").tick(), going(1, 0));
    assert_eq!(rig.keys("-D").tick(), IDLE);
}

#[test]
fn a_drag_goes_to_every_player_and_one_that_is_called_off_ends_with_no_power() {
    for finger in [None, Some(4)] {
        let mut rig = Rig::new("putt", 3);
        let (from, to) = (vec2(500.0, 300.0), vec2(500.0, 600.0));
        let stroke = Command {
            movement: [127, 0],
            aim: [0, -127],
            buttons: Buttons::FIRE,
        };
        rig.point(finger, Phase::Down, from)
            .point(finger, Phase::Up, to);
        assert_eq!([rig.tick_all(), rig.tick_all()], [[stroke; 3], [IDLE; 3]]);

        assert_eq!(rig.point(finger, Phase::Down, from).tick(), IDLE);
        assert_eq!(rig.point(finger, Phase::Moved, to).tick(), stroke);
        rig.controls.leave_menu();
        rig.point(finger, Phase::Up, to);
        assert_eq!([rig.tick(), rig.tick()], [just(Buttons::FIRE), IDLE]);
    }
}

#[test]
fn only_what_is_pressed_after_a_question_appears_answers_it() {
    let mut rig = Rig::new("mansion", 1);
    let (spot, answer) = (vec2(900.0, 300.0), Command::keys([1, 0], Buttons::ACTION));
    rig.keys("+D +E +PadSouth").stick(Vec2::Y);
    rig.point(Some(1), Phase::Down, spot).tick();
    rig.answers = vec![(Rect::around(spot, Vec2::splat(100.0)), answer)];
    assert_eq!([rig.tick(), rig.keys("Enter").tick()], [IDLE; 2]);
    assert!((0..30).all(|_| rig.tick() == IDLE));
    assert_eq!(rig.point(Some(1), Phase::Up, spot).tick(), IDLE);

    rig.keys("+Enter").controls.leave_menu();
    assert_eq!(rig.tick(), IDLE);

    for key in ["Enter", "PadSouth", "E"] {
        let ticks = [rig.keys(key).tick(), rig.tick()];
        assert_eq!(ticks, [just(Buttons::ACTION), IDLE]);
    }
    rig.point(None, Phase::Down, spot)
        .point(None, Phase::Up, spot);
    assert_eq!([rig.tick(), rig.tick()], [answer, IDLE]);
    rig.answers.clear();
    assert_eq!(rig.tick(), going(1, 0));
}

#[test]
fn four_share_a_keyboard_and_each_pad_takes_a_player_without_moving_the_others() {
    let mut rig = Rig::new("mansion", 4);
    let apart = [going(0, -1), going(-1, 0), going(0, 1), going(1, 0)];
    assert_eq!(rig.keys("W Left K H").tick_all(), apart);
    assert_eq!(rig.keys("W Left PadRight@7 PadDown@3").tick_all(), apart);
    let event = PadEvent::Unplugged;
    rig.send(Input::Pad { id: 7, event });
    assert_eq!(rig.keys("W Left PadDown@3 PadRight@9").tick_all(), apart);

    let mut rig = Rig::new("mansion", 2);
    assert_eq!(rig.keys("PadLeft Up").tick_all(), apart[..2]);
}

#[test]
fn no_usual_key_has_two_jobs_and_rebinding_takes_a_key_only_from_its_rivals() {
    let mut bindings = Settings::default().keys;
    for set in KeySet::ALL {
        for action in bindings.actions(set) {
            for &key in bindings.keys(set, action) {
                assert_eq!(bindings.rivals(set, action, key), [], "{key:?}");
            }
        }
    }
    let key = |name| Key::named(name).unwrap();
    let (whole, second) = (KeySet::Whole, KeySet::Share(1));
    assert_eq!(bindings.bind(whole, Action::Jump, key("E")), []);
    assert_eq!(
        bindings.bind(whole, Action::Up, key("E")),
        [(whole, Action::Act), (whole, Action::Jump)]
    );
    assert_eq!(
        bindings.bind(second, Action::Light, key("K")),
        [(KeySet::Share(2), Action::Down)]
    );

    let (old, _) = Settings::parse(b"keys.up = ['E']").ok().unwrap();
    let jobs: Vec<Action> = old.keys.actions_of(whole, key("E")).collect();
    assert_eq!(jobs, [Action::Up]);
}
