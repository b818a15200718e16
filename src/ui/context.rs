//! What outlives any one screen, and every screen may use.

use std::time::Duration;

use anyhow::{Context as _, Result};
use glam::Vec2;

use super::{
    Request, controls::Controls, graphics::Adapters, profile::Profile, submissions::Submissions,
    tuner::Tuner,
};
use crate::{
    audio::{Audio, Volumes},
    files::{Replay, Score},
    modes::Mode,
    play::{
        Clip, Players, Run, Session,
        stress::{StressOptions, StressReport, Summary},
    },
    render::Gpu,
    scene::{Rect, Viewport},
    sim::{Ambience, Command, Cue, Event},
};

/// Puts a text on the desktop's clipboard.
pub type Clipboard = Box<dyn FnMut(&str) -> Result<()>>;

pub struct Context {
    pub profile: Profile,
    pub session: Session,
    pub controls: Controls,
    pub audio: Audio,
    pub tuner: Tuner,
    pub adapters: Adapters,
    pub submissions: Submissions,
    pub benchmark: Benchmark,
    /// The GIF being made, and the device for one. Both go when the device does.
    pub clip: Option<Box<Clip>>,
    pub gpu: Option<Gpu>,
    pub clipboard: Option<Clipboard>,
    pub viewport: Viewport,
    /// A page cannot quit, and hands files over as downloads.
    pub is_page: bool,
    pub has_focus: bool,
    pub requests: Vec<Request>,
}

#[derive(Default)]
pub struct Benchmark {
    /// What a screen has asked to be run.
    pub wanted: Option<StressOptions>,
    pub report: Option<StressReport>,
    /// Someone else's, from a link.
    pub theirs: Option<Summary>,
}

impl Context {
    pub fn new(profile: Profile, is_page: bool) -> Self {
        Self {
            profile,
            session: Session::default(),
            controls: Controls::default(),
            audio: Audio::silent(),
            tuner: Tuner::default(),
            adapters: Adapters::default(),
            submissions: Submissions::default(),
            benchmark: Benchmark::default(),
            clip: None,
            gpu: None,
            clipboard: None,
            viewport: Viewport::usual(),
            is_page,
            has_focus: true,
            requests: Vec::new(),
        }
    }

    /// The room for menus.
    pub fn bounds(&self) -> Rect {
        self.viewport.overlay_bounds
    }

    pub fn volumes(&self) -> Volumes {
        let sound = &self.profile.settings.sound;
        let [master, music, effects] =
            [sound.master, sound.music, sound.effects].map(|percent| percent as f32 / 100.0);
        Volumes {
            master,
            music,
            effects,
        }
    }

    /// Says whether any has come.
    pub fn hear_verdicts(&mut self) -> bool {
        self.submissions.poll(&mut self.profile.notices)
    }

    /// Gives the player a file: as a download on a page, and otherwise in a `folder` of the store.
    pub fn hand_over(&mut self, folder: &str, name: String, bytes: Vec<u8>) -> Result<()> {
        if self.is_page {
            self.requests.push(Request::Download { name, bytes });
            return Ok(());
        }
        let (path, store) = (format!("{folder}/{name}"), &self.profile.store);
        store.write(&path, &bytes)?;
        self.profile
            .notices
            .info(format!("Saved as {}", store.locate(&path)));
        Ok(())
    }

    /// A notice says whether it worked, and shows the text either way.
    pub fn copy(&mut self, text: &str) -> Result<()> {
        let clipboard = self.clipboard.as_mut().context("there is no clipboard");
        let copied = clipboard.and_then(|copy| copy(text));
        copied.with_context(|| format!("Could not copy `{text}`"))?;
        self.profile.notices.info(format!("Copied: {text}"));
        Ok(())
    }

    /// The run that has just made this score, if it is still on the screen.
    pub fn run_of(&self, score: &Score) -> Option<&Run> {
        let has_made_it = |run: &&Run| {
            run.score
                .as_ref()
                .is_some_and(|own| own.is_of_same_run(score))
        };
        self.session.run().filter(has_made_it)
    }

    pub fn replay_of(&self, score: &Score) -> Result<Replay> {
        let path = score.replay_path();
        match (
            self.run_of(score),
            self.profile.scores.unsaved_replay(&path),
        ) {
            (Some(run), _) => Ok(run.game.replay()),
            (None, Some(unsaved)) => Ok(unsaved.clone()),
            (None, None) => Replay::load(&*self.profile.store, &path),
        }
    }

    /// Runs the session's ticks. A player who `is_in_a_menu` stands still.
    pub fn play(&mut self, elapsed: Duration, is_in_a_menu: bool) {
        let mut players = LocalPlayers {
            controls: (!is_in_a_menu).then_some(&mut self.controls),
            audio: &mut self.audio,
            profile: &self.profile,
            viewport: &self.viewport,
        };
        let speed = self.profile.settings.comfort.speed;
        self.session.advance(elapsed, speed, &mut players);
    }
}

/// Where a seat's player is in that seat's picture.
pub fn place_in_picture(mode: &dyn Mode, seat: usize, viewport: &Viewport) -> Vec2 {
    let pos = mode.player(seat).map_or(Vec2::ZERO, |player| player.pos);
    (pos - mode.camera(seat, viewport).as_vec2()) / mode.zoom()
}

struct LocalPlayers<'a> {
    controls: Option<&'a mut Controls>,
    audio: &'a mut Audio,
    profile: &'a Profile,
    viewport: &'a Viewport,
}

impl Players for LocalPlayers<'_> {
    fn commands(&mut self, mode: &dyn Mode, seat: usize) -> Vec<Command> {
        let Some(controls) = &mut self.controls else {
            return vec![Command::default()];
        };
        controls.call_off_interrupted_stroke(mode);
        controls.ask(mode.answers(self.viewport.overlay_bounds));
        controls.take_commands(
            &self.profile.settings,
            place_in_picture(mode, seat, self.viewport),
        )
    }

    fn after_tick(&mut self, mode: &dyn Mode, seat: usize, events: &[Event], ambience: &Ambience) {
        self.audio.tick(events, ambience);
        if let Some(controls) = &mut self.controls
            && events.iter().any(|event| event.cue == Cue::BatteryEmpty)
        {
            controls.switch_off_dead_lights(mode, seat);
        }
    }
}
