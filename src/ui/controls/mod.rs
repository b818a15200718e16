//! Keys, pads, mouse and fingers, gathered into one command per player per tick.

mod buttons;
mod device_state;
mod gestures;
mod modal_choice;
mod pointers;
mod seats;
#[cfg(test)]
mod tests;
mod thumbs;

use glam::Vec2;

pub use buttons::{pause_button, touch_buttons};
pub use seats::Seat;

use self::{device_state::DeviceState, modal_choice::ModalChoice, pointers::Pointers, seats::Pads};
use super::{Input, PadEvent};
use crate::{
    files::{Action, KeySet, Settings},
    modes::{Control, MAIN_MODE, Mode, ModeInfo, Pointing, Steering},
    scene::{Overlay, Rect, Viewport},
    sim::{Buttons, Command},
};

/// Where a stick stands for a key, it must be pushed this far.
const KEY_TILT: f32 = 0.5;

pub struct Controls {
    mode: &'static ModeInfo,
    keyboard: DeviceState,
    pads: Pads,
    pointers: Pointers,
    modal: Option<ModalChoice>,
    /// For each player, whether a light that is switched rather than held is on.
    toggled_lights: Vec<bool>,
    /// No tick has run since the screen changed.
    was_interrupted: bool,
}

/// What one player is doing, on whichever devices.
#[derive(Default)]
struct Intent {
    /// The latest last, and whether each is newly pressed.
    actions: Vec<(Action, bool)>,
    tilt: Vec2,
    aim: Option<Vec2>,
}

impl Intent {
    fn has(&self, action: Action) -> bool {
        self.actions.iter().any(|&(held, _)| held == action)
    }

    fn direction(&self) -> [i8; 2] {
        let axis = |back, forth| i8::from(self.has(forth)) - i8::from(self.has(back));
        [
            axis(Action::Left, Action::Right),
            axis(Action::Up, Action::Down),
        ]
    }

    /// One of four directions: that of the latest key, or else the stick's.
    fn straight_direction(&self) -> Option<[i8; 2]> {
        let mut latest_first = self.actions.iter().rev();
        let by_key = latest_first.find_map(|(action, _)| match action {
            Action::Up => Some([0, -1]),
            Action::Left => Some([-1, 0]),
            Action::Down => Some([0, 1]),
            Action::Right => Some([1, 0]),
            _ => None,
        });
        by_key.or((self.tilt.length() > KEY_TILT).then(|| gestures::straightened(self.tilt)))
    }

    fn movement(&self, steering: Steering) -> [i8; 2] {
        let full = |direction| Command::keys(direction, Buttons::NONE).movement;
        let [x, y] = match self.direction() {
            [0, 0] => Command::stick(self.tilt),
            direction => full(direction),
        };
        match steering {
            Steering::AnyWay => [x, y],
            Steering::FourWays => full(self.straight_direction().unwrap_or_default()),
            Steering::SideView => {
                let tilt = self.tilt;
                let ducks = self.has(Action::Down) || tilt.y > tilt.x.abs().max(KEY_TILT);
                // A stick held a little up or down still runs at full speed.
                let run = match self.direction()[0] {
                    0 => Command::stick(Vec2::X * tilt.x * std::f32::consts::SQRT_2)[0],
                    _ => x,
                };
                [run, i8::from(ducks) * i8::MAX]
            }
            Steering::LeftAndRight => [x, 0],
        }
    }
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            mode: MAIN_MODE,
            keyboard: DeviceState::default(),
            pads: Pads::default(),
            pointers: Pointers::default(),
            modal: None,
            toggled_lights: vec![false],
            was_interrupted: false,
        }
    }
}

impl Controls {
    /// Gets ready for a new game. Keys that are held stay so.
    pub fn begin(&mut self, mode: &'static ModeInfo, players: usize) {
        (self.mode, self.toggled_lights) = (mode, vec![false; players]);
        self.pads.close_gaps();
        self.ask(Vec::new());
        let mouse = std::mem::take(&mut self.pointers).mouse;
        self.pointers.mouse = mouse;
    }

    pub fn seats(&self, mode: &ModeInfo, players: usize) -> Vec<Seat> {
        self.pads.seats(mode, players)
    }

    fn devices(&mut self) -> impl Iterator<Item = &mut DeviceState> {
        self.pads.devices().chain([&mut self.keyboard])
    }

    pub fn input(&mut self, input: &Input, settings: &Settings, viewport: &Viewport) {
        match *input {
            Input::Press {
                key,
                is_repeat: false,
            } => self.keyboard.press(key),
            Input::Release(key) => self.keyboard.release(key),
            Input::Pad { id, event } => match event {
                PadEvent::Plugged => _ = self.pads.device(id),
                PadEvent::Press(key) => self.pads.device(id).press(key),
                PadEvent::Release(key) => self.pads.device(id).release(key),
                PadEvent::Sticks { left, right } => self.pads.device(id).tilt(left, right),
                PadEvent::Unplugged => self.pads.unplug(id),
            },
            Input::Focus(false) => {
                self.devices()
                    .for_each(|device| *device = DeviceState::default());
                self.pointers.let_go();
                self.toggled_lights.fill(false);
            }
            Input::Pointer(pointer) => match &mut self.modal {
                Some(modal) => {
                    let pos = viewport.overlay_from_screen(pointer.pos);
                    modal.point(pointer.finger, pointer.phase, pos);
                }
                None => {
                    let mouse_aims = settings.controls.mouse_aim;
                    self.pointers
                        .point(pointer, self.mode, mouse_aims, viewport);
                }
            },
            _ => {}
        }
    }

