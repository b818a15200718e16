//! The screen of a game in progress. The controls go to the session, so it has little to do.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::prompts;
use crate::{
    modes::{Control, MAIN_MODE},
    play::Lesson,
    scene::{Align, Overlay, Rect, Scene},
    ui::{
        Device, Phase,
        context::Context,
        controls::{pause_button, touch_buttons},
        legend::{Legend, plate},
        profile::Profile,
        prompt::Prompt,
        screen::{Event, Needs, Next, Screen, ScreenId},
    },
};

pub struct Playing;

impl Screen for Playing {
    fn id(&self) -> ScreenId {
        ScreenId::Playing
    }

    fn handle(&mut self, event: &Event, cx: &mut Context) -> Result<Next> {
        let pauses = match event {
            Event::Key(key, _) => matches!(key.name(), "Escape" | "PadStart"),
            Event::Pointer(pointer) => {
                pointer.is_finger
                    && pointer.phase == Phase::Down
                    && pause_button(cx.bounds()).contains(pointer.pos)
            }
            Event::Interrupted => cx.session.run().is_some(),
            _ => false,
        };
        Ok(match pauses {
            true => Next::Push(ScreenId::Paused),
            false => Next::Stay,
        })
    }

    fn draw(&self, overlay: &mut Overlay, _remaining: f32, cx: &Context) {
        if let Some(run) = cx.session.run() {
            let news = (!cx.has_focus).then_some("The game starts when you come back");
            let (setup, tick) = (&run.launch.setup, run.game.status().ticks);
            let room = prompts::draw(overlay, setup.mode, setup.players, tick, news, cx);
            if let Some(coach) = &run.coach {
                draw_lesson(overlay, coach.lesson, room, &cx.profile);
            }
        } else if let (Some(room), Some(game)) = (cx.session.room(), cx.session.online_game()) {
            let (tick, news) = (game.mode().status().ticks, room.trouble());
            prompts::draw(overlay, game.setup.mode, 1, tick, news.as_deref(), cx);
        }
    }

    fn buttons(&self, cx: &Context) -> Option<Rect> {
        let online = cx.session.online_game().map(|game| game.setup.mode);
        let mode = online.or(cx.session.run().map(|run| run.launch.setup.mode))?;
        let buttons = touch_buttons(mode, cx.bounds())
            .into_iter()
            .map(|button| button.rect);
        let highest = buttons
            .min_by_key(|rect| rect.min.y as i32)
            .filter(|_| cx.profile.device == Device::Touch)?;
        Some(Rect {
            min: highest.min,
            max: cx.bounds().max,
        })
    }

    /// A level that arrives from an editor or a drop waits for its author to come back.
    fn needs(&self, cx: &Context) -> Needs {
        Needs::ticks_if(cx.has_focus)
    }
}

/// In the top right corner, if the mode's own HUD has not shown it. A narrow screen has no
/// room there.
pub fn draw_to_beat(scene: &mut Scene, cx: &Context) {
    let Some(run) = cx.session.run().filter(|_| !scene.overlay.is_narrow()) else {
        return;
    };
    let (button, as_text) = (
        pause_button(cx.bounds()),
        run.launch.setup.mode.score_writer(),
    );
    let right = match cx.profile.device {
        Device::Touch => vec2(button.min.x - 8.0, button.min.y + 23.0),
        _ => vec2(button.max.x - 16.0, button.min.y + 23.0),
    };
    let centre = right - Vec2::X * scene.to_beat_width(as_text) / 2.0;
    scene.show_to_beat(run.game.status().score, centre, as_text);
}

fn draw_lesson(overlay: &mut Overlay, lesson: Lesson, room: Rect, profile: &Profile) {
    let keys = |control| {
        Legend::new(MAIN_MODE, profile)
            .prompt(control)
            .unwrap_or_default()
    };
    let prompt = match lesson {
        Lesson::Move => keys(Control::Move).words("to move"),
        Lesson::Shine => keys(Control::Light).words("to shine at the boos"),
        Lesson::Recharge => Prompt::default().words("The battery recharges while the light is off"),
        Lesson::Done => return,
    };
    let size = vec2(prompt.width(overlay), 30.0);
    let centre = plate(overlay, size, room.shrunk(42.0)).centre();
    prompt.draw(overlay, centre, Align::Centre);
}
