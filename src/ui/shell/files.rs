//! Files that arrive while the game runs: dropped, picked, or saved again in an editor.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::Shell;
use crate::{
    files::{Kind, Replay, level},
    modes::{self, MAIN_MODE},
    play::Launch,
    sim::Level,
    ui::{
        screen::{Next, ScreenId},
        screens::GameChoices,
    },
};

/// Gives the level again, or what is wrong with it, each time that its file has been saved.
pub type LevelWatcher = Box<dyn FnMut() -> Option<Result<Level>>>;
/// With the game that the level was opened in.
pub type WatchedLevel = (LevelWatcher, Launch);

impl Shell {
    /// Any error names the file.
    pub(super) fn open_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let likeliest = match (self.cx.session.run(), self.stack.home()) {
            (Some(run), _) => run.launch.setup.mode,
            (None, ScreenId::Mode(mode) | ScreenId::Online(mode)) => modes::find(mode)?,
            (None, _) => MAIN_MODE,
        };
        let kind = Kind::of(name, bytes);
        if kind == Kind::Tileset {
            if !self.is_trying_a_level() {
                let hint = format!("{name} is a tileset. Drop a map to play it");
                self.cx.profile.notices.info(hint);
            }
        } else if kind == Kind::Sheet {
            self.cx.profile.add_to_skin(name, bytes);
        } else if let Some(recognised) = level::recognise(name, bytes, likeliest) {
            let (mode, level) = recognised?;
            self.try_level(
                GameChoices::new(mode, &self.cx.profile)?.launch(None)?,
                level,
            )?;
        } else {
            let watched =
                Replay::from_bytes(bytes).and_then(|replay| self.go(Next::Watch(Box::new(replay))));
            watched.with_context(|| name.to_owned())?;
        }
        Ok(())
    }

    /// Says whether the level's file has changed.
    pub(super) fn reload_level(&mut self) -> bool {
        let Some((watcher, launch)) = &mut self.watched_level else {
            return false;
        };
        let Some(level) = watcher() else { return false };
        let launch = launch.again();
        // Only the latest save's faults are of interest.
        self.cx.profile.notices.clear();
        let tried = level.and_then(|level| self.try_level(launch?, level));
        self.cx.profile.notices.report(tried);
        true
    }

    fn try_level(&mut self, mut launch: Launch, level: Level) -> Result<()> {
        let is_redraft = self.cx.session.run().is_some_and(|run| {
            let tried = &run.launch.setup;
            let is_same = tried.mode.name == launch.setup.mode.name
                && tried
                    .levels
                    .first()
                    .is_some_and(|tried| tried.name == level.name);
            is_same && run.resumed_from.is_none()
        });
        launch.setup.keep_to(Arc::new(level));
        self.cx.profile.notices.clear();
        // An earlier draft of the same level is not worth resuming.
        match is_redraft && self.is_trying_a_level() {
            true => self.play_instead(launch),
            false => self.go(Next::Play(Box::new(launch))),
        }
    }

    fn is_trying_a_level(&self) -> bool {
        let run = self.cx.session.run();
        run.is_some_and(|run| run.launch.setup.first_level.is_none())
    }
}
