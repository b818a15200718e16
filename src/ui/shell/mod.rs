//! The game around the game: a stack of screens over a run, a replay or the title's demo.

mod choices;
mod demo;
mod drawing;
mod facts;
mod files;
mod input;
mod online;
mod runs;
mod typing;

use std::time::Duration;

use anyhow::Result;

use self::demo::Demo;
use super::{
    App, Device, Input, Pace, RESTFUL_POLL, Request, WindowState,
    auto_culling::AutoCulling,
    auto_quality::AutoQuality,
    controls::Controls,
    menu::Nav,
    online_boards::OnlineBoards,
    plan::Plan,
    profile::Profile,
    run::{Launch, Run},
    screens::{
        Screen,
        text_entry::{Field, TextEntry},
    },
    suspension::Resuming,
    viewer::Viewer,
    visit::Visit,
};
use crate::{
    audio::{Audio, Stage, Volumes},
    files::{Key, Replay, Store},
    modes::MAIN_MODE,
    net::Address,
    play::{Game, online::Invitation},
    render::{AdapterSummary, Failure, RenderOptions, Shortcuts},
    scene::{Scene, Skin, Viewport},
    sim::{Level, TICKS_PER_SECOND},
};

const TRANSITION: Duration = Duration::from_millis(220);
/// The demo rests once nobody has touched anything for this long, and so does the CPU.
const DEMO_PATIENCE: Duration = Duration::from_secs(30);
const DEMO_FRAME: Duration = Duration::from_millis(30);
const ONLINE_POLL: Duration = Duration::from_millis(40);
/// A win has no iris to watch, and this long to be enjoyed.
const TRIUMPH_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// Keeps a finished run's replay somewhere.
pub type Recorder = Box<dyn FnMut(&Replay) -> Result<()>>;

/// Gives the level again, or what is wrong with it, each time that its file has been saved.
pub type LevelWatcher = Box<dyn FnMut() -> Option<Result<Level>>>;

/// What the shell needs from the platform that it runs on.
pub struct Host {
    pub store: Box<dyn Store>,
    /// A page cannot quit, and hands files over as downloads.
    pub is_page: bool,
    pub device: Device,
    pub skin: Option<Skin>,
    pub recorder: Option<Recorder>,
    /// For the level of the game that it opens with.
    pub level_watcher: Option<LevelWatcher>,
    /// The server that a page came from.
    pub server: Option<Address>,
}

pub enum Opening {
    /// With what Enter starts, if that is not the difficulty last chosen.
    Title(Option<Launch>),
    Play(Launch),
    Replay(Replay),
    Join {
        invitation: Invitation,
        /// In place of the one in the settings.
        name: Option<String>,
        by_bot: bool,
    },
}

/// A change of screen, being shown.
#[derive(Clone, Copy)]
struct Transition {
    left: Duration,
    entrance: Entrance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entrance {
    /// A panel slides into place.
    Slide,
    /// The whole picture fades in.
    Cut,
    /// The menu is there at once, and the demo fades in behind it.
    Launch,
}

pub struct Shell {
    profile: Profile,
    is_page: bool,
    recorder: Option<Recorder>,
    recording_error: Option<anyhow::Error>,
    has_recorded_an_ending: bool,
    /// Never empty. Each screen remembers its selected row.
    stack: Vec<(Screen, usize)>,
    /// The stack that the run was started from.
    home: Vec<(Screen, usize)>,
    /// The choices for the mode whose page was opened last.
    plan: Plan,
    watched_level: Option<(LevelWatcher, Launch)>,
    /// A link's seed, for whatever the title screen starts.
    title_seed: Option<u64>,
    run: Option<Run>,
    viewer: Option<Viewer>,
    demo: Option<Demo>,
    visit: Option<Visit>,
    online_boards: OnlineBoards,
    text_entry: TextEntry,
    resuming: Option<Resuming>,

    controls: Controls,
    last_key: Option<Key>,
    /// The pad whose stick is pushed, and which way.
    stick_nav: Option<(usize, Nav)>,
    /// The pointer went down on this screen, so its release is a click and not a leftover.
    is_pointer_armed: bool,
    has_focus: bool,
    since_input: Duration,

