//! What each choice in a menu does, and the moves between screens.

use super::{Shell, TRANSITION, Transition};
use crate::{
    audio::Chime,
    files::{Replay, Scores, Settings, clean_name, rules},
    modes::MAIN_MODE,
    play::{Date, fresh_seed},
    ui::{
        Pace, Request,
        auto_quality::AutoQuality,
        menu::Gesture,
        run::{Launch, Run},
        screens::{
            Choice, Screen,
            name_entry::NameEntry,
            options::{self, Section, Setting},
            scoreboard, title,
        },
        viewer::Viewer,
    },
};

impl Shell {
    pub(super) fn choose(&mut self, choice: Choice, gesture: Gesture) {
        let outcome = self.try_choice(choice, gesture);
        self.audio.chime(match (choice, gesture) {
            (Choice::Back | Choice::ToTitle, _) => Chime::Back,
            (_, Gesture::Confirm) => Chime::Select,
            _ => Chime::Move,
        });
        if let Err(error) = outcome {
            self.profile.notices.warn(error);
        }
    }

    fn try_choice(&mut self, choice: Choice, gesture: Gesture) -> Result<(), String> {
        match choice {
            Choice::Difficulty if gesture != Gesture::Confirm => {
                let index = gesture.pick(
                    title::chosen_preset(&self.profile).0,
                    MAIN_MODE.presets.len(),
                );
                self.profile.settings.player.difficulty = MAIN_MODE.presets[index].name.to_owned();
                self.profile.offered_difficulty = None;
            }
            Choice::Play | Choice::Difficulty => {
                let setup = rules::preset(
                    MAIN_MODE,
                    title::chosen_preset(&self.profile).1.name,
                    self.title_seed.unwrap_or_else(fresh_seed),
                )?;
                self.play(Launch {
                    setup,
                    keeps_seed: self.title_seed.is_some(),
                    daily: None,
                })?;
            }
            Choice::Daily => {
                let today = Date::today();
                let setup = rules::preset(MAIN_MODE, MAIN_MODE.default_preset, today.seed())?;
                self.play(Launch {
                    setup,
                    keeps_seed: true,
                    daily: Some(today),
                })?;
            }
            Choice::Retry => self
                .run
                .as_ref()
                .map(|run| run.launch.again())
                .map_or(Ok(()), |launch| self.play(launch))?,
            Choice::Open(screen) => self.open(screen),
            Choice::Back => self.back(),
            Choice::ToTitle => {
                self.abandon_run();
                self.show(Screen::Title);
                self.begin_transition(true);
            }
            Choice::Quit => self.wants_quit = true,
            Choice::Change(setting) => self.change(setting, gesture),
            Choice::ResetKeys => self.profile.settings.keys = Settings::default().keys,
            Choice::KeyPage(page) => {
                let page = gesture.pick(page, options::KEY_PAGES.len());
                self.stack.pop();
                self.stack.push((Screen::Options(Section::Keys(page)), 0));
            }
            Choice::PickFiles => self.requests.push(Request::PickFiles),
            Choice::ResetSkin => self.profile.reset_skin(),
            Choice::Board => self.board = gesture.pick(self.board, scoreboard::boards().len()),
            Choice::WatchEntry(place) => {
                let entry = self
                    .profile
                    .scores
                    .on(&scoreboard::boards()[self.board])
                    .nth(place);
                let replay = entry
                    .map(|entry| entry.load_replay(&*self.profile.store))
                    .transpose()?;
                replay.map_or(Ok(()), |replay| self.watch(replay))?;
            }
            Choice::WatchRun => self
                .run
                .as_ref()
                .map(|run| run.game.replay())
                .map_or(Ok(()), |replay| self.watch(replay))?,
            Choice::SaveReplay => self.save_replay()?,
        }
        Ok(())
    }

