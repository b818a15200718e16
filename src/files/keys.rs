//! The names of keys and gamepad buttons. A key is a place on the keyboard, not a letter, so the
//! same bindings suit AZERTY, Dvorak and Caps Lock.

use serde::{Deserialize, Deserializer, Serialize};

use super::text::no_such;

/// The W3C `code` names, with left and right modifiers as one, and then the pad's buttons.
const NAMES: &str = "\
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS \
    KeyT KeyU KeyV KeyW KeyX KeyY KeyZ \
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 \
    ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Backspace Tab Shift Control Alt \
    CapsLock Insert Delete Home End PageUp PageDown F11 \
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma \
    Period Slash \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd \
    NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal \
    PadUp PadDown PadLeft PadRight PadSouth PadEast PadWest PadNorth PadLeftBumper PadRightBumper \
    PadLeftTrigger PadRightTrigger PadLeftStick PadRightStick PadStart PadSelect";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Key(&'static str);

impl Key {
    /// Takes any letter case, and `W` for `KeyW`, `5` for `Digit5` or `Up` for `ArrowUp`.
    pub fn named(typed: &str) -> Option<Self> {
        let typed = match typed.trim() {
            "ShiftLeft" | "ShiftRight" => "Shift",
            "ControlLeft" | "ControlRight" | "Ctrl" => "Control",
            "AltLeft" | "AltRight" => "Alt",
            "NumpadEnter" => "Enter",
            other => other,
        };
        let is_it = |name: &&str| {
            let prefixes = ["", "Key", "Digit", "Arrow"].iter();
            let mut forms = prefixes.filter_map(|prefix| name.strip_prefix(prefix));
            forms.any(|form| form.eq_ignore_ascii_case(typed))
        };
        NAMES.split(' ').find(is_it).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn is_on_pad(self) -> bool {
        self.0.starts_with("Pad")
    }

    /// These pause or go fullscreen, whatever the bindings say.
    pub fn is_reserved(self) -> bool {
        matches!(self.0, "Escape" | "F11" | "PadStart")
    }

    /// What is printed on it, on a US keyboard or the commonest pad.
    pub fn label(self) -> String {
        let label = match self.0 {
            "ArrowUp" | "PadUp" => "↑",
            "ArrowDown" | "PadDown" => "↓",
            "ArrowLeft" | "PadLeft" => "←",
            "ArrowRight" | "PadRight" => "→",
            "Escape" => "Esc",
            "Control" => "Ctrl",
            "Backquote" => "`",
            "Minus" => "-",
            "Equal" => "=",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Backslash" => "\\",
            "IntlBackslash" => "<",
            "Semicolon" => ";",
            "Period" => "Dot",
            "Slash" => "/",
            "PadSouth" => "A",
            "PadEast" => "B",
            "PadWest" => "X",
            "PadNorth" => "Y",
            "PadLeftBumper" => "LB",
            "PadRightBumper" => "RB",
            "PadLeftTrigger" => "LT",
            "PadRightTrigger" => "RT",
            "PadLeftStick" => "LS",
            "PadRightStick" => "RS",
            name => ["Key", "Digit", "Pad"]
                .iter()
                .find_map(|prefix| name.strip_prefix(prefix))
                .unwrap_or(name),
        };
        label.replace("Numpad", "Num ")
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(input)?;
        let problem = match Self::named(&typed) {
            Some(key) if !key.is_reserved() => return Ok(key),
            Some(key) => format!("{} has a job of its own; choose another key", key.0),
            None => no_such("key", &typed, NAMES.split(' ')),
        };
        Err(serde::de::Error::custom(problem))
    }
}