    audio: Audio,
    is_audio_open: bool,
    viewport: Viewport,
    quality: AutoQuality,
    culling: AutoCulling,
    transition: Transition,
    /// How the last frame left things, which says what the time since then was spent on.
    last_pace: Pace,
    is_first_frame: bool,
    frame_seconds: f32,
    requests: Vec<Request>,
    wants_quit: bool,
}

impl Shell {
    pub fn new(host: Host, opening: Opening) -> Result<Self> {
        let mut profile = Profile::load(host.store, host.skin, host.device);
        profile.own_server = host.server;
        // A page may go fullscreen only at a player's touch.
        profile.settings.picture.fullscreen &= !host.is_page;
        let starts_fullscreen = profile.settings.picture.fullscreen;
        let mut shell = Self {
            plan: Plan::new(MAIN_MODE, &profile)?,
            home: Vec::new(),
            watched_level: None,
            profile,
            is_page: host.is_page,
            recorder: host.recorder,
            recording_error: None,
            has_recorded_an_ending: false,
            stack: vec![(Screen::Title, 0)],
            title_seed: None,
            run: None,
            viewer: None,
            demo: None,
            visit: None,
            online_boards: OnlineBoards::default(),
            text_entry: TextEntry::new(Field::ScoreName, ""),
            resuming: None,
            controls: Controls::default(),
            last_key: None,
            stick_nav: None,
            is_pointer_armed: false,
            has_focus: true,
            since_input: Duration::ZERO,
            audio: Audio::silent(),
            is_audio_open: false,
            viewport: Viewport::usual(),
            quality: AutoQuality::default(),
            culling: AutoCulling::default(),
            transition: Transition {
                left: TRANSITION,
                entrance: Entrance::Launch,
            },
            last_pace: Pace::Idle,
            is_first_frame: true,
            frame_seconds: 1.0 / 60.0,
            requests: starts_fullscreen
                .then_some(Request::Fullscreen(true))
                .into_iter()
                .collect(),
            wants_quit: false,
        };
        match opening {
            Opening::Title(None) => {}
            Opening::Title(Some(launch)) => {
                shell.title_seed = launch.keeps_seed.then_some(launch.setup.seed);
                match launch.setup.mode.name == MAIN_MODE.name {
                    true => shell.profile.offered_difficulty = Some(launch.setup.rules_name),
                    false => shell.open_mode(launch.setup.mode)?,
                }
            }
            Opening::Play(launch) => {
                shell.watched_level = host.level_watcher.map(|watcher| (watcher, launch.clone()));
                shell.play(launch)?;
            }
            Opening::Replay(replay) => shell.watch(replay)?,
            Opening::Join {
                invitation,
                name,
                by_bot,
            } => shell.join(invitation, name.as_deref(), by_bot),
        }
        Ok(shell)
    }

    pub(super) fn screen(&self) -> Screen {
        self.stack
            .last()
            .map_or(Screen::Title, |&(screen, _)| screen)
    }

    /// The game that the picture shows, unless that is a room's.
    pub(super) fn game(&self) -> Option<&Game> {
        let run = self.run.as_ref().map(|run| &run.game);
        self.viewer
            .as_ref()
            .map(|viewer| &viewer.game)
            .or(run)
            .or(self.demo.as_ref().map(|demo| &demo.game))
    }

    /// Whether the game-over screen is still holding back, to let the end be seen.
    fn is_ending(&self) -> bool {
        let is_held_back = |run: &Run| {
            !run.game.effects.iris_has_closed() || run.game.effects.overtime() < run.menu_not_before
        };
        let is_fresh = self
            .shared_game()
            .is_some_and(|game| game.effects.overtime() < TRIUMPH_TICKS);
        self.screen() == Screen::Over && (is_fresh || self.run.as_ref().is_some_and(is_held_back))
    }

    fn is_demo_playing(&self) -> bool {
        self.screen() == Screen::Title && self.has_focus && self.since_input < DEMO_PATIENCE
    }

    /// A level that arrives from an editor or a drop waits for its author to come back.
    fn is_run_moving(&self) -> bool {
        let is_on = (self.screen() == Screen::Playing && self.has_focus) || self.is_ending();
        is_on && self.run.is_some()
    }

    /// A room's game waits for no menu and no window.
    fn is_room_moving(&self) -> bool {
        self.shared_game()
            .is_some_and(|game| !game.is_over() || self.is_ending())
    }

    fn is_game_moving(&self) -> bool {
        self.is_run_moving()
            || self.is_room_moving()
            || self.viewer.as_ref().is_some_and(Viewer::is_moving)
    }

    fn pace(&self) -> Pace {
        if self.is_game_moving() || self.is_resuming() || !self.transition.left.is_zero() {
            Pace::EveryFrame
        } else if self.is_demo_playing() {
            Pace::After(DEMO_FRAME)
        } else {
            let next_change = self.profile.notices.next_change();
            next_change
                .filter(|_| self.has_focus)
                .map_or(Pace::Idle, Pace::After)
        }
    }

    /// Brings the settings file and the sound in line with whatever has just changed.
    fn settle(&mut self) {
        self.profile.commit_settings();
        self.audio.set_volumes(self.volumes());
        self.audio.set_stage(match self.screen() {
            _ if !self.has_focus => Stage::Silent,
            Screen::Playing => Stage::Playing,
            Screen::Paused if self.visit.is_some() => Stage::Playing,
            Screen::Over | Screen::TextEntry if self.stack[0].0 == Screen::Over => Stage::Over,
            Screen::Replay if self.is_game_moving() => Stage::Playing,
            Screen::Replay | Screen::Paused => Stage::Paused,
            // The options too, so that the volumes can be heard.
            _ => Stage::Menu,
        });
    }

