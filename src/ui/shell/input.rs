//! Sends each input to the screen that is on top.

use anyhow::Context;

use super::Shell;
use crate::{
    audio::{Audio, Chime},
    files::{Action, Key, KeySet},
    modes::Outcome,
    ui::{
        Device, Input, PadEvent, Phase, Pointer,
        controls::pause_button,
        menu::{Gesture, Nav, Value},
        screens::{
            Choice, OnlineChoice, Screen,
            options::{Setting, action_name},
        },
    },
};

const CALM_TICKS: u32 = 30;

impl Shell {
    /// Says whether the picture may have changed.
    pub(super) fn handle(&mut self, input: Input) -> bool {
        // Whatever the system has said, a window that is being used has the focus.
        self.has_focus |= matches!(
            input,
            Input::Press { .. }
                | Input::Pointer(Pointer {
                    phase: Phase::Down,
                    ..
                })
        );
        self.controls
            .input(&input, &self.profile.settings, &self.viewport);
        match input {
            Input::Press { key, is_repeat } => self.press(key, is_repeat),
            Input::Release(_) => return false,
            Input::Typed(character) => {
                self.last_key
                    .take()
                    .into_iter()
                    .for_each(|key| self.profile.learn_label(key, character));
                if self.screen() == Screen::TextEntry {
                    self.text_entry.type_in(character);
                }
            }
            Input::TextEdited(text) => self.text_entry.set(&text),
            Input::Pad { id, event } => return self.use_pad(id, event),
            Input::Pointer(pointer) => return self.point(pointer),
            Input::Focus(has_focus) => {
                let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
                if has_focus && !had_focus {
                    self.profile.notices.renew();
                }
                if had_focus && !has_focus {
                    self.pause();
                    // A hidden page may be thrown away without another word.
                    if let Some(run) = self.run.as_mut().filter(|_| self.is_page) {
                        run.suspend_unasked(&mut self.profile);
                    }
                }
            }
            Input::Fullscreen(is_on) => {
                let was_on =
                    std::mem::replace(&mut self.profile.settings.picture.fullscreen, is_on);
                // A browser keeps Esc for leaving fullscreen, and the player meant to pause.
                if self.is_page && was_on && !is_on {
                    self.pause();
                }
            }
            Input::SoundAllowed => {
                if !std::mem::replace(&mut self.is_audio_open, true) {
                    self.audio = Audio::open(self.volumes());
                }
            }
            Input::File { name, bytes } => {
                let bytes = bytes.with_context(|| name.to_string());
                if let Err(error) = bytes.and_then(|bytes| self.open_file(&name, &bytes)) {
                    self.profile.notices.warn(error);
                }
            }
        }
        true
    }

    /// Says whether the picture may have changed.
    fn use_pad(&mut self, id: usize, event: PadEvent) -> bool {
        match event {
            PadEvent::Press(key) => self.press(key, false),
            PadEvent::Release(_) => return false,
            PadEvent::Sticks { left, right } => {
                if left.length().max(right.length()) > 0.5 {
                    self.profile.device = Device::Pad;
                }
                let Some(nav) = Nav::of_stick(left) else {
                    self.stick_nav.take_if(|(pushed, _)| *pushed == id);
                    return false;
                };
                if self.stick_nav.replace((id, nav)) == Some((id, nav)) || self.is_ending() {
                    return false;
                }
                self.navigate(nav);
            }
            PadEvent::Plugged => {}
            PadEvent::Unplugged => {
                let is_shared = self.game().is_some_and(|game| game.setup().players > 1);
                if is_shared || self.profile.device == Device::Pad {
                    self.pause();
                }
            }
        }
        true
    }

    fn press(&mut self, key: Key, is_repeat: bool) {
        // A phone's keyboard sends keys too, and is still a phone.
        if self.screen() != Screen::TextEntry || self.profile.device != Device::Touch {
            self.profile.device = if key.is_on_pad() {
                Device::Pad
            } else {
                Device::Keyboard
            };
        }
        self.last_key = Some(key);
        let nav = Nav::of_key(key, &self.profile.settings.keys);
        let is_direction = matches!(nav, Some(Nav::Up | Nav::Down | Nav::Left | Nav::Right));
        let is_won = self
            .game()
            .is_some_and(|game| game.status().outcome == Outcome::Won);
        match (self.screen(), key.name()) {
            (Screen::TextEntry, "Backspace" | "PadEast") => self.text_entry.erase(),
            // A key still held from play must not move the game-over menu.
            (screen, _)
                if is_repeat
                    && (!is_direction || matches!(screen, Screen::Over | Screen::Paused)) => {}
            (_, "F11") => self.change(Setting::Fullscreen, Gesture::Confirm),
            (Screen::Playing, "Escape" | "PadStart") => self.open(Screen::Paused),
            (Screen::Rebinding(set, action), _)
                if !key.is_reserved() && (set == KeySet::Whole || !key.is_on_pad()) =>
            {
                self.bind(set, action, key)
            }
            (Screen::TextEntry, name)
                if !(key.is_on_pad()
                    || name.starts_with("Arrow")
                    || matches!(name, "Enter" | "Escape")) => {}
            (Screen::Over, "Enter" | "PadStart")
                if self.is_ending() && !is_won && self.run.is_some() =>
            {
                self.choose(Choice::Retry, Gesture::Confirm)
            }
            // Space is the light or the jump, and a player may still be hammering it.
            (Screen::Over, _)
                if self.is_ending()
                    && self
                        .profile
                        .settings
                        .keys
                        .actions_of(KeySet::Whole, key)
                        .any(|action| !action.is_direction()) =>
            {
                self.wait_for_calm()
            }
            (Screen::Over, name) if name == "Space" || self.is_ending() => {}
            _ => nav.into_iter().for_each(|nav| self.navigate(nav)),
        }
    }

