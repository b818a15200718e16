//! What each choice in a menu does, and the moves between screens.

use anyhow::{Context, Result};

use super::{Entrance, Shell, TRANSITION, Transition};
use crate::{
    audio::Chime,
    files::{Replay, Settings},
    modes::{MAIN_MODE, MODES, ModeInfo},
    play::Date,
    ui::{
        Pace, Request,
        auto_quality::AutoQuality,
        menu::Gesture,
        plan::{Plan, chosen_preset},
        run::board,
        screens::{
            Choice, Screen,
            options::{self, Section, Setting},
            scoreboard::Page,
        },
        viewer::Viewer,
    },
};

impl Shell {
    pub(super) fn choose(&mut self, choice: Choice, gesture: Gesture) {
        if let Some(lock) = self.plan.lock() {
            self.profile.notices.withdraw(&lock);
        }
        let outcome = self.try_choice(choice, gesture);
        self.audio.chime(match (choice, gesture) {
            (Choice::Back | Choice::Home, _) => Chime::Back,
            (_, Gesture::Confirm) => Chime::Select,
            _ => Chime::Move,
        });
        if let Err(error) = outcome {
            self.profile.notices.warn(error);
        }
    }

    fn try_choice(&mut self, choice: Choice, gesture: Gesture) -> Result<()> {
        if self.screen() == Screen::Title {
            self.plan = Plan::new(MAIN_MODE, &self.profile)?;
        }
        let plan = &mut self.plan;
        match choice {
            Choice::Difficulty if gesture != Gesture::Confirm => {
                plan.preset = gesture.pick(plan.preset, plan.mode.presets.len());
                if plan.mode.name == MAIN_MODE.name {
                    self.profile.settings.player.difficulty = plan.board().rules;
                    self.profile.offered_difficulty = None;
                }
            }
            Choice::Level if gesture != Gesture::Confirm => {
                plan.level = gesture.pick(plan.level, plan.levels.len())
            }
            Choice::Players if gesture != Gesture::Confirm => {
                plan.players = gesture.pick(plan.players - 1, plan.mode.max_players) + 1
            }
            // Enter starts the game from any of its choices.
            Choice::Play | Choice::Difficulty | Choice::Level | Choice::Players => {
                if let Some(lock) = plan.lock() {
                    self.profile.notices.tell(lock);
                } else {
                    let launch = plan.launch(self.title_seed)?;
                    plan.remember(&mut self.profile);
                    self.play(launch)?;
                }
            }
            Choice::Daily => self.play(self.plan.daily(Date::today())?)?,
            Choice::Retry => {
                if let Some(run) = &self.run {
                    self.play_instead(run.launch.again())?;
                }
            }
            Choice::Mode(index) => self.open_mode(MODES[index])?,
            Choice::Resume(index) => self.resume(MODES[index]),
            Choice::Suspend => self.suspend_run()?,
            Choice::Discard => self.discard_suspended(),
            Choice::Scores => {
                let page = Page::of(&plan.board(), &self.profile.scores);
                self.open(Screen::Scores(page));
                self.select(1 + usize::from(self.profile.server().is_some()));
            }
            Choice::Open(screen) => self.open(screen),
            Choice::Type(field) => self.begin_typing(field),
            Choice::Online(choice) => self.choose_online(choice, gesture)?,
            Choice::Back => self.back(),
            Choice::Home => {
                self.give_up_run();
                self.go_home()?;
            }
            Choice::Quit => self.wants_quit = true,
            Choice::Change(setting) => self.change(setting, gesture),
            Choice::ResetKeys => self.profile.settings.keys = Settings::default().keys,
            Choice::KeyPage(page) => {
                let page = gesture.pick(page, options::KEY_PAGES.len());
                self.turn_to(Screen::Options(Section::Keys(page)));
            }
            Choice::PickFiles => self.requests.push(Request::PickFiles),
            Choice::ResetSkin => self.profile.reset_skin(),
            Choice::BoardPlace | Choice::BoardMode | Choice::Board | Choice::WatchEntry(_) => {
                if let Screen::Scores(page) = self.screen() {
                    self.choose_on_board(page, choice, gesture)?;
                }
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

    fn choose_on_board(&mut self, page: Page, choice: Choice, gesture: Gesture) -> Result<()> {
        let scores = &self.profile.scores;
        let turned = match choice {
            Choice::WatchEntry(place) if page.is_online => {
                return self.online_boards.fetch_replay(place);
            }
            Choice::BoardPlace => {
                let is_online = gesture.pick(page.is_online.into(), 2) == 1;
                let boards = Page { is_online, ..page }.boards(scores).len();
                Page {
                    is_online,
                    board: page.board.min(boards - 1),
                    ..page
                }
            }
            Choice::WatchEntry(place) => {
                let path = page.entries(scores)[place].replay_path();
                return self.watch(Replay::load(&*self.profile.store, &path)?);
            }
            Choice::BoardMode => {
                let mode = MODES[gesture.pick(page.mode, MODES.len())];
                let preset = &mode.presets[chosen_preset(mode, &self.profile)];
                Page {
                    is_online: page.is_online,
                    ..Page::of(&board(mode, preset.name), scores)
                }
            }
            _ => Page {
                board: gesture.pick(page.board, page.boards(scores).len()),
                ..page
            },
        };
        let board = turned.boards(scores).swap_remove(turned.board);
        self.turn_to(Screen::Scores(turned));
        match self.profile.server().filter(|_| turned.is_online) {
            Some(server) => self.online_boards.show(board, server),
            None => Ok(()),
        }
    }

    pub(super) fn open_mode(&mut self, mode: &'static ModeInfo) -> Result<()> {
        self.plan = Plan::new(mode, &self.profile)?;
        self.open(Screen::Mode);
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

    fn save_replay(&mut self) -> Result<()> {
        let Some(replay) = self.run.as_ref().map(|run| run.game.replay()) else {
            return Ok(());
        };
        let (name, bytes) = (replay.file_name(), replay.to_bytes());
        if self.is_page {
            self.requests.push(Request::Download { name, bytes });
        } else {
            // Apart from the top ten's replays, which go when their scores do.
            let path = format!("replays/saved/{name}");
            self.profile
                .store
                .write(&path, &bytes)
                .context("Could not save the replay")?;
            self.profile
                .notices
                .tell(format!("Saved as {}", self.profile.store.locate(&path)));
        }
        Ok(())
    }

    pub(super) fn watch(&mut self, replay: Replay) -> Result<()> {
        let viewer = Viewer::new(replay)?;
        self.pause();
        if self.viewer.replace(viewer).is_none() {
            self.open(Screen::Replay);
        }
        self.begin_transition(Entrance::Cut);
        Ok(())
    }

    pub(super) fn pause(&mut self) {
        if let Some(viewer) = &mut self.viewer {
            viewer.is_paused = true;
        } else if self.screen() == Screen::Playing && self.visit.is_none() {
            self.open(Screen::Paused);
        }
    }

    /// Makes `screen` the only one.
    pub(super) fn show(&mut self, screen: Screen) {
        self.stack = vec![(screen, 0)];
        self.screen_changed();
    }

    /// Shows another page of the top screen.
    pub(super) fn turn_to(&mut self, page: Screen) {
        if let Some((screen, _)) = self.stack.last_mut() {
            *screen = page;
        }
    }

    pub(super) fn open(&mut self, screen: Screen) {
        self.stack.push((screen, 0));
        self.screen_changed();
        self.begin_transition(Entrance::Slide);
    }

    pub(super) fn back(&mut self) {
        if self.stack.len() > 1 {
            self.stack.pop();
            let was_watching = self.viewer.take().is_some();
            self.resuming.take_if(|_| !was_watching);
            self.screen_changed();
            self.begin_transition(match was_watching {
                true => Entrance::Cut,
                false => Entrance::Slide,
            });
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

    pub(super) fn begin_transition(&mut self, entrance: Entrance) {
        self.transition = Transition {
            left: TRANSITION,
            entrance,
        };
    }
}
