//! The game around the game: a stack of screens over a session.

mod benchmark;
mod drawing;
mod facts;
mod files;
mod input;
mod mouse;
mod navigation;
mod network;
mod recorder;
mod runs;
mod stack;

use std::time::Duration;

use anyhow::Result;

use self::{
    files::{WatchedLevel, Watcher},
    input::InputState,
    recorder::{Recorder, SaveReplay},
    stack::Stack,
};
use super::{
    App, Device, Input, RedrawMode, Request, WindowState,
    app::RESTFUL_POLL,
    auto_culling::AutoCulling,
    context::{Clipboard, Context},
    graphics::GraphicsWishes,
    profile::Profile,
    rooms::{self, RoomRequest},
    screen::{Event, Needs, Next, ScreenId},
    suspension,
};
use crate::{
    audio::Stage,
    files::{Bundle, Replay, Store, level::Loaded},
    modes::MAIN_MODE,
    net::Address,
    play::{Launch, stress::Summary},
    render::{Failure, Gpu, RenderOptions},
    scene::{Scene, Skin, Viewport},
};

/// The demo rests once nobody has touched anything for this long, and so does the CPU.
const DEMO_TIMEOUT: Duration = Duration::from_secs(30);
const DEMO_FRAME: Duration = Duration::from_millis(30);
const ONLINE_POLL: Duration = Duration::from_millis(40);

/// What the shell needs from the platform that it runs on.
pub struct Host {
    pub store: Box<dyn Store>,
    pub is_page: bool,
    pub device: Device,
    pub skin: Option<Skin>,
    pub recorder: Option<SaveReplay>,
    /// For the level of the game that it opens with.
    pub level_watcher: Option<Watcher<Loaded>>,
    pub skin_watcher: Option<Watcher<Skin>>,
    /// The server that a page came from.
    pub server: Option<Address>,
    /// A page has none here, since it copies by a request.
    pub clipboard: Option<Clipboard>,
}

pub enum Opening {
    /// With what Enter starts, if that is not the difficulty last chosen.
    Title(Option<Launch>),
    Play(Launch),
    Replay(Replay),
    /// Someone else's result.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a page is opened by a link")
    )]
    Benchmark(Summary),
    Join(RoomRequest),
    #[cfg_attr(
        target_arch = "wasm32",
        allow(dead_code, reason = "only a command names files")
    )]
    Files(Bundle),
}

pub struct Shell {
    cx: Context,
    stack: Stack,
    input: InputState,
    recorder: Recorder,
    watched_level: Option<WatchedLevel>,
    skin_watcher: Option<Watcher<Skin>>,
    /// How the last frame left things, which says what the time since then was spent on.
    /// `None` before the first.
    last_redraw: Option<RedrawMode>,
    wants_quit: bool,
}

impl Shell {
    pub fn new(host: Host, opening: Opening) -> Result<Self> {
        let mut profile = Profile::load(host.store, host.skin, host.device);
        profile.own_server = host.server;
        // A page may go fullscreen only at a player's touch.
        profile.settings.picture.fullscreen &= !host.is_page;
        let mut cx = Context::new(profile, host.is_page);
        cx.clipboard = host.clipboard;
        if cx.profile.settings.picture.fullscreen {
            cx.requests.push(Request::Fullscreen(true));
        }
        let (mut watched_level, mut files) = (None, None);
        let first = match opening {
            Opening::Title(None) => Next::Stay,
            Opening::Title(Some(Launch {
                setup, keeps_seed, ..
            })) => {
                cx.profile.offered_seed = keeps_seed.then_some(setup.seed);
                if setup.mode.name == MAIN_MODE.name {
                    cx.profile.offered_difficulty = Some(setup.rules_name);
                    Next::Stay
                } else {
                    Next::Push(ScreenId::Mode(setup.mode.name))
                }
            }
            // A page is opened at its address again by every reload, which asks for no new game.
            Opening::Play(launch) if host.is_page && has_suspended(&cx.profile, &launch) => {
                let mode = launch.setup.mode.name;
                cx.profile.offered_game = Some(launch);
                Next::Push(ScreenId::Suspended(Some(mode)))
            }
            Opening::Play(launch) => {
                watched_level = host.level_watcher.zip(Some(launch.clone()));
                Next::Play(Box::new(launch))
            }
            Opening::Benchmark(theirs) => {
                cx.benchmark.theirs = Some(theirs);
                Next::Push(ScreenId::BenchmarkResult)
            }
            Opening::Replay(replay) => Next::Watch(Box::new(replay)),
            Opening::Join(request) => rooms::join(request, &mut cx),
            Opening::Files(bundle) => {
                files = Some(bundle);
                Next::Stay
            }
        };
        let mut shell = Self {
            cx,
            stack: Stack::default(),
            input: InputState::default(),
            recorder: Recorder::new(host.recorder),
            watched_level,
            skin_watcher: host.skin_watcher,
            last_redraw: None,
            wants_quit: false,
        };
        shell.go(first)?;
        if let Some(bundle) = files {
            shell.open_files(bundle);
        }
        Ok(shell)
    }

