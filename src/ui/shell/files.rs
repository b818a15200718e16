//! Files that arrive while the game runs: dropped, picked, or saved again in an editor.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::Shell;
use crate::{
    files::{Kind, Replay, level},
    sim::Level,
    ui::{plan::Plan, run::Launch},
};

impl Shell {
    /// Any error names the file.
    pub(super) fn open_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let run = self.run.as_ref();
        let likeliest = run.map_or(self.plan.mode, |run| run.launch.setup.mode);
        let kind = Kind::of(name, bytes);
        if kind == Kind::Tileset {
            if !self.is_trying_a_level() {
                let hint = format!("{name} is a tileset. Drop a map to play it");
                self.profile.notices.tell(hint);
            }
        } else if kind == Kind::Sheet {
            self.profile.add_to_skin(name, bytes);
        } else if let Some(recognised) = level::recognise(name, bytes, likeliest) {
            let (mode, level) = recognised?;
            self.try_level(Plan::new(mode, &self.profile)?.launch(None)?, level)?;
        } else {
            let watched = Replay::from_bytes(bytes).and_then(|replay| self.watch(replay));
            watched.with_context(|| name.to_string())?;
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
        self.profile.notices.clear();
        if let Err(error) = level.and_then(|level| self.try_level(launch, level)) {
            self.profile.notices.warn(error);
        }
        true
    }

    fn try_level(&mut self, mut launch: Launch, level: Level) -> Result<()> {
        (launch.setup.levels, launch.setup.first_level) = (vec![Arc::new(level)], None);
        self.profile.notices.clear();
        // An earlier draft is not worth resuming.
        match self.is_trying_a_level() {
            true => self.play_instead(launch),
            false => self.play(launch),
        }
    }

    fn is_trying_a_level(&self) -> bool {
        let run = self.run.as_ref();
        run.is_some_and(|run| run.launch.setup.first_level.is_none())
    }
}
