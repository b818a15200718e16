//! The options. Each takes effect at once.

use super::{Choice, Screen, boxed, capitalised};
use crate::{
    files::{Action, QualitySetting, Settings},
    scene::Rect,
    ui::{
        menu::{Gesture, Item, Menu, Panel, Value},
        profile::Profile,
    },
};

const WIDTH_PX: f32 = 480.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    All,
    Sound,
    Picture,
    Comfort,
    Controls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    Music,
    Effects,
    Brightness,
    Quality,
    Fullscreen,
    Vsync,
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
}

impl Setting {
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

    pub fn change(self, settings: &mut Settings, gesture: Gesture) {
        match self.knob(settings) {
            Knob::Switch(flag, _) => *flag = !*flag,
            Knob::Quality(quality) => {
                *quality = QualitySetting::NAMES
                    [gesture.pick(*quality as usize, QualitySetting::NAMES.len())]
                .1;
            }
            Knob::Percent {
                value,
                min,
                max,
                step,
            } => {
                *value = match gesture {
                    Gesture::Confirm if *value >= max => min,
                    Gesture::Confirm => *value + step,
                    Gesture::Step(steps) => value.saturating_add_signed(steps * step as i32),
                    Gesture::Set(share) => {
                        min + (share * ((max - min) / step) as f32).round() as u32 * step
                    }
                }
                .clamp(min, max);
            }
        }
    }

    fn item(self, label: &str, hint: &str, settings: &Settings) -> Item {
        let value = match self.knob(&mut settings.clone()) {
            Knob::Switch(flag, words) => Value::Choice(words[usize::from(*flag)].to_owned()),
            Knob::Quality(quality) => {
                Value::Choice(capitalised(QualitySetting::NAMES[*quality as usize].0))
            }
            Knob::Percent {
                value, min, max, ..
            } => Value::Slider {
                share: (*value - min) as f32 / (max - min) as f32,
                text: format!("{value}%"),
            },
        };
        Item::button(label, Choice::Change(self))
            .showing(value)
            .hinting(hint)
    }
}

pub fn action_name(action: Action) -> &'static str {
    match action {
        Action::Up => "Up",
        Action::Left => "Left",
        Action::Down => "Down",
        Action::Right => "Right",
        Action::Light => "Shine",
        Action::Lock => "Keep facing",
    }
}

pub fn menu(section: Section, profile: &Profile, is_page: bool, bounds: Rect) -> (Panel, Menu) {
    let item = |setting: Setting, label, hint| setting.item(label, hint, &profile.settings);
    let open = |label, section| Item::button(label, Choice::Open(Screen::Options(section)));
    let mut items = match section {
        Section::All => vec![
            open("Sound", Section::Sound),
            open("Picture", Section::Picture),
            open("Comfort", Section::Comfort),
            open("Controls", Section::Controls),
        ],
        Section::Sound => vec![
            item(Setting::Volume, "Volume", ""),
            item(Setting::Music, "Music", ""),
            item(Setting::Effects, "Effects", ""),
        ],
        Section::Picture => vec![
            item(
                Setting::Brightness,
                "Brightness",
                "How much you can see in the dark",
            ),
            item(
                Setting::Quality,
                "Quality",
                "Auto steps down when frames run late",
            ),
            item(Setting::Fullscreen, "Fullscreen", ""),
            item(
                Setting::Vsync,
                "Vsync",
                "Off can tear, and answers a little sooner",
            ),
            item(Setting::FrameRate, "Show frame rate", ""),
        ],
        Section::Comfort => vec![
            item(
                Setting::Speed,
                "Game speed",
                "Less than 100% is marked on the score",
            ),
            item(Setting::Shake, "Shake", ""),
            item(
                Setting::Flashes,
                "Flashes",
                "Off turns lightning into a slow glow",
            ),
            item(
                Setting::HighContrast,
                "High contrast",
                "Bright outlines on Mario and the boos",
            ),
        ],
        Section::Controls => {
            let mut items = vec![
                item(
                    Setting::ToggleLight,
                    "Light",
                    "Hold a key, or press once for on and off",
                ),
                item(
                    Setting::MouseAim,
                    "Mouse aim",
                    "The light points at the mouse; a click shines",
                ),
            ];
            items.extend(
                profile
                    .settings
                    .keys
                    .actions()
                    .map(|action| binding_item(action, profile)),
            );
            items.push(Item::button("Reset keys and buttons", Choice::ResetKeys));
            items
        }
    };
    if is_page {
        // A browser always waits for the display.
        items.retain(|item| item.choice != Choice::Change(Setting::Vsync));
    }
    if section == Section::All {
        let pick = Item::button("Open a skin or a replay", Choice::PickFiles)
            .hinting("Or drop the files on the page");
        items.extend(is_page.then_some(pick));
        items.extend(
            profile
                .has_skin()
                .then(|| Item::button("Reset the skin", Choice::ResetSkin)),
        );
    }
    items.push(Item::button("Back", Choice::Back));
    let heading = if section == Section::All {
        "Options".to_owned()
    } else {
        format!("{section:?}")
    };
    boxed(
        &heading,
        if section == Section::All {
            300.0
        } else {
            WIDTH_PX
        },
        items,
        bounds,
    )
}

fn binding_item(action: Action, profile: &Profile) -> Item {
    let keys = &profile.settings.keys;
    let mut bound = keys.keys(action, false).chain(keys.keys(action, true));
    let clash = bound.find_map(|key| {
        keys.actions_of(key)
            .find(|&other| other != action)
            .map(|other| (key, other))
    });
    let labels = profile.labels(action);
    let (mark, hint) = match clash {
        Some((key, other)) => (
            " (conflict)",
            format!("{} is also {}", profile.label(key), action_name(other)),
        ),
        None if labels.is_empty() => (
            " (not bound)",
            "Choose it, then press a key or button".to_owned(),
        ),
        None => ("", "Choose it, then press a key or button".to_owned()),
    };
    let label = format!("{}{mark}", action_name(action));
    Item::button(&label, Choice::Open(Screen::Rebinding(action)))
        .showing(Value::Keys(labels))
        .hinting(&hint)
}

pub fn rebinding(action: Action, profile: &Profile, bounds: Rect) -> (Panel, Menu) {
    let hint = profile.by_device(
        "Press the new key. Esc cancels",
        "Press the new button. Start cancels",
        "Press the new key or button",
    );
    boxed(
        action_name(action),
        360.0,
        vec![Item::button("Cancel", Choice::Back).hinting(hint)],
        bounds,
    )
}
