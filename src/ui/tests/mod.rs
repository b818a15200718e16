//! The menus and the controls, driven through the inputs that a platform would send.

mod controls;
mod dailies;
mod faults;
mod flow;
mod goals;
mod hurried;
mod levels;
mod looks;
mod modes;
mod offers;
#[cfg(feature = "server")]
mod online;
#[cfg(feature = "server")]
mod online_scores;
mod pointing;
mod progress;
mod prompts;
mod scores;
mod sending;
mod suspension;
mod typing;

use std::time::Duration;

use glam::{Vec2, uvec2, vec2};

use self::hurried::hurried;
use super::{
    screen::{ScreenId, Section},
    *,
};
use crate::{
    files::{
        Action, Board, Key, KeySet, MemoryStore, Progress, Saved, Score, Scores, Settings, level,
        rules,
    },
    modes::{MAIN_MODE, MODES, ModeInfo, PlayerReport, Setup},
    play::Game,
    render::{
        Offscreen,
        tests::{assert_matches_snapshot, shared_gpu, shoot},
    },
    scene::{Display, Scene, Viewport},
};

/// A hair over a tick, so that every frame runs one.
const FRAME: Duration = Duration::from_micros(16_667);

struct Player {
    shell: Shell,
    store: MemoryStore,
}

fn launch(seed: u64, keeps_seed: bool) -> Launch {
    Launch::new(
        rules::preset(MAIN_MODE, "normal", seed).unwrap(),
        keeps_seed,
    )
}

fn launch_of(mode: &'static ModeInfo) -> Launch {
    Launch {
        setup: rules::usual(mode, 1).unwrap(),
        ..launch(1, false)
    }
}

/// There must be some, or the test would show nothing.
fn modes_that(is_it: impl Fn(&ModeInfo) -> bool) -> impl Iterator<Item = &'static ModeInfo> {
    assert!(MODES.iter().any(|mode| is_it(mode)));
    MODES.iter().copied().filter(move |mode| is_it(mode))
}

fn host(store: &MemoryStore, device: Device) -> Host {
    Host {
        store: Box::new(store.clone()),
        is_page: device == Device::Touch,
        device,
        skin: None,
        recorder: None,
        level_watcher: None,
        skin_watcher: None,
        server: None,
        clipboard: None,
    }
}

fn add_score(store: &MemoryStore, board: Board, points: u64) {
    let mut scores = Scores::load(store, &mut Vec::new()).unwrap();
    scores.add(Score {
        mode: board.mode,
        rules: board.rules,
        tuning: board.tuning,
        players: board.players,
        level: None,
        name: "Ann".into(),
        score: points,
        ticks: points as u32,
        date: board.date,
        speed: 100,
        replay: String::new(),
    });
    scores.write(store).unwrap();
}

impl Player {
    fn opening(store: &MemoryStore, launch: Launch) -> Self {
        Self::new(store.clone(), Device::Keyboard, Opening::Play(launch))
    }

    fn new(store: MemoryStore, device: Device, opening: Opening) -> Self {
        let mut player = Self {
            shell: Shell::new(host(&store, device), opening).unwrap(),
            store,
        };
        player.wait(1);
        player
    }

    fn at_title() -> Self {
        Self::new(
            MemoryStore::default(),
            Device::Keyboard,
            Opening::Title(None),
        )
    }

    fn playing() -> Self {
        Self::new(
            MemoryStore::default(),
            Device::Keyboard,
            Opening::Play(launch(1, false)),
        )
    }

    fn playing_mode(mode: &'static ModeInfo) -> Self {
        Self::new(
            MemoryStore::default(),
            Device::Keyboard,
            Opening::Play(launch_of(mode)),
        )
    }

    fn on_page(store: MemoryStore, mode: &ModeInfo) -> Self {
        let mut player = Self::new(store, Device::Keyboard, Opening::Title(None));
        player.click("More modes");
        player.click(mode.name);
        player
    }

    fn menu(&self) -> menu::Menu<()> {
        let (screen, cx) = self.shell.parts();
        screen.menu(cx).unwrap()
    }

