//! What belongs to the player: settings, scores, progress and skin, and saving them.

use std::{collections::BTreeMap, ops::Deref};

use super::{Device, notices::Notices};
use crate::{
    files::{Key, Progress, Saved, Scores, Settings, Store, skin},
    modes::{MAIN_MODE, ModeInfo},
    net::Address,
    scene::{Art, ArtOptions, Skin},
};

type Change<File> = Box<dyn Fn(&mut File)>;

/// A saved file's contents, with the changes that could not be saved yet.
pub struct Kept<File> {
    contents: File,
    /// Each is safe to make twice.
    unsaved: Vec<Change<File>>,
    /// What a notice calls it.
    noun: &'static str,
}

impl<File> Deref for Kept<File> {
    type Target = File;

    fn deref(&self) -> &File {
        &self.contents
    }
}

impl<File: Saved> Kept<File> {
    fn load(noun: &'static str, store: &dyn Store, warnings: &mut Vec<anyhow::Error>) -> Self {
        let loaded = File::load(store, warnings).map_err(|error| warnings.push(error));
        Self {
            contents: loaded.unwrap_or_default(),
            unsaved: Vec::new(),
            noun,
        }
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    fn save(&mut self, store: &dyn Store, notices: &mut Notices) {
        if self.is_saved() {
            return;
        }
        let mut warnings = Vec::new();
        let changes = |file: &mut File| self.unsaved.iter().for_each(|change| change(file));
        match self.contents.update(store, &mut warnings, changes) {
            Ok(()) => self.unsaved.clear(),
            Err(error) => warnings.push(error.context(format!("Could not save {}", self.noun))),
        }
        warnings
            .into_iter()
            .for_each(|warning| notices.warn(warning));
    }
}

pub struct Profile {
    pub store: Box<dyn Store>,
    pub settings: Settings,
    pub scores: Kept<Scores>,
    pub progress: Kept<Progress>,
    pub notices: Notices,
    pub art: Art,
    pub device: Device,
    /// A link's difficulty, which the title offers without changing the player's own.
    pub offered_difficulty: Option<String>,
    /// A link's seed, for whatever the menus start.
    pub offered_seed: Option<u64>,
    /// The server that the page came from, if `boo serve` hosts it.
    pub own_server: Option<Address>,
    art_options: ArtOptions,
    /// What the file holds, as far as this copy of the game knows.
    saved_settings: Settings,
    /// What was last applied, whether or not it could be saved.
    applied_settings: Settings,
    /// Letters seen to come from keys that a US keyboard labels otherwise.
    key_labels: BTreeMap<Key, char>,
}

impl Profile {
    /// `skin` replaces the kept one for as long as the game runs.
    pub fn load(store: Box<dyn Store>, skin: Option<Skin>, device: Device) -> Self {
        let mut warnings = Vec::new();
        let settings = Settings::load(&*store, &mut warnings);
        let art_options = ArtOptions {
            skin: skin.unwrap_or_else(|| skin::load_kept(&*store, &mut warnings)),
            high_contrast: settings.comfort.high_contrast,
            boo_size: None,
        };
        let mut profile = Self {
            scores: Kept::load("the score", &*store, &mut warnings),
            progress: Kept::load("your progress", &*store, &mut warnings),
            store,
            saved_settings: settings.clone(),
            applied_settings: settings.clone(),
            offered_difficulty: None,
            offered_seed: None,
            own_server: None,
            settings,
            notices: Notices::default(),
            art: Art::new(&art_options),
            device,
            art_options,
            key_labels: BTreeMap::new(),
        };
        warnings
            .into_iter()
            .for_each(|warning| profile.notices.warn(warning));
        profile
    }

    /// Saves and applies whatever has been changed in `settings`.
    pub fn commit_settings(&mut self) {
        if self.settings == self.applied_settings {
            return;
        }
        self.applied_settings = self.settings.clone();
        self.save_settings();
        if self.art_options.high_contrast != self.settings.comfort.high_contrast {
            self.art_options.high_contrast = self.settings.comfort.high_contrast;
            self.art = Art::new(&self.art_options);
        }
    }

