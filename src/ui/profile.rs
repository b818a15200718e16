//! What belongs to the player: settings, scores, progress and skin, and saving them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::{Device, kept::Kept, notices::Notices};
use crate::{
    files::{Changes, Key, Progress, Scores, Settings, Store, skin},
    modes::{MAIN_MODE, ModeInfo},
    net::Address,
    play::{Launch, Run, medals_in_all},
    scene::{Art, ArtOptions, Sheet, Skin},
};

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
    /// A link's game, while the player is asked whether to resume another instead.
    pub offered_game: Option<Launch>,
    /// The server that the page came from, if `boo serve` hosts it.
    pub own_server: Option<Address>,
    art_options: ArtOptions,
    /// What the file holds, as far as this copy of the game knows.
    saved_settings: Settings,
    /// What it was last asked to hold, whether or not that could be saved.
    submitted_settings: Settings,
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
            submitted_settings: settings.clone(),
            offered_difficulty: None,
            offered_seed: None,
            offered_game: None,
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

    /// Applies whatever has been changed in `settings`, and saves it unless it `is_changing` still.
    pub fn commit_settings(&mut self, is_changing: bool) {
        if !is_changing && self.settings != self.submitted_settings {
            self.submitted_settings = self.settings.clone();
            self.save_settings();
        }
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

    pub fn update_scores(&mut self, edit: impl Fn(&mut Scores) + Send + 'static) {
        self.scores
            .save(Changes::of(edit), &*self.store, &mut self.notices);
    }

    pub fn update_progress(&mut self, edit: impl Fn(&mut Progress) + Send + 'static) {
        self.progress
            .save(Changes::of(edit), &*self.store, &mut self.notices);
    }

    /// Takes in what other copies of the game have saved.
    pub fn refresh(&mut self) {
        self.scores.refresh(&*self.store, &mut self.notices);
        self.progress.refresh(&*self.store, &mut self.notices);
    }

    /// A last try at whatever could not be saved before.
    pub fn flush(&mut self) {
        if self.settings != self.saved_settings {
            self.save_settings();
        }
        let (store, notices) = (&*self.store, &mut self.notices);
        self.scores.save(Changes::default(), store, notices);
        self.progress.save(Changes::default(), store, notices);
    }

    pub fn start(&self, launch: Launch) -> Result<Box<Run>> {
        let mode = launch.setup.mode;
        let preset = mode.preset_named(&launch.setup.rules_name);
        let is_locked = preset.is_some_and(|preset| preset >= self.open_presets(mode));
        let is_taught = self.settings.player.taught;
        Run::start(launch, &self.scores, &self.progress, is_taught, is_locked).map(Box::new)
    }

    pub fn medals(&self) -> usize {
        medals_in_all(&self.scores, &self.progress)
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

    pub fn add_to_skin(&mut self, file_name: &str, png: &[u8]) -> Result<Sheet> {
        let sheet = skin::add(&mut self.art_options.skin, file_name, png)?;
        self.art = Art::new(&self.art_options);
        skin::keep(&*self.store, sheet, png).context("it is in use, but could not be saved")?;
        Ok(sheet)
    }

    /// For as long as the game runs.
    pub fn wear(&mut self, skin: Skin) {
        self.art_options.skin = skin;
        self.art = Art::new(&self.art_options);
    }

    pub fn reset_skin(&mut self) {
        skin::forget(&*self.store);
        self.wear(Skin::default());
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