    pub(super) fn screen(&self) -> ScreenId {
        self.stack.top().id()
    }

    fn needs(&self) -> Needs {
        self.stack.top().needs(&self.cx)
    }

    /// A room's game waits for no menu and no window.
    fn is_game_moving(&self) -> bool {
        let online = self.cx.session.online_game();
        self.needs().ticks || online.is_some_and(|game| !game.is_over())
    }

    fn is_demo_playing(&self) -> bool {
        self.screen() == ScreenId::Title && self.cx.has_focus && self.input.idle < DEMO_TIMEOUT
    }

    fn redraw(&self) -> RedrawMode {
        if self.is_game_moving() || self.needs().every_frame || self.stack.is_in_transition() {
            RedrawMode::EveryFrame
        } else if self.is_demo_playing() {
            RedrawMode::After(DEMO_FRAME)
        } else {
            let next_change = self.cx.profile.notices.next_change();
            next_change
                .filter(|_| self.cx.has_focus)
                .map_or(RedrawMode::Idle, RedrawMode::After)
        }
    }

    /// Brings the screen, the saved files and the sound in line with whatever has just changed.
    fn sync(&mut self) {
        self.follow_room();
        if self.screen() != ScreenId::Gif {
            self.cx.clip = None;
        }
        self.cx
            .profile
            .commit_settings(self.input.is_anything_held());
        if !self.is_game_moving()
            && let Some(run) = self.cx.session.run_mut()
        {
            suspension::autosave(run, &mut self.cx.profile);
        }
        self.cx.audio.set_volumes(self.cx.volumes());
        self.cx.audio.set_stage(match self.screen() {
            _ if !self.cx.has_focus => Stage::Silent,
            ScreenId::Playing => Stage::Playing,
            ScreenId::Paused | ScreenId::Replay if self.is_game_moving() => Stage::Playing,
            ScreenId::Paused | ScreenId::GivingUp(_) | ScreenId::Replay => Stage::Paused,
            ScreenId::Over | ScreenId::TextEntry(_) | ScreenId::Gif
                if self.stack.above_home() == Some(ScreenId::Over) =>
            {
                Stage::Over
            }
            // The options too, so that the volumes can be heard.
            _ => Stage::Menu,
        });
    }
}

fn has_suspended(profile: &Profile, launch: &Launch) -> bool {
    let done = profile.progress.of(launch.setup.mode.name);
    done.is_some_and(|done| done.suspended().next().is_some())
}

impl App for Shell {
    fn input(&mut self, input: Input) -> bool {
        let was_resting = self.screen() == ScreenId::Title && !self.is_demo_playing();
        let has_changed = self.handle(input);
        self.sync();
        has_changed || was_resting
    }

