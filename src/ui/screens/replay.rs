//! The buttons and the timeline over a replay.

use anyhow::Result;
use glam::{Vec2, vec2};

use crate::{
    audio::Chime,
    play::{Playback, Session},
    scene::{Align, Overlay, Rect, clock_text, palette},
    sim::TICKS_PER_SECOND,
    ui::{
        Device, Phase,
        context::Context,
        menu::Nav,
        prompt::Prompt,
        screen::{Event, Needs, Next, PointerEvent, Screen, ScreenId},
    },
};

/// Each speed is twice the one before.
const SLOWEST: f32 = 0.25;
const FASTEST: f32 = 8.0;
const SEEK_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Above the timeline, for the title and the keys.
const PROMPT_PX: f32 = 40.0;
const BUTTON: Vec2 = vec2(74.0, 44.0);

#[derive(Default)]
pub struct ReplayControls {
    is_scrubbing: bool,
}

/// Back, pause and speed, and then the timeline.
fn layout(bounds: Rect) -> ([Rect; 3], Rect) {
    let top = bounds.max.y - BUTTON.y - 4.0;
    let corner = |nth: f32| vec2(bounds.min.x + 4.0 + nth * (BUTTON.x + 2.0), top);
    let buttons = [0.0, 1.0, 2.0].map(|nth| Rect::new(corner(nth), BUTTON));
    let min = vec2(buttons[2].max.x + 14.0, top);
    let max = vec2(bounds.max.x - 84.0, top + BUTTON.y);
    (buttons, Rect { min, max })
}

impl ReplayControls {
    /// Says whether to leave.
    fn point(&mut self, pointer: PointerEvent, playback: &mut Playback, bounds: Rect) -> bool {
        let PointerEvent { phase, pos, .. } = pointer;
        let ([back, pause, speed], timeline) = layout(bounds);
        self.is_scrubbing |= phase == Phase::Down && timeline.shrunk(-8.0).contains(pos);
        if self.is_scrubbing {
            let share = ((pos.x - timeline.min.x) / timeline.size().x).clamp(0.0, 1.0);
            playback.seek((share * playback.replay.ticks() as f32) as u32);
            self.is_scrubbing = matches!(phase, Phase::Down | Phase::Moved);
        } else if phase == Phase::Up {
            if pause.contains(pos) {
                playback.toggle_pause();
            } else if speed.contains(pos) {
                playback.speed = match playback.speed < FASTEST {
                    true => playback.speed * 2.0,
                    false => SLOWEST,
                };
            }
            return back.contains(pos);
        }
        false
    }
}

impl Screen for ReplayControls {
    fn id(&self) -> ScreenId {
        ScreenId::Replay
    }

    fn handle(&mut self, event: &Event, cx: &mut Context) -> Result<Next> {
        let bounds = cx.bounds();
        let Session::Replay(playback, _) = &mut cx.session else {
            return Ok(Next::Pop);
        };
        let mut leaves = false;
        match (event, event.nav()) {
            (Event::Interrupted, _) => playback.is_paused = true,
            (&Event::Pointer(pointer), _) if pointer.is_held => {
                leaves = self.point(pointer, playback, bounds)
            }
            (_, Some(Nav::Left)) => playback.seek(playback.position().saturating_sub(SEEK_TICKS)),
            (_, Some(Nav::Right)) => playback.seek(playback.position() + SEEK_TICKS),
            (_, Some(Nav::Up)) => playback.speed = FASTEST.min(playback.speed * 2.0),
            (_, Some(Nav::Down)) => playback.speed = SLOWEST.max(playback.speed / 2.0),
            (_, Some(Nav::Confirm | Nav::Start)) => playback.toggle_pause(),
            (_, nav) => leaves = nav == Some(Nav::Back),
        }
        if !leaves {
            return Ok(Next::Stay);
        }
        cx.audio.chime(Chime::Back);
        Ok(Next::Pop)
    }

    fn buttons(&self, cx: &Context) -> Option<Rect> {
        let (_, timeline) = layout(cx.bounds());
        Some(timeline.shrunk(-PROMPT_PX))
    }

    fn needs(&self, cx: &Context) -> Needs {
        let ticks = matches!(&cx.session, Session::Replay(playback, _) if playback.is_moving());
        Needs::ticks_if(ticks)
    }

    fn draw(&self, overlay: &mut Overlay, _remaining: f32, cx: &Context) {
        let (Session::Replay(playback, _), device) = (&cx.session, cx.profile.device) else {
            return;
        };
        let (buttons, timeline) = layout(overlay.bounds);
        let strip = Rect {
            min: vec2(overlay.bounds.min.x, timeline.min.y - 4.0),
            max: overlay.bounds.max,
        };
        overlay.fill(strip, palette::faded(palette::INK, 0.75));
        let action = if playback.has_ended() {
            "Again"
        } else if playback.is_paused {
            "Play"
        } else {
            "Pause"
        };
        let speed = format!("{}×", playback.speed);
        for (button, label) in buttons.into_iter().zip(["Back", action, &speed]) {
            overlay.panel(button);
            overlay.centred(label, button.centre(), palette::TEXT);
        }

        let kind = match playback.replay.by_bot {
            true => "The bot's run",
            false => "Replay",
        };
        let title = format!("{kind}, {}", playback.replay.setup.rules_name);
        let above = strip.min + vec2(14.0, -16.0);
        overlay.label(&title, above, Align::Left, palette::DIM);

        let track = Rect::around(timeline.centre(), vec2(timeline.size().x, 6.0));
        let played =
            track.size().x * playback.position() as f32 / playback.replay.ticks().max(1) as f32;
        overlay.fill(track, palette::DIM);
        overlay.fill(Rect::new(track.min, vec2(played, 6.0)), palette::ACCENT);
        let handle = Rect::around(track.centre().with_x(track.min.x + played), vec2(6.0, 20.0));
        overlay.fill(handle, palette::ACCENT);
        let length = clock_text(playback.replay.ticks().into());
        let beside = track.centre().with_x(timeline.max.x + 12.0);
        overlay.label(&length, beside, Align::Left, palette::DIM);

        if device != Device::Touch
            && (playback.is_paused || playback.has_ended() || playback.position() < SEEK_TICKS)
        {
            let [pause, back] = if device == Device::Pad {
                ["A", "B"]
            } else {
                ["Space", "Esc"]
            };
            let seek = Prompt::default().key("←").key("→").words("Seek");
            let speed = Prompt::default().key("↑").key("↓").words("Speed");
            let prompt = Prompt::default().key(pause).words(action).then(seek);
            let prompt = prompt.then(speed).key(back).words("Back");
            prompt.draw(
                overlay,
                strip.centre().with_y(strip.min.y - 20.0),
                Align::Centre,
            );
        }
    }
}