    /// Forgets what was meant for a menu. Keys still held count from here on.
    pub fn leave_menu(&mut self) {
        self.devices().for_each(DeviceState::leave_menu);
        self.pointers.forget_taps();
        self.pointers.drag.cancel();
        self.pointers.swipes = Default::default();
        self.modal.iter_mut().for_each(ModalChoice::forget_taps);
        self.was_interrupted = true;
    }

    /// Before each tick. A game that was paused or saved in mid-stroke would take the hand that
    /// has gone from it for one that lets go.
    pub fn call_off_interrupted_stroke(&mut self, mode: &dyn Mode) {
        if std::mem::take(&mut self.was_interrupted) && mode.is_mid_stroke() {
            self.pointers.drag.call_off();
        }
    }

    /// A light that was switched on, and has gone out, needs switching on again.
    pub fn switch_off_dead_lights(&mut self, mode: &dyn Mode, first_seat: usize) {
        for (seat, toggled) in (first_seat..).zip(&mut self.toggled_lights) {
            *toggled &= mode
                .player(seat)
                .is_some_and(|player| player.beam.is_some());
        }
    }

    pub fn is_asking(&self) -> bool {
        self.modal.is_some()
    }

    /// Before each tick: the answers that the game is waiting for, if any.
    pub fn ask(&mut self, answers: Vec<(Rect, Command)>) {
        if answers.is_empty() {
            if self.modal.take().is_some() {
                self.devices().for_each(DeviceState::stop_suppressing);
            }
            return;
        }
        let modal = self.modal.get_or_insert_default();
        modal.tick(answers);
        if modal.is_locked_out() {
            self.devices().for_each(DeviceState::suppress_held);
            self.pointers.let_go();
        }
    }

    /// `mario` is the first player's place in the picture, which the mouse aims from.
    pub fn take_commands(&mut self, settings: &Settings, mario: Vec2) -> Vec<Command> {
        let seats = self.seats(self.mode, self.toggled_lights.len());
        let chosen = self.modal.as_mut().and_then(ModalChoice::take_chosen);
        let for_everyone = chosen.or(self.pointers.drag.take_command());
        let commands = seats.iter().enumerate().map(|(player, seat)| {
            let intent = self.intent(seat, settings, mario);
            let mut command = self.command(player, &intent, settings);
            if seat.has_pointer {
                // A swipe holds until the next, or until the player takes to the keys.
                let swiped = &mut self.pointers.swipes.direction;
                swiped.take_if(|_| command.movement != [0, 0]);
                if let Some(direction) = *swiped {
                    command = Command::keys(direction, command.buttons);
                }
            }
            for_everyone.unwrap_or(command)
        });
        let commands = commands.collect();
        self.devices().for_each(DeviceState::forget_taps);
        self.pointers.forget_taps();
        commands
    }

    fn intent(&self, seat: &Seat, settings: &Settings, mario: Vec2) -> Intent {
        let mut intent = Intent::default();
        let pads = seat.pads.iter().filter_map(|&place| self.pads.at(place));
        let devices = pads.map(|device| (device, Some(KeySet::Whole)));
        for (device, set) in devices.chain([(&self.keyboard, seat.keys)]) {
            for (key, is_new) in device.keys() {
                if self.is_asking() && matches!(key.name(), "Enter" | "PadSouth") {
                    intent.actions.push((Action::Act, is_new));
                } else if let Some(set) = set {
                    let roles = settings.keys.roles(set, self.mode.controls);
                    let roles = roles.filter(|&(bound, _)| bound == key);
                    intent.actions.extend(roles.map(|(_, role)| (role, is_new)));
                }
            }
            intent.tilt += device.left_stick();
            intent.aim = intent.aim.or(device.right_stick().try_normalize());
        }
        if seat.has_pointer {
            let Pointers { thumbs, mouse, .. } = &self.pointers;
            let mouse = mouse.filter(|_| settings.controls.mouse_aim);
            let by_mouse = mouse.and_then(|mouse| (mouse - mario).try_normalize());
            intent.actions.extend(self.pointers.actions());
            intent.tilt += thumbs.movement();
            intent.aim = intent.aim.or(thumbs.aim()).or(by_mouse);
        }
        intent
    }

    fn command(&mut self, player: usize, intent: &Intent, settings: &Settings) -> Command {
        let toggled = &mut self.toggled_lights[player];
        *toggled ^= intent.actions.contains(&(Action::Light, true));
        *toggled &= settings.controls.toggle_light;
        let light = match settings.controls.toggle_light {
            true => *toggled,
            false => intent.has(Action::Light),
        };
        let scheme = self.mode.controls;
        let can_aim = scheme.uses(Control::Aim);
        let aim = intent.aim.filter(|_| can_aim && !self.is_asking());
        // In a stroke, `FIRE` says that a pointer is dragging.
        let fires = intent.has(Action::Fire) && scheme.pointing != Pointing::Slingshot;
        Command {
            movement: intent.movement(scheme.steering),
            aim: Command::stick(aim.unwrap_or_default()),
            buttons: Buttons::NONE
                .with(Buttons::LIGHT, light)
                .with(Buttons::LOCK, intent.has(Action::Lock))
                .with(Buttons::ACTION, intent.has(Action::Act))
                .with(Buttons::FIRE, fires),
        }
    }

    /// Whether the mouse has a job in the game.
    pub fn wants_cursor(&self, settings: &Settings) -> bool {
        settings.controls.mouse_aim
            || self.is_asking()
            || self.mode.controls.pointing == Pointing::Slingshot
    }

    pub fn draw(&self, overlay: &mut Overlay, is_touch: bool) {
        if !self.is_asking() {
            self.pointers.draw(overlay, self.mode, is_touch);
        }
    }
}