    fn resize(&mut self, viewport: Viewport) {
        let is_upright = |viewport: &Viewport| viewport.screen.y > viewport.screen.x;
        let has_turned = is_upright(&viewport) != is_upright(&self.cx.viewport);
        let has_begun = self
            .cx
            .session
            .run()
            .is_some_and(|run| run.game.status().ticks > 0);
        if self.cx.is_page && has_begun && has_turned {
            self.send(Event::Interrupted);
        }
        self.cx.viewport = viewport;
    }

    fn advance(&mut self, elapsed: Duration) {
        // A notice waits to be read, for someone who is in another window.
        if self.cx.has_focus {
            self.cx.profile.notices.advance(elapsed);
        }
        // Time spent idle is no part of any animation or game.
        let elapsed = match self.last_redraw {
            Some(RedrawMode::EveryFrame | RedrawMode::After(DEMO_FRAME)) => elapsed,
            _ => Duration::ZERO,
        };
        self.stack.advance(elapsed);
        if self.is_demo_playing() {
            self.input.idle += elapsed;
        }
        if self.last_redraw == Some(RedrawMode::EveryFrame) && self.is_game_moving() {
            let boos = self
                .cx
                .session
                .mode_and_effects()
                .map_or(0, |(mode, _)| mode.status().boos);
            self.cx
                .tuner
                .observe(elapsed, boos, self.screen() == ScreenId::Playing);
        }

        self.poll_network();
        // The demo's pictures and pipelines take longer than all else, so the menu goes ahead.
        if self.last_redraw.is_some() {
            self.cx.session.keep_demo_running();
        }
        if self.is_game_moving() || self.is_demo_playing() {
            self.play_ticks(elapsed);
        }
        self.send(Event::Frame);
        self.sync();
        self.last_redraw = Some(self.redraw());
    }

    fn poll_interval(&self) -> Duration {
        let is_waiting = self.needs().quick_polls || self.cx.submissions.is_waiting();
        match is_waiting || self.cx.session.room().is_some() {
            true => ONLINE_POLL,
            false => RESTFUL_POLL,
        }
    }

    fn poll(&mut self) -> bool {
        self.poll_network() | self.reload_skin() | self.reload_level()
    }

    fn scene(&self) -> (Scene<'_>, RenderOptions) {
        let quality = self.cx.profile.settings.picture.quality;
        (self.draw(), self.cx.tuner.options(quality))
    }

    fn device_ready(&mut self, gpu: &Gpu, _: bool) {
        self.cx.tuner.culling = AutoCulling::for_adapter(gpu.summary.software);
        self.cx.adapters.note(gpu, &mut self.cx.profile.notices);
        self.cx.gpu = Some(gpu.clone());
    }

    fn device_gone(&mut self) {
        (self.cx.clip, self.cx.gpu) = (None, None);
    }

    fn device_failed(&mut self, _failure: &Failure) -> bool {
        true
    }

    fn window_state(&self) -> WindowState {
        let Context {
            profile,
            controls,
            is_page,
            ..
        } = &self.cx;
        WindowState {
            redraw: self.redraw(),
            vsync: profile.settings.picture.vsync,
            graphics: (!is_page).then(|| GraphicsWishes::of(&profile.settings)),
            show_cursor: self.screen() != ScreenId::Playing
                || controls.wants_cursor(&profile.settings),
            quit: self.wants_quit,
            facts: if *is_page {
                [self.facts(), self.claimed_keys()].concat()
            } else {
                Vec::new()
            },
            text_field: self
                .needs()
                .text_field
                .filter(|_| profile.device != Device::Pad),
        }
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.cx.requests)
    }

    fn close(&mut self) -> Result<()> {
        self.send(Event::Closing);
        rooms::close(&mut self.cx);
        self.leave_run();
        self.cx.profile.flush();
        self.recorder.finish()
    }
}

#[cfg(test)]
impl Shell {
    pub(super) fn parts(&self) -> (&dyn super::screen::Screen, &Context) {
        (self.stack.top(), &self.cx)
    }

    pub(super) fn context_mut(&mut self) -> &mut Context {
        &mut self.cx
    }
}
