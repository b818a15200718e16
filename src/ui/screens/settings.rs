//! Each setting that the options show, and how a key or a click changes it. It takes effect at once.

use super::wording::capitalised;
use crate::{
    files::{QualitySetting, Settings},
    ui::{
        Request,
        auto_quality::AutoQuality,
        context::Context,
        menu::{RowInput, Value},
    },
};

const FRAME_LIMITS: [u32; 8] = [0, 30, 60, 90, 120, 144, 240, 1000];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    Music,
    Effects,
    Brightness,
    Quality,
    Fullscreen,
    Vsync,
    FrameLimit,
    FrameRate,
    Speed,
    Shake,
    Flashes,
    HighContrast,
    ToggleLight,
    MouseAim,
}

/// A setting's value, and how it may be changed.
enum Knob<'a> {
    /// The words for off and for on.
    Switch(&'a mut bool, [&'static str; 2]),
    Percent {
        value: &'a mut u32,
        min: u32,
        max: u32,
        step: u32,
    },
    Quality(&'a mut QualitySetting),
    FrameLimit(&'a mut u32),
}

impl Setting {
    /// Its label and its hint.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Volume => ("Volume", ""),
            Self::Music => ("Music", ""),
            Self::Effects => ("Effects", ""),
            Self::Brightness => ("Brightness", "How much you can see in the dark"),
            Self::Quality => ("Quality", "Auto steps down when frames run late"),
            Self::Fullscreen => ("Fullscreen", ""),
            Self::Vsync => ("Vsync", "Off can tear, and answers a little sooner"),
            Self::FrameLimit => ("Frame limit", "Auto is twice the display's rate"),
            Self::FrameRate => ("Show frame rate", ""),
            Self::Speed => ("Game speed", "Less than 100% is marked on the score"),
            Self::Shake => ("Shake", ""),
            Self::Flashes => ("Flashes", "Off turns lightning into a slow glow"),
            Self::HighContrast => ("High contrast", "Bright outlines on Mario and the boos"),
            Self::ToggleLight => ("Light", "Hold a key, or press once for on and off"),
            Self::MouseAim => ("Mouse aim", "The light points at the mouse; a click shines"),
        }
    }

    fn knob(self, settings: &mut Settings) -> Knob<'_> {
        let switch = |flag| Knob::Switch(flag, ["Off", "On"]);
        let volume = |value| Knob::Percent {
            value,
            min: 0,
            max: 100,
            step: 10,
        };
        match self {
            Self::Volume => volume(&mut settings.sound.master),
            Self::Music => volume(&mut settings.sound.music),
            Self::Effects => volume(&mut settings.sound.effects),
            Self::Brightness => Knob::Percent {
                value: &mut settings.picture.brightness,
                min: 50,
                max: 300,
                step: 25,
            },
            Self::Quality => Knob::Quality(&mut settings.picture.quality),
            Self::Fullscreen => switch(&mut settings.picture.fullscreen),
            Self::Vsync => switch(&mut settings.picture.vsync),
            Self::FrameLimit => Knob::FrameLimit(&mut settings.picture.frame_limit),
            Self::FrameRate => switch(&mut settings.picture.show_frame_rate),
            Self::Speed => Knob::Percent {
                value: &mut settings.comfort.speed,
                min: 50,
                max: 100,
                step: 10,
            },
            Self::Shake => switch(&mut settings.comfort.shake),
            Self::Flashes => switch(&mut settings.comfort.flashes),
            Self::HighContrast => switch(&mut settings.comfort.high_contrast),
            Self::ToggleLight => {
                Knob::Switch(&mut settings.controls.toggle_light, ["Hold", "Toggle"])
            }
            Self::MouseAim => switch(&mut settings.controls.mouse_aim),
        }
    }

    pub fn change(self, input: RowInput, cx: &mut Context) {
        match self.knob(&mut cx.profile.settings) {
            Knob::Switch(flag, _) => *flag = !*flag,
            Knob::Quality(quality) => {
                *quality = QualitySetting::NAMES
                    [input.pick(*quality as usize, QualitySetting::NAMES.len())]
                .1;
            }
            Knob::FrameLimit(limit) => {
                let place = FRAME_LIMITS.partition_point(|listed| listed < limit);
                *limit = FRAME_LIMITS[input.pick(place, FRAME_LIMITS.len())];
            }
            Knob::Percent {
                value,
                min,
                max,
                step,
            } => {
                *value = match input {
                    RowInput::Confirm if *value >= max => min,
                    RowInput::Confirm => *value + step,
                    RowInput::Step(steps) => value.saturating_add_signed(steps * step as i32),
                    RowInput::Set(share) => {
                        min + (share * ((max - min) / step) as f32).round() as u32 * step
                    }
                }
                .clamp(min, max);
            }
        }
        match self {
            Self::Fullscreen => cx
                .requests
                .push(Request::Fullscreen(cx.profile.settings.picture.fullscreen)),
            Self::Quality | Self::FrameLimit => cx.tuner.quality = AutoQuality::default(),
            _ => {}
        }
    }

    pub fn value(self, settings: &Settings) -> Value {
        match self.knob(&mut settings.clone()) {
            Knob::Switch(flag, words) => Value::Choice(words[usize::from(*flag)].to_owned()),
            Knob::Quality(quality) => {
                Value::Choice(capitalised(QualitySetting::NAMES[*quality as usize].0))
            }
            Knob::FrameLimit(0) => Value::Choice("Auto".to_owned()),
            Knob::FrameLimit(limit) => Value::Choice(format!("{limit} fps")),
            Knob::Percent {
                value, min, max, ..
            } => Value::Slider {
                share: (*value - min) as f32 / (max - min) as f32,
                text: format!("{value}%"),
            },
        }
    }
}

pub fn toggle_fullscreen(cx: &mut Context) {
    Setting::Fullscreen.change(RowInput::Confirm, cx);
}