    fn save_settings(&mut self) {
        match self.settings.save(&self.saved_settings, &*self.store) {
            Ok(()) => self.saved_settings = self.settings.clone(),
            Err(error) => self
                .notices
                .warn(error.context("Could not save the settings")),
        }
    }

    pub fn update_scores(&mut self, change: impl Fn(&mut Scores) + 'static) {
        self.scores.unsaved.push(Box::new(change));
        self.scores.save(&*self.store, &mut self.notices);
    }

    pub fn update_progress(&mut self, change: impl Fn(&mut Progress) + 'static) {
        self.progress.unsaved.push(Box::new(change));
        self.progress.save(&*self.store, &mut self.notices);
    }

    /// A last try at whatever could not be saved before.
    pub fn flush(&mut self) {
        if self.settings != self.saved_settings {
            self.save_settings();
        }
        self.scores.save(&*self.store, &mut self.notices);
        self.progress.save(&*self.store, &mut self.notices);
    }

    /// The only one that the game ever calls, and only when the player asks for something online.
    pub fn server(&self) -> Option<Address> {
        let chosen = Address::parse(&self.settings.online.server).ok();
        chosen.map(|(server, _)| server).or(self.own_server.clone())
    }

    /// The preset last chosen. The main mode's is a setting, which a link can stand in for.
    pub fn chosen_preset(&self, mode: &ModeInfo) -> usize {
        let name = match mode.name == MAIN_MODE.name {
            true => (self.offered_difficulty.as_ref()).or(Some(&self.settings.player.difficulty)),
            false => self.progress.of(mode.name).map(|done| &done.rules),
        };
        name.and_then(|name| mode.preset_named(name))
            .or(mode.preset_named(mode.default_preset))
            .unwrap_or(0)
    }

    /// How many of the presets, from the first, may be played.
    pub fn open_presets(&self, mode: &ModeInfo) -> usize {
        let won = self.progress.of(mode.name).map(|done| &done.won);
        let after_wins =
            (won.into_iter().flatten()).filter_map(|name| Some(mode.preset_named(name)? + 1));
        let last = after_wins.max().max(mode.preset_named(mode.default_preset));
        match mode.presets_unlock {
            true => (last.unwrap_or(0) + 1).min(mode.presets.len()),
            false => mode.presets.len(),
        }
    }

    pub fn has_skin(&self) -> bool {
        !self.art_options.skin.is_empty()
    }

    pub fn add_to_skin(&mut self, file_name: &str, png: &[u8]) {
        let sheet = match skin::add(&mut self.art_options.skin, file_name, png) {
            Ok(sheet) => sheet,
            Err(error) => return self.notices.warn(error.context(file_name.to_owned())),
        };
        self.art = Art::new(&self.art_options);
        match skin::keep(&*self.store, sheet, png) {
            Ok(()) => self
                .notices
                .info(format!("Now using your {}", sheet.file_name())),
            Err(error) => self
                .notices
                .warn(error.context(format!("Using {file_name}, but could not save it"))),
        }
    }

    pub fn reset_skin(&mut self) {
        skin::forget(&*self.store);
        self.art_options.skin = Skin::default();
        self.art = Art::new(&self.art_options);
    }

    pub fn learn_label(&mut self, key: Key, typed: char) {
        if typed.is_ascii_alphabetic() {
            self.key_labels.insert(key, typed.to_ascii_uppercase());
        }
    }

    pub fn label(&self, key: Key) -> String {
        self.key_labels
            .get(&key)
            .map_or_else(|| key.label(), char::to_string)
    }

    pub fn labels_of(&self, keys: &[Key], on_pad: bool) -> Vec<String> {
        let keys = keys.iter().filter(|key| key.is_on_pad() == on_pad);
        keys.map(|&key| self.label(key)).collect()
    }

    /// The words for a prompt that differ between keyboard, pad and touch.
    pub fn by_device<'a>(&self, keyboard: &'a str, pad: &'a str, touch: &'a str) -> &'a str {
        match self.device {
            Device::Keyboard => keyboard,
            Device::Pad => pad,
            Device::Touch => touch,
        }
    }
}