    /// By its label in any case, or by one of its tabs.
    fn place_of_row(&self, label: &str) -> Option<usize> {
        self.menu().items.iter().position(|item| match &item.value {
            menu::Value::Tabs { names, .. } => names.iter().any(|name| name == label),
            _ => item.label.eq_ignore_ascii_case(label),
        })
    }

    fn row(&self, label: &str) -> Option<menu::Item<()>> {
        Some(self.menu().items.swap_remove(self.place_of_row(label)?))
    }

    fn game(&self) -> &Game {
        self.shell.parts().1.session.game().unwrap()
    }

    fn notice(&self) -> String {
        let notices = &self.shell.parts().1.profile.notices;
        notices.latest().unwrap_or_default().to_owned()
    }

    fn fact(&self, name: &str) -> String {
        let mut facts = self.shell.facts().into_iter();
        facts.find(|fact| fact.0 == name).unwrap_or_default().1
    }

    fn hash(&self) -> String {
        self.game().mode().hash()
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.shell.advance(FRAME));
    }

    /// Waits until nothing moves.
    fn settle(&mut self) {
        while self.shell.window_state().redraw == RedrawMode::EveryFrame {
            assert_ne!(self.shell.screen(), ScreenId::Playing);
            self.wait(1);
        }
    }

    fn pad(&mut self, id: usize, event: PadEvent) {
        self.shell.input(Input::Pad { id, event });
    }

    fn down(&mut self, name: &str) {
        match Key::named(name).unwrap() {
            key if key.is_on_pad() => self.pad(0, PadEvent::Press(key)),
            key => {
                _ = self.shell.input(Input::Press {
                    key,
                    is_repeat: false,
                })
            }
        }
    }

    fn up(&mut self, name: &str) {
        match Key::named(name).unwrap() {
            key if key.is_on_pad() => self.pad(0, PadEvent::Release(key)),
            key => _ = self.shell.input(Input::Release(key)),
        }
    }

    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.down(name);
            self.up(name);
        }
    }

    fn point(&mut self, finger: Option<u64>, phases: &[Phase], pos: Vec2) {
        for &phase in phases {
            self.shell
                .input(Input::Pointer(Pointer { finger, phase, pos }));
        }
    }

    /// Clicks the right end of a row, with the mouse.
    #[track_caller]
    fn click(&mut self, label: &str) {
        self.point(
            None,
            &[Phase::Moved, Phase::Down, Phase::Up],
            self.end_of_row(label),
        );
    }

    /// In screen pixels.
    #[track_caller]
    fn end_of_row(&self, label: &str) -> Vec2 {
        let row = self.menu().row(self.place_of_row(label).expect(label));
        self.on_screen(vec2(row.max.x - 20.0, row.centre().y))
    }

    fn on_screen(&self, in_overlay: Vec2) -> Vec2 {
        let viewport = self.shell.parts().1.viewport;
        viewport.overlay_origin + in_overlay * viewport.overlay_scale
    }

    fn type_in(&mut self, text: &str) {
        for letter in text.chars() {
            self.shell.input(Input::Typed(letter));
        }
    }

    fn labels(&self) -> Vec<String> {
        self.menu()
            .items
            .into_iter()
            .map(|item| item.label)
            .collect()
    }

    fn get_caught(&mut self) {
        for _ in 0..6000 {
            if self.shell.screen() == ScreenId::Over {
                return;
            }
            self.wait(1);
        }
        panic!("standing still went unpunished");
    }

    fn mario(&self) -> PlayerReport {
        self.game().mode().player(0).unwrap()
    }

    fn ticks(&self) -> u32 {
        self.game().status().ticks
    }

    fn saved_scores(&self) -> Scores {
        Scores::load(&self.store, &mut Vec::new()).unwrap()
    }

    /// The lines under the chart on the screen at a run's end.
    fn verdicts(&self) -> Vec<String> {
        let cx = self.shell.parts().1;
        let verdicts = screens::verdicts::of(cx.session.run().unwrap(), &cx.profile.scores);
        verdicts.into_iter().map(|(line, _)| line).collect()
    }

    fn saved_progress(&self) -> Progress {
        Progress::load(&self.store, &mut Vec::new()).unwrap()
    }

    fn saved_settings(&self) -> Settings {
        Settings::load(&self.store, &mut Vec::new())
    }
}
