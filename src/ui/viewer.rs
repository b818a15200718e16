//! Watching a replay, with pause, speed and seek.

use std::time::Duration;

use anyhow::Result;
use glam::{Vec2, vec2};

use super::{Device, Phase, menu::Nav, prompt::Prompt, suspension::catch_up};
use crate::{
    audio::Audio,
    files::Replay,
    play::{Game, TickClock},
    scene::{Align, Overlay, Rect, clock_text, palette},
    sim::TICKS_PER_SECOND,
};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const SEEK_TICKS: u32 = 5 * TICKS_PER_SECOND;
const BUTTON: Vec2 = vec2(74.0, 44.0);

pub struct Viewer {
    replay: Replay,
    pub game: Game,
    pub clock: TickClock,
    pub is_paused: bool,
    speed: usize,
    seeking_to: Option<u32>,
    is_scrubbing: bool,
}

/// Back, pause and speed, and then the timeline.
fn layout(bounds: Rect) -> ([Rect; 3], Rect) {
    let top = bounds.max.y - BUTTON.y - 4.0;
    let buttons = [0.0, 1.0, 2.0].map(|nth| {
        Rect::new(
            vec2(bounds.min.x + 4.0 + nth * (BUTTON.x + 2.0), top),
            BUTTON,
        )
    });
    (
        buttons,
        Rect {
            min: vec2(buttons[2].max.x + 14.0, top),
            max: vec2(bounds.max.x - 84.0, top + BUTTON.y),
        },
    )
}

impl Viewer {
    pub fn new(replay: Replay) -> Result<Self> {
        Ok(Self {
            game: Game::start(replay.setup.clone())?,
            replay,
            clock: TickClock::default(),
            is_paused: false,
            speed: NORMAL_SPEED,
            seeking_to: None,
            is_scrubbing: false,
        })
    }

    pub fn has_ended(&self) -> bool {
        match self.game.is_over() {
            true => self.game.effects.iris_has_closed(),
            false => self.game.status().ticks >= self.replay.ticks(),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.seeking_to.is_some() || !(self.is_paused || self.has_ended())
    }

    fn position(&self) -> u32 {
        self.seeking_to.unwrap_or(self.game.status().ticks)
    }

    fn seek(&mut self, tick: u32) {
        if tick < self.game.status().ticks
            && let Ok(game) = Game::start(self.replay.setup.clone())
        {
            self.game = game;
        }
        self.seeking_to = Some(tick.min(self.replay.ticks()));
    }

    fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused && !self.has_ended();
        if self.has_ended() {
            self.seek(0);
        }
    }

    /// Says whether to leave.
    pub fn navigate(&mut self, nav: Nav) -> bool {
        match nav {
            Nav::Left => self.seek(self.position().saturating_sub(SEEK_TICKS)),
            Nav::Right => self.seek(self.position() + SEEK_TICKS),
            Nav::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Nav::Down => self.speed = self.speed.saturating_sub(1),
            Nav::Confirm | Nav::Start => self.toggle_pause(),
            Nav::Back => return true,
        }
        false
    }

    /// Says whether to leave.
    pub fn point(&mut self, phase: Phase, pos: Vec2, bounds: Rect) -> bool {
        let ([back, pause, speed], timeline) = layout(bounds);
        self.is_scrubbing |= phase == Phase::Down && timeline.shrunk(-8.0).contains(pos);
        if self.is_scrubbing {
            let share = ((pos.x - timeline.min.x) / timeline.size().x).clamp(0.0, 1.0);
            self.seek((share * self.replay.ticks() as f32) as u32);
            self.is_scrubbing = matches!(phase, Phase::Down | Phase::Moved);
        } else if phase == Phase::Up {
            if pause.contains(pos) {
                self.toggle_pause();
            }
            self.speed = (self.speed + usize::from(speed.contains(pos))) % SPEEDS.len();
            return back.contains(pos);
        }
        false
    }

    pub fn advance(&mut self, elapsed: Duration, audio: &mut Audio) {
        if let Some(tick) = self.seeking_to {
            let has_arrived = catch_up(&mut self.game, &self.replay.tracks, tick);
            self.seeking_to.take_if(|_| has_arrived);
            return;
        }
        self.clock.advance(elapsed, SPEEDS[self.speed]);
        while self.is_moving() && self.clock.take_tick() {
            if !self.game.follow(&self.replay.tracks) {
                self.game.step(&[]);
            }
            audio.tick(self.game.events(), &self.game.mode().ambience());
        }
        self.clock.drop_backlog();
    }

    pub fn draw(&self, overlay: &mut Overlay, device: Device) {
        let (buttons, timeline) = layout(overlay.bounds);
        let strip = Rect {
            min: vec2(overlay.bounds.min.x, timeline.min.y - 4.0),
            max: overlay.bounds.max,
        };
        overlay.fill(strip, palette::faded(palette::INK, 0.75));
        let action = if self.has_ended() {
            "Again"
        } else if self.is_paused {
            "Play"
        } else {
            "Pause"
        };
        for (button, label) in
            buttons
                .into_iter()
                .zip(["Back", action, &format!("{}×", SPEEDS[self.speed])])
        {
            overlay.panel(button);
            overlay.label(label, button.centre(), Align::Centre, palette::TEXT);
        }

        let title = format!(
            "{}, {}",
            if self.replay.by_bot {
                "The bot's run"
            } else {
                "Replay"
            },
            self.replay.setup.rules_name
        );
        overlay.label(
            &title,
            strip.min + vec2(14.0, -16.0),
            Align::Left,
            palette::DIM,
        );

        let track = Rect::around(timeline.centre(), vec2(timeline.size().x, 6.0));
        let played = track.size().x * self.position() as f32 / self.replay.ticks().max(1) as f32;
        overlay.fill(track, palette::DIM);
        overlay.fill(Rect::new(track.min, vec2(played, 6.0)), palette::ACCENT);
        overlay.fill(
            Rect::around(
                vec2(track.min.x + played, track.centre().y),
                vec2(6.0, 20.0),
            ),
            palette::ACCENT,
        );
        let length = clock_text(self.replay.ticks().into());
        overlay.label(
            &length,
            vec2(timeline.max.x + 12.0, track.centre().y),
            Align::Left,
            palette::DIM,
        );

        if device != Device::Touch
            && (self.is_paused || self.has_ended() || self.position() < SEEK_TICKS)
        {
            let [pause, back] = if device == Device::Pad {
                ["A", "B"]
            } else {
                ["Space", "Esc"]
            };
            let prompt = Prompt::default()
                .key(pause)
                .words(action)
                .key("←")
                .key("→")
                .words("Seek")
                .key("↑")
                .key("↓")
                .words("Speed")
                .key(back);
            prompt.words("Back").draw(
                overlay,
                vec2(strip.centre().x, strip.min.y - 20.0),
                Align::Centre,
            );
        }
    }
}
