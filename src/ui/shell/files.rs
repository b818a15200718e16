//! Files that arrive while the game runs: dropped, picked, or saved again in an editor.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, anyhow};

use super::Shell;
use crate::{
    files::{
        Bundle, Kind, Replay,
        folder::name_of,
        level::{self, Loaded},
        rules,
    },
    modes::{self, MAIN_MODE, ModeInfo},
    play::Launch,
    scene::Skin,
    sim::Level,
    ui::{
        screen::{Next, ScreenId},
        screens::GameChoices,
    },
};

/// Gives a thing again, or what is wrong with it, each time that one of its files has been saved.
pub type Watcher<Thing> = Box<dyn FnMut() -> Option<Result<Thing>>>;
/// With the game that the level was opened in.
pub type WatchedLevel = (Watcher<Loaded>, Launch);

/// More would cover the screen, so the rest are only named.
const MOST_EXPLAINED: usize = 4;
const MOST_NAMED: usize = 60;

/// All that there is to say of the files that came together.
#[derive(Default)]
struct Summary {
    news: Vec<String>,
    warnings: Vec<String>,
    /// Each begins with its file.
    failures: Vec<anyhow::Error>,
}

impl Summary {
    fn passes<Thing>(&mut self, outcome: Result<Thing>) -> Option<Thing> {
        outcome.map_err(|why| self.failures.push(why)).ok()
    }

    /// The first file of this kind, since only one can be opened.
    fn first<'a>(&mut self, bundle: &'a Bundle, kind: Kind) -> Option<(&'a Path, Vec<u8>)> {
        let all = bundle.all(kind);
        let first = *all.first()?;
        if all.len() > 1 {
            let (name, count) = (name_of(first), all.len());
            self.news.push(format!(
                "{name} is the first of {count}. Open another by itself."
            ));
        }
        Some((first, self.passes(bundle.read(first))?))
    }

    fn text(self) -> String {
        let failures: Vec<String> = self.failures.iter().map(|why| format!("{why:#}")).collect();
        let (explained, rest) = failures.split_at(failures.len().min(MOST_EXPLAINED));
        let name =
            |failure: &String| name_of(Path::new(failure.split(": ").next().unwrap_or_default()));
        let mut names: Vec<String> = rest.iter().take(MOST_NAMED).map(name).collect();
        names.extend(
            (rest.len() > MOST_NAMED).then(|| format!("and {} more", rest.len() - MOST_NAMED)),
        );
        let others = (!rest.is_empty()).then(|| format!("These failed too: {}", names.join(", ")));
        [&self.news, explained, others.as_slice(), &self.warnings]
            .concat()
            .join("\n")
    }
}

impl Shell {
    pub(super) fn open_files(&mut self, mut bundle: Bundle) {
        let mut summary = Summary::default();
        summary.failures.append(&mut bundle.failures);
        self.wear_skin(&bundle, &mut summary);
        let started = self.start_from(&bundle, &mut summary);
        let has_started = summary.passes(started);
        summary.failures.extend(bundle.strays());
        let has_trouble = !(summary.failures.is_empty() && summary.warnings.is_empty());
        match summary.text() {
            text if has_trouble => self.cx.profile.notices.warn(anyhow!(text)),
            text if !text.is_empty() => self.cx.profile.notices.info(text),
            _ if has_started == Some(true) => {}
            _ => (self.cx.profile.notices)
                .info("There is no map, skin, rules file or replay in that".into()),
        }
    }

    fn wear_skin(&mut self, bundle: &Bundle, summary: &mut Summary) {
        let mut worn = Vec::new();
        for path in bundle.skin() {
            let added = bundle.read(path).and_then(|png| {
                let added = self.cx.profile.add_to_skin(&name_of(path), &png);
                added.with_context(|| path.display().to_string())
            });
            worn.extend(summary.passes(added));
        }
        match worn[..] {
            [] => {}
            [sheet] => summary
                .news
                .push(format!("Now using your {}", sheet.file_name())),
            _ => summary
                .news
                .push(format!("Now using {} of your sheets", worn.len())),
        }
    }

    /// Says whether there was a game or a replay to start.
    fn start_from(&mut self, bundle: &Bundle, summary: &mut Summary) -> Result<bool> {
        let likeliest = match (self.cx.session.run(), self.stack.home()) {
            (Some(run), _) => run.launch.setup.mode,
            (None, ScreenId::Mode(mode) | ScreenId::Online(mode)) => modes::find(mode)?,
            (None, _) => MAIN_MODE,
        };
        let rules = summary.first(bundle, Kind::Rules);
        if let Some((path, bytes)) = summary.first(bundle, Kind::Level) {
            let (mode, loaded) = level::identify(path, &bytes, bundle.folder_of(path), likeliest)?;
            summary.warnings.extend(loaded.warnings);
            let launch = summary.passes(self.launch_of(mode, rules.as_ref()));
            let launch = launch.map_or_else(|| self.launch_of(mode, None), Ok)?;
            self.try_level(launch, loaded.level)
                .with_context(|| name_of(path))?;
        } else if let Some(rules @ (path, bytes)) = &rules {
            let modes = rules::likeliest_modes(bytes).map_err(|it| it.in_file(path.display()))?;
            let mode = modes.iter().find(|mode| mode.name == likeliest.name);
            let launch =
                self.launch_of(mode.or(modes.first()).unwrap_or(&likeliest), Some(rules))?;
            self.go(Next::Play(Box::new(launch)))
                .with_context(|| name_of(path))?;
            summary
                .news
                .push(format!("Playing by the rules of {}", name_of(path)));
        } else if let Some((path, bytes)) = summary.first(bundle, Kind::Replay) {
            let replay = Replay::from_bytes(&bytes);
            let watched = replay.and_then(|replay| self.go(Next::Watch(Box::new(replay))));
            watched.with_context(|| name_of(path))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn launch_of(
        &self,
        mode: &'static ModeInfo,
        rules: Option<&(&Path, Vec<u8>)>,
    ) -> Result<Launch> {
        let mut launch = GameChoices::new(mode, &self.cx.profile)?.launch(None)?;
        if let Some((path, bytes)) = rules {
            let setup = rules::custom(launch.setup, bytes);
            launch.setup = setup.map_err(|problem| problem.in_file(path.display()))?;
        }
        Ok(launch)
    }

    /// Says whether the level's file has changed.
    pub(super) fn reload_level(&mut self) -> bool {
        let Some((watcher, launch)) = &mut self.watched_level else {
            return false;
        };
        let Some(loaded) = watcher() else {
            return false;
        };
        let launch = launch.again();
        // Only the latest save's faults are of interest.
        self.cx.profile.notices.clear();
        let tried = loaded.and_then(|Loaded { level, warnings }| {
            self.try_level(launch?, level)?;
            anyhow::ensure!(warnings.is_empty(), warnings.join("\n"));
            Ok(())
        });
        self.cx.profile.notices.report(tried);
        true
    }

    /// Says whether one of the skin's files has changed.
    pub(super) fn reload_skin(&mut self) -> bool {
        let Some(skin): Option<Result<Skin>> = self.skin_watcher.as_mut().and_then(|it| it())
        else {
            return false;
        };
        self.cx.profile.notices.clear();
        let worn = skin.map(|skin| self.cx.profile.wear(skin));
        self.cx.profile.notices.report(worn);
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