    /// Holds the game-over menu back, so that a player still hammering the light cannot skip it.
    fn wait_for_calm(&mut self) {
        if let Some(run) = &mut self.run {
            let calm_at = run.game.effects.overtime() + CALM_TICKS;
            run.menu_not_before = run.menu_not_before.max(calm_at);
        }
    }

    fn bind(&mut self, set: KeySet, action: Action, key: Key) {
        for (losing_set, loser) in self.profile.settings.keys.bind(set, action, key) {
            let (from, to) = (action_name(losing_set, loser), action_name(set, action));
            self.profile.notices.tell(format!(
                "{} was {from}, and is now {to}",
                self.profile.label(key)
            ));
        }
        self.choose(Choice::Back, Gesture::Confirm);
    }

    fn navigate(&mut self, nav: Nav) {
        match (self.screen(), nav) {
            (Screen::Playing, _) => {}
            (Screen::Replay, _) => {
                if self
                    .viewer
                    .as_mut()
                    .is_some_and(|viewer| viewer.navigate(nav))
                {
                    self.choose(Choice::Back, Gesture::Confirm);
                }
            }
            (Screen::TextEntry, _) if nav != Nav::Back => {
                self.audio.chime(Chime::Move);
                if self.text_entry.navigate(nav) {
                    self.finish_typing();
                }
            }
            (Screen::Room, Nav::Back) => {
                self.choose(Choice::Online(OnlineChoice::Leave), Gesture::Confirm)
            }
            (Screen::Over, Nav::Back) if self.visit.is_some() => {
                self.choose(Choice::Online(OnlineChoice::BackToLobby), Gesture::Confirm)
            }
            (Screen::Over, Nav::Back) => self.choose(Choice::Home, Gesture::Confirm),
            (Screen::Title, Nav::Back) => {}
            (_, Nav::Back) | (Screen::Paused, Nav::Start) => {
                self.choose(Choice::Back, Gesture::Confirm)
            }
            _ => self.navigate_menu(nav),
        }
    }

    fn navigate_menu(&mut self, nav: Nav) {
        let Some((_, menu)) = self.menu() else { return };
        let selected = self.selected(&menu);
        if let Some(neighbour) = menu.neighbour(selected, nav) {
            self.select(neighbour);
            return self.audio.chime(Chime::Move);
        }
        match nav {
            Nav::Left | Nav::Right => {
                // A screen's tabs answer from any of its rows.
                let tabs = menu.items.iter().rfind(|item| {
                    matches!(item.value, Value::Tabs { .. }) || item.choice == Choice::Board
                });
                if let Some(item) = Some(&menu.items[selected])
                    .filter(|item| item.is_adjustable())
                    .or(tabs)
                {
                    self.choose(
                        item.choice,
                        Gesture::Step(if nav == Nav::Left { -1 } else { 1 }),
                    );
                }
            }
            _ => self.choose(menu.items[selected].choice, Gesture::Confirm),
        }
    }

    fn point(&mut self, pointer: Pointer) -> bool {
        let (pos, bounds) = (
            self.viewport.overlay_from_screen(pointer.pos),
            self.viewport.overlay_bounds,
        );
        if pointer.phase == Phase::Down {
            self.profile.device = if pointer.finger.is_some() {
                Device::Touch
            } else {
                Device::Keyboard
            };
            self.is_pointer_armed = !self.is_ending();
            if self.is_ending() {
                self.wait_for_calm();
            }
        }
        let is_held = self.is_pointer_armed;
        self.is_pointer_armed &= matches!(pointer.phase, Phase::Down | Phase::Moved);
        let is_click = is_held && pointer.phase == Phase::Up;

        match self.screen() {
            Screen::Playing => {
                if pointer.finger.is_some()
                    && pointer.phase == Phase::Down
                    && pause_button(bounds).contains(pos)
                {
                    self.open(Screen::Paused);
                }
            }
            Screen::Replay => {
                if is_held
                    && self
                        .viewer
                        .as_mut()
                        .is_some_and(|viewer| viewer.point(pointer.phase, pos, bounds))
                {
                    self.choose(Choice::Back, Gesture::Confirm);
                }
            }
            Screen::TextEntry => {
                if is_click && self.text_entry.click(pos, bounds) {
                    self.finish_typing();
                }
            }
            // A thumb still down from play is no choice in a menu.
            _ if pointer.finger.is_some() && !is_held => {}
            _ => return self.point_at_menu(pointer, is_held, is_click) || is_held,
        }
        is_held
    }

    /// Says whether the selection moved.
    fn point_at_menu(&mut self, pointer: Pointer, is_held: bool, is_click: bool) -> bool {
        let pos = self.viewport.overlay_from_screen(pointer.pos);
        let Some((_, menu)) = self.menu().filter(|_| !self.is_ending()) else {
            return false;
        };
        let Some(row) = menu.row_at(pos) else {
            // "Tap to play" means anywhere.
            if is_click
                && pointer.finger.is_some()
                && matches!(self.screen(), Screen::Title | Screen::Over)
            {
                self.choose(menu.items[0].choice, Gesture::Confirm);
            }
            return false;
        };
        let (item, has_moved) = (&menu.items[row], row != self.selected(&menu));
        self.select(row);
        match (item.gesture_at(pos.x, menu.row(row)), item.choice) {
            (Some(gesture), choice) if is_click => self.choose(choice, gesture),
            (Some(drag @ Gesture::Set(_)), Choice::Change(setting)) if is_held => {
                self.change(setting, drag)
            }
            _ => {}
        }
        has_moved
    }
}
