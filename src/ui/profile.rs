//! What belongs to the player: settings, scores and skin, and saving them.

use std::collections::BTreeMap;

use super::{Device, notices::Notices};
use crate::{
    files::{Action, Key, KeySet, Scores, Settings, Store, skin},
    scene::{Art, ArtOptions, Skin},
};

type ScoreChange = Box<dyn Fn(&mut Scores)>;

pub struct Profile {
    pub store: Box<dyn Store>,
    pub settings: Settings,
    pub scores: Scores,
    pub notices: Notices,
    pub art: Art,
    pub device: Device,
    /// A link's difficulty, which the title offers without changing the player's own.
    pub offered_difficulty: Option<String>,
    art_options: ArtOptions,
    /// What the file holds, as far as this copy of the game knows.
    saved_settings: Settings,
    /// What was last applied, whether or not it could be saved.
    applied_settings: Settings,
    /// Changes that could not be saved yet. Each is safe to make twice.
    unsaved_scores: Vec<ScoreChange>,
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
            store,
            saved_settings: settings.clone(),
            applied_settings: settings.clone(),
            unsaved_scores: Vec::new(),
            offered_difficulty: None,
            settings,
            scores: Scores::default(),
            notices: Notices::default(),
            art: Art::new(&art_options),
            device,
            art_options,
            key_labels: BTreeMap::new(),
        };
        match Scores::load(&*profile.store, &mut warnings) {
            Ok(scores) => profile.scores = scores,
            Err(error) => warnings.push(error),
        }
        profile.warn_all(warnings);
        profile
    }

    fn warn_all(&mut self, warnings: Vec<String>) {
        warnings
            .into_iter()
            .for_each(|warning| self.notices.warn(warning));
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
                .warn(format!("Could not save the settings: {error}")),
        }
    }

    pub fn update_scores(&mut self, change: impl Fn(&mut Scores) + 'static) {
        self.unsaved_scores.push(Box::new(change));
        self.save_scores();
    }

    pub fn are_scores_saved(&self) -> bool {
        self.unsaved_scores.is_empty()
    }

    fn save_scores(&mut self) {
        let mut warnings = Vec::new();
        let changes =
            |scores: &mut Scores| self.unsaved_scores.iter().for_each(|change| change(scores));
        match self.scores.update(&*self.store, &mut warnings, changes) {
            Ok(()) => self.unsaved_scores.clear(),
            Err(error) => warnings.push(format!("Could not save the score: {error}")),
        }
        self.warn_all(warnings);
    }

    /// A last try at whatever could not be saved before.
    pub fn flush(&mut self) {
        if self.settings != self.saved_settings {
            self.save_settings();
        }
        if !self.are_scores_saved() {
            self.save_scores();
        }
    }

    pub fn has_skin(&self) -> bool {
        !self.art_options.skin.is_empty()
    }

    pub fn add_to_skin(&mut self, file_name: &str, png: &[u8]) {
        let sheet = match skin::add(&mut self.art_options.skin, file_name, png) {
            Ok(sheet) => sheet,
            Err(error) => return self.notices.warn(format!("{file_name}: {error}")),
        };
        self.art = Art::new(&self.art_options);
        match skin::keep(&*self.store, sheet, png) {
            Ok(()) => self
                .notices
                .tell(format!("Now using your {}", sheet.file_name())),
            Err(error) => self
                .notices
                .warn(format!("Using {file_name}, but could not save it: {error}")),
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

    /// The keys or the buttons for an action, whichever the player is using.
    pub fn labels(&self, action: Action) -> Vec<String> {
        self.labels_of(
            self.settings.keys.keys(KeySet::Whole, action),
            self.device == Device::Pad,
        )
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