    pub(super) fn change(&mut self, setting: Setting, gesture: Gesture) {
        setting.change(&mut self.profile.settings, gesture);
        match setting {
            Setting::Fullscreen => self.requests.push(Request::Fullscreen(
                self.profile.settings.picture.fullscreen,
            )),
            Setting::Quality => self.quality = AutoQuality::default(),
            _ => {}
        }
    }

    fn save_replay(&mut self) -> Result<(), String> {
        let Some(replay) = self.run.as_ref().map(|run| run.game.replay()) else {
            return Ok(());
        };
        let (name, bytes) = (replay.file_name(), replay.to_bytes());
        if self.is_page {
            self.requests.push(Request::Download { name, bytes });
        } else {
            // Apart from the top ten's replays, which go when their scores do.
            let path = Scores::replay_path(&format!("saved/{name}"));
            self.profile
                .store
                .write(&path, &bytes)
                .map_err(|error| format!("Could not save the replay: {error}"))?;
            self.profile
                .notices
                .tell(format!("Saved as {}", self.profile.store.locate(&path)));
        }
        Ok(())
    }

    pub(super) fn play(&mut self, launch: Launch) -> Result<(), String> {
        let run = Run::start(launch, &self.profile)?;
        self.abandon_run();
        self.controls
            .begin(run.launch.setup.mode, run.launch.setup.players);
        (self.run, self.demo) = (Some(run), None);
        self.show(Screen::Playing);
        self.begin_transition(true);
        Ok(())
    }

    pub(super) fn watch(&mut self, replay: Replay) -> Result<(), String> {
        let viewer = Viewer::new(replay)?;
        self.pause();
        if self.viewer.replace(viewer).is_none() {
            self.open(Screen::Replay);
        }
        self.begin_transition(true);
        Ok(())
    }

    /// A run that has not ended still goes to `--record`, but never in place of one that has.
    pub(super) fn abandon_run(&mut self) {
        if !self.has_recorded_an_ending {
            self.record_replay();
        }
        self.run = None;
    }

    pub(super) fn pause(&mut self) {
        if let Some(viewer) = &mut self.viewer {
            viewer.is_paused = true;
        } else if self.screen() == Screen::Playing {
            self.open(Screen::Paused);
        }
    }

    pub(super) fn finish_name_entry(&mut self) {
        let name = clean_name(&self.name_entry.name);
        if let Some((_, replay)) = self
            .run
            .as_ref()
            .and_then(|run| run.placed.as_ref())
            .filter(|_| !name.is_empty())
        {
            let (replay, new_name) = (replay.clone(), name.clone());
            self.profile
                .update_scores(move |scores| scores.rename(&replay, &new_name));
            self.profile.settings.player.name = name;
        }
        self.back();
        // The next Enter plays again.
        self.select(0);
    }

    /// Makes `screen` the only one.
    pub(super) fn show(&mut self, screen: Screen) {
        self.stack = vec![(screen, 0)];
        self.screen_changed();
    }

    fn open(&mut self, screen: Screen) {
        match screen {
            Screen::NameEntry => {
                self.name_entry = NameEntry::new(&self.profile.settings.player.name)
            }
            Screen::Scores => self.board = title::chosen_preset(&self.profile).0,
            _ => {}
        }
        self.stack.push((screen, 0));
        self.screen_changed();
        self.begin_transition(false);
    }

    pub(super) fn back(&mut self) {
        if self.stack.len() > 1 {
            self.stack.pop();
            let was_watching = self.viewer.take().is_some();
            self.screen_changed();
            self.begin_transition(was_watching);
        }
    }

    pub(super) fn select(&mut self, row: usize) {
        if let Some((_, selected)) = self.stack.last_mut() {
            *selected = row;
        }
    }

    fn screen_changed(&mut self) {
        self.is_pointer_armed = false;
        self.controls.leave_menu();
        // Whatever time has passed since the last frame belongs to the old screen.
        self.last_pace = Pace::Idle;
    }

    pub(super) fn begin_transition(&mut self, is_cut: bool) {
        self.transition = Transition {
            left: TRANSITION,
            is_cut,
        };
    }
}
