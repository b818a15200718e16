//! The options. Each takes effect at once.

use super::{Choice, Screen, boxed, capitalised};
use crate::{
    files::{Action, KeySet, QualitySetting, Settings},
    scene::Rect,
    ui::{
        Device,
        menu::{Gesture, Item, Menu, Panel, Value},
        profile::Profile,
    },
};

const WIDTH_PX: f32 = 480.0;
/// Each page's tab, its keys, and whether it has the actions for platforms.
pub const KEY_PAGES: [(&str, KeySet, bool); 6] = [
    ("Main", KeySet::Whole, false),
    ("Jump", KeySet::Whole, true),
    ("P1", KeySet::Share(0), false),
    ("P2", KeySet::Share(1), false),
    ("P3", KeySet::Share(2), false),
    ("P4", KeySet::Share(3), false),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    All,
    Sound,
    Picture,
    Comfort,
    Controls,
    /// One of the [`KEY_PAGES`].
    Keys(usize),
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

pub fn action_name(set: KeySet, action: Action) -> String {
    match set {
        KeySet::Whole => short_name(action).to_owned(),
        KeySet::Share(player) => format!("P{}'s {}", player + 1, short_name(action)),
    }
}

fn short_name(action: Action) -> &'static str {
    match action {
        Action::Up => "Up",
        Action::Left => "Left",
        Action::Down => "Down",
        Action::Right => "Right",
        Action::Light | Action::PlatformLight => "Shine",
        Action::Act => "Action",
        Action::Fire | Action::PlatformFire => "Fire",
        Action::Jump => "Jump, putt, bomb",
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
        Section::Controls => vec![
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
            open("Keys and buttons", Section::Keys(0)),
            Item::button("Reset keys and buttons", Choice::ResetKeys),
        ],
        Section::Keys(page) => key_items(page, profile),
    };
    if is_page {
        // A browser always waits for the display.
        items.retain(|item| item.choice != Choice::Change(Setting::Vsync));
    }
    if section == Section::All {
        let pick = Item::button("Open a level, skin or replay", Choice::PickFiles)
            .hinting("Or drop the files on the page");
        items.extend(is_page.then_some(pick));
        items.extend(
            profile
                .has_skin()
                .then(|| Item::button("Reset the skin", Choice::ResetSkin)),
        );
    }
    items.push(Item::button("Back", Choice::Back));
    let heading = match section {
        Section::All => "Options".to_owned(),
        Section::Keys(_) => "Keys and buttons".to_owned(),
        _ => format!("{section:?}"),
    };
    boxed(
        &heading,
        if section == Section::All {
            330.0
        } else {
            WIDTH_PX
        },
        items,
        bounds,
    )
}

fn key_items(page: usize, profile: &Profile) -> Vec<Item> {
    let (_, set, is_for_platforms) = KEY_PAGES[page];
    let names = KEY_PAGES.map(|(name, ..)| name.to_owned()).to_vec();
    let tabs = Item::button("", Choice::KeyPage(page))
        .showing(Value::Tabs {
            names,
            chosen: page,
        })
        .hinting(match set {
            KeySet::Share(_) => "For when several share the keyboard",
            _ if is_for_platforms => "For the games where you jump, putt or bomb",
            _ => "For a player with the whole keyboard, or a pad",
        });
    let actions = profile.settings.keys.actions(set);
    let actions = actions.filter(|action| action.is_for_platforms() == is_for_platforms);
    [tabs]
        .into_iter()
        .chain(actions.map(|action| binding_item(set, action, profile)))
        .collect()
}

fn binding_item(set: KeySet, action: Action, profile: &Profile) -> Item {
    let bindings = &profile.settings.keys;
    let keys = bindings.keys(set, action);
    let clash = keys
        .iter()
        .find_map(|&key| Some((key, *bindings.rivals(set, action, key).first()?)));
    let labels = profile.labels_of(keys, set == KeySet::Whole && profile.device == Device::Pad);
    let (mark, hint) = match clash {
        Some((key, (other_set, other))) => (
            " (conflict)",
            format!(
                "{} is also {}",
                profile.label(key),
                action_name(other_set, other)
            ),
        ),
        None if labels.is_empty() => (
            " (not bound)",
            "Choose it, then press a key or button".to_owned(),
        ),
        None => ("", "Choose it, then press a key or button".to_owned()),
    };
    let label = format!("{}{mark}", short_name(action));
    Item::button(&label, Choice::Open(Screen::Rebinding(set, action)))
        .showing(Value::Keys(labels))
        .hinting(&hint)
}

pub fn rebinding(set: KeySet, action: Action, profile: &Profile, bounds: Rect) -> (Panel, Menu) {
    let hint = profile.by_device(
        "Press the new key. Esc cancels",
        "Press the new button. Start cancels",
        "Press the new key or button",
    );
    boxed(
        &action_name(set, action),
        360.0,
        vec![Item::button("Cancel", Choice::Back).hinting(hint)],
        bounds,
    )
}
