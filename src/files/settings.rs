//! `settings.toml`. `assets/settings.toml` holds the defaults, and is what a new file starts as.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, TableLike};

use super::{
    Action, Bindings, Problem, Store, clean_name,
    layered_toml::{self, Rejects, find, is_same_name},
    text::{Unreadable, no_such},
};
use crate::{
    modes::{Limit, MAIN_MODE},
    net::Address,
};

const DEFAULTS: &str = include_str!("../../assets/settings.toml");
/// On Windows, five taps of Shift bring up Sticky Keys. Unit tests press the same keys everywhere.
const HAS_STICKY_KEYS: bool = cfg!(all(windows, not(test)));
const VERSION: u64 = 1;
const LOWEST_FRAME_LIMIT: u32 = 30;
const LONGEST_ADAPTER_NAME: usize = 300;
/// The actions that the earliest settings files do not list.
const LATER_ACTIONS: [(&str, Action); 5] = [
    ("action", Action::Act),
    ("fire", Action::Fire),
    ("jump", Action::Jump),
    ("platform_light", Action::PlatformLight),
    ("platform_fire", Action::PlatformFire),
];
const LIMITS: &[Limit] = &[
    Limit("sound.master", 0.0, 100.0),
    Limit("sound.music", 0.0, 100.0),
    Limit("sound.effects", 0.0, 100.0),
    Limit("picture.brightness", 50.0, 300.0),
    Limit("picture.frame_limit", 0.0, 1000.0),
    Limit("comfort.speed", 50.0, 100.0),
];

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Settings {
    pub player: Player,
    pub sound: Sound,
    pub picture: Picture,
    pub comfort: Comfort,
    pub controls: Controls,
    pub online: Online,
    #[serde(flatten)]
    pub keys: Bindings,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Player {
    pub name: String,
    pub difficulty: String,
    pub taught: bool,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Sound {
    pub master: u32,
    pub music: u32,
    pub effects: u32,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Picture {
    pub brightness: u32,
    pub quality: QualitySetting,
    pub fullscreen: bool,
    pub vsync: bool,
    /// 0 to go by the display.
    pub frame_limit: u32,
    /// Empty for the best.
    pub adapter: String,
    pub show_frame_rate: bool,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Comfort {
    pub speed: u32,
    pub shake: bool,
    pub flashes: bool,
    pub high_contrast: bool,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Controls {
    pub toggle_light: bool,
    pub mouse_aim: bool,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Online {
    /// Empty for none.
    pub server: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum QualitySetting {
    Auto,
    Low,
    Medium,
    High,
}

impl QualitySetting {
    pub const NAMES: [(&str, Self); 4] = [
        ("auto", Self::Auto),
        ("low", Self::Low),
        ("medium", Self::Medium),
        ("high", Self::High),
    ];
}

impl TryFrom<String> for QualitySetting {
    type Error = anyhow::Error;

    fn try_from(typed: String) -> Result<Self> {
        let names = Self::NAMES.map(|(name, _)| name);
        let index = names.iter().position(|name| is_same_name(&typed, name));
        let index = index.with_context(|| no_such("quality", &typed, names))?;
        Ok(Self::NAMES[index].1)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::deserialize(layered_toml::defaults(&defaults()))
            .expect("the default settings are valid")
    }
}

impl Settings {
    pub const FILE: &str = "settings.toml";
    pub const TABLES: [&str; 11] = [
        "player", "sound", "picture", "comfort", "controls", "online", "keys", "keys_1", "keys_2",
        "keys_3", "keys_4",
    ];

    /// A value that cannot be used keeps its default.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Rejects), Unreadable> {
        let document = layered_toml::parse(bytes, VERSION)?;
        let mut values = layered_toml::defaults(&defaults());
        let accepts = |values: &Value| {
            let settings = Self::deserialize(values)?;
            if !settings.online.server.trim().is_empty() {
                Address::parse(&settings.online.server)?;
            }
            ensure!(
                !(1..LOWEST_FRAME_LIMIT).contains(&settings.picture.frame_limit),
                "it must be 0, or at least {LOWEST_FRAME_LIMIT}"
            );
            ensure!(
                settings.picture.adapter.chars().count() <= LONGEST_ADAPTER_NAME,
                "it must have at most {LONGEST_ADAPTER_NAME} characters"
            );
            let typed = settings.player.difficulty;
            let names = MAIN_MODE.presets.iter().map(|preset| preset.name);
            let is_known = MAIN_MODE.preset_named(&typed).is_some();
            ensure!(is_known, no_such("difficulty", &typed, names));
            Ok(())
        };
        let rejects = layered_toml::apply(&document, &mut values, LIMITS, accepts);
        let mut settings = Self::deserialize(values).unwrap_or_default();
        settings.player.name = clean_name(&settings.player.name);
        // A file may have given other jobs to the usual keys of an action that it leaves out.
        let keys = find(document.as_table(), "keys").and_then(Item::as_table_like);
        for (name, action) in LATER_ACTIONS {
            if keys.is_some_and(|keys| find(keys, name).is_none()) {
                settings.keys.give_way(action);
            }
        }
        Ok((settings, rejects))
    }

    /// Never fails: what went wrong is added to `notices`.
    pub fn load(store: &dyn Store, notices: &mut Vec<anyhow::Error>) -> Self {
        let in_file = |problem: &Problem| problem.in_file(store.locate(Self::FILE));
        let read = store.read(Self::FILE);
        match read.map(|bytes| Self::parse(&bytes.unwrap_or_default())) {
            Ok(Ok((settings, rejects))) => {
                notices.extend(rejects.bad_values.iter().map(in_file));
                return settings;
            }
            Ok(Err(Unreadable::Damaged(problem))) => {
                let (Ok(notice) | Err(notice)) = store.set_aside(Self::FILE, &in_file(&problem));
                notices.push(notice);
            }
            Ok(Err(Unreadable::Newer(problem))) => notices.push(in_file(&problem)),
            Err(error) => notices.push(error),
        }
        Self::default()
    }

    /// The player's name, from a file that is left as it is. If any of the file cannot be used,
    /// that may be the name, so this fails rather than give the default one.
    pub fn read_name(store: &dyn Store) -> Result<String> {
        let in_file = |problem: &Problem| problem.in_file(store.locate(Self::FILE));
        let bytes = store.read(Self::FILE)?.unwrap_or_default();
        let (settings, rejects) = Self::parse(&bytes).map_err(|why| in_file(&why.into()))?;
        match rejects.bad_values.first() {
            Some(problem) if settings.player.name == Self::default().player.name => {
                Err(in_file(problem))
            }
            _ => Ok(settings.player.name),
        }
    }

    /// Writes only what differs from `before`. Comments, unknown keys, and whatever another copy
    /// of the game or an editor has changed since all stay as they are.
    pub fn save(&self, before: &Self, store: &dyn Store) -> Result<()> {
        let _lock = store.lock()?;
        let bytes = store.read(Self::FILE)?.unwrap_or_else(|| defaults().into());
        let parsed = layered_toml::parse(&bytes, VERSION);
        let mut document = parsed
            .map_err(|error| Problem::from(error).in_file(store.locate(Self::FILE)))?
            .into_mut();
        let [new, old] =
            [self, before].map(|settings| serde_json::to_value(settings).unwrap_or_default());
        for path in layered_toml::paths_of(&new) {
            if let Some((table, key)) = path.split_once('.')
                && new[table][key] != old[table][key]
            {
                set(&mut document, table, key, to_toml(&new[table][key]));
            }
        }
        if find(document.as_table(), "version").is_none() {
            document["version"] = toml_edit::value(VERSION as i64);
        }
        store.write(Self::FILE, document.to_string().as_bytes())
    }
}

fn defaults() -> String {
    match HAS_STICKY_KEYS {
        true => DEFAULTS.replace("\"Shift\"", "\"KeyQ\""),
        false => DEFAULTS.to_owned(),
    }
}

/// The entry called `name` in whatever letter case the user wrote it, made empty if need be.
fn entry<'a>(table: &'a mut dyn TableLike, name: &str) -> &'a mut Item {
    let typed = table.iter().find(|(key, _)| is_same_name(key, name));
    let typed = typed.map_or(name, |(key, _)| key).to_owned();
    table.entry(&typed).or_insert(Item::None)
}

fn set(document: &mut DocumentMut, table: &str, key: &str, mut value: toml_edit::Value) {
    let table = entry(document.as_table_mut(), table);
    if !table.is_table_like() {
        *table = toml_edit::table();
    }
    if let Some(table) = table.as_table_like_mut() {
        let slot = entry(table, key);
        if let Some(old) = slot.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *slot = Item::Value(value);
    }
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().unwrap_or_default().into(),
        Value::Array(list) => list.iter().map(to_toml).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}
