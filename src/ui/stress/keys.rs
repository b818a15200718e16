//! What keys, buttons and pointers do to a stress test.

use super::{IS_PAGE, StressApp, overlay::stop_button};
use crate::{
    play::stress::{Load, Program, StressScene},
    render::View,
    scene::grouped_digits,
    ui::{Input, PadEvent, Phase},
};

impl StressApp {
    /// A ramp and the suite choose their own settings, and a long run keeps those that it began with.
    pub(super) fn takes_keys(&self) -> bool {
        let options = &self.test.options;
        matches!(options.program, Program::Scene(_))
            && options.duration.is_none()
            && self.failure.is_none()
    }

    pub(super) fn handle(&mut self, input: Input) {
        match input {
            Input::Press { key, is_repeat } => {
                self.is_key_repeating = is_repeat;
                if !is_repeat {
                    self.press(key.name());
                }
            }
            // Signs go by what they type, since every layout has them somewhere else.
            Input::Typed(sign) if !self.is_key_repeating => self.press(&sign.to_string()),
            Input::Pad {
                event: PadEvent::Press(key),
                ..
            } => self.press(key.name()),
            Input::Pointer(pointer) if pointer.phase == Phase::Up && self.listener.is_none() => {
                let pos = self.viewport.overlay_from_screen(pointer.pos);
                if stop_button(self.viewport.overlay_bounds).contains(pos) {
                    self.stop_early();
                }
            }
            Input::Fullscreen(is_on) => self.is_fullscreen = is_on,
            _ => {}
        }
    }

    fn press(&mut self, key: &str) {
        let Load { scene, boos, cull } = self.test.trial.load;
        let has_a_way_out = !IS_PAGE || self.listener.is_none();
        match key {
            "Escape" | "PadEast" | "PadStart" if has_a_way_out => self.stop_early(),
            "KeyR" => self.show_report(true),
            "F11" => self.set_fullscreen(!self.is_fullscreen),
            _ if !self.takes_keys() => {}
            "+" | "=" | "PageUp" | "PadRightBumper" => self.change_load((boos * 2).max(1), cull),
            "-" | "PageDown" | "PadLeftBumper" => self.change_load((boos / 2).max(1), cull),
            "KeyC"
                if self.test.options.plain
                    || self.test.options.sea
                    || scene != StressScene::Swarm =>
            {
                self.message = Some("Nothing is culled here".to_owned());
            }
            "KeyC" => self.change_load(boos, !cull),
            "KeyZ" if scene == StressScene::Swarm => {
                let options = &mut self.test.options;
                options.sea = !options.sea;
                let can_cull = !(options.sea || options.plain);
                self.change_load(boos, can_cull);
            }
            "KeyL" if scene == StressScene::Swarm => {
                let view = &mut self.test.options.view;
                *view = if *view == View::Unlit {
                    View::Final
                } else {
                    View::Unlit
                };
                self.change_load(boos, cull);
            }
            "KeyV" if self.is_always_paced => {
                self.message = Some("Vsync cannot be turned off here".to_owned())
            }
            "KeyV" => {
                self.wants_vsync = !self.wants_vsync;
                self.test.pacing.vsync = self.wants_vsync;
                self.change_load(boos, cull);
            }
            _ => {}
        }
    }

    /// The measuring starts anew, even where the load is the same.
    fn change_load(&mut self, boos: usize, cull: bool) {
        let now = self.test.trial.load;
        let most = match now.scene {
            StressScene::Swarm => self.test.options.most_boos,
            scene => scene.info().most_boos,
        };
        if boos > most && (boos > now.boos || (now.cull && !cull)) {
            self.message = Some(format!(
                "The limit here is {} boos",
                grouped_digits(most as u64)
            ));
            return;
        }
        self.has_ended = false;
        let changed = self.test.change_load(boos, cull);
        self.note_change(changed);
    }
}