    fn volumes(&self) -> Volumes {
        let sound = &self.profile.settings.sound;
        let [master, music, effects] =
            [sound.master, sound.music, sound.effects].map(|percent| percent as f32 / 100.0);
        Volumes {
            master,
            music,
            effects,
        }
    }
}

impl App for Shell {
    fn input(&mut self, input: Input) -> bool {
        let was_resting = self.screen() == Screen::Title && !self.is_demo_playing();
        self.since_input = Duration::ZERO;
        let has_changed = self.handle(input);
        self.settle();
        has_changed || was_resting
    }

    fn resize(&mut self, viewport: Viewport) {
        let is_upright = |viewport: &Viewport| viewport.screen.y > viewport.screen.x;
        let has_begun = self
            .run
            .as_ref()
            .is_some_and(|run| run.game.status().ticks > 0);
        if self.is_page && has_begun && is_upright(&viewport) != is_upright(&self.viewport) {
            self.pause();
        }
        self.viewport = viewport;
    }

    fn advance(&mut self, elapsed: Duration) {
        // A notice waits to be read, for someone who is in another window.
        if self.has_focus {
            self.profile.notices.advance(elapsed);
        }
        let (was_animating, was_demo) = (
            self.last_pace == Pace::EveryFrame,
            self.last_pace == Pace::After(DEMO_FRAME),
        );
        // Time spent idle is no part of any animation or game.
        let elapsed = if was_animating || was_demo {
            elapsed
        } else {
            Duration::ZERO
        };
        self.transition.left = self
            .transition
            .left
            .saturating_sub(elapsed.min(TRANSITION / 3));
        if was_animating && self.is_game_moving() {
            if self.screen() == Screen::Playing {
                self.quality.observe(elapsed);
            }
            let boos = self.game().map_or(0, |game| game.status().boos);
            self.culling.observe(elapsed, boos);
            self.frame_seconds += (elapsed.as_secs_f32() - self.frame_seconds) * 0.05;
        }

        // The demo's pictures and pipelines take longer than all else, so the menu goes ahead.
        let may_start_demo = !std::mem::take(&mut self.is_first_frame);
        self.poll_online();
        if self.is_room_moving() {
            self.advance_visit();
        } else if self.is_run_moving() {
            self.advance_run(elapsed);
        } else if self.is_resuming() {
            self.advance_resuming();
        } else if let Some(viewer) = &mut self.viewer {
            viewer.advance(elapsed, &mut self.audio);
        } else if self.run.is_none() && may_start_demo {
            self.since_input += elapsed;
            let elapsed = if self.is_demo_playing() {
                elapsed
            } else {
                Duration::ZERO
            };
            self.demo = Demo::advance(self.demo.take(), elapsed);
        }
        self.settle();
        self.last_pace = self.pace();
    }

    fn poll_interval(&self) -> Duration {
        match self.visit.is_some() || self.online_boards.is_waiting() {
            true => ONLINE_POLL,
            false => RESTFUL_POLL,
        }
    }

    fn poll(&mut self) -> bool {
        self.poll_online() | self.reload_level()
    }

    fn scene(&self) -> (Scene<'_>, RenderOptions) {
        let options = RenderOptions {
            shortcuts: Shortcuts::ALL.with(Shortcuts::CULLING, self.culling.is_on()),
            ..RenderOptions::at(self.quality.resolve(self.profile.settings.picture.quality))
        };
        (self.draw(), options)
    }

    fn device_ready(&mut self, adapter: &AdapterSummary) {
        self.culling = AutoCulling::for_adapter(adapter.software);
    }

    fn device_failed(&mut self, _failure: &Failure) -> bool {
        true
    }

    fn window_state(&self) -> WindowState {
        let is_typing = self.screen() == Screen::TextEntry && self.profile.device == Device::Touch;
        WindowState {
            pace: self.pace(),
            vsync: self.profile.settings.picture.vsync,
            show_cursor: self.screen() != Screen::Playing
                || self.controls.wants_cursor(&self.profile.settings),
            quit: self.wants_quit,
            facts: if self.is_page {
                self.facts()
            } else {
                Vec::new()
            },
            text_field: is_typing.then(|| {
                (
                    self.text_entry.text.clone(),
                    self.text_entry.field.heading(),
                )
            }),
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn close(&mut self) -> Result<()> {
        if self.screen() == Screen::TextEntry && self.text_entry.field == Field::ScoreName {
            self.finish_typing();
        }
        self.visit = None;
        self.leave_run();
        self.profile.flush();
        self.recording_error.take().map_or(Ok(()), Err)
    }
}
