//! The wait while a suspended game is played back to where it was.

use anyhow::{Context as _, Result};
use glam::vec2;

use super::rows::{self, BAR_ROOM_PX};
use crate::{
    files::{Replay, Suspended},
    play::{Launch, Run},
    scene::Overlay,
    ui::{
        context::Context,
        menu::{Menu, Panel, RowInput},
        menu_screen::{MenuScreen, Rows, link, row},
        profile::Profile,
        screen::{Event, Needs, Next, ScreenId},
    },
};

const WIDTH_PX: f32 = 340.0;

pub struct Resuming {
    mode: &'static str,
    game: Suspended,
    /// `None` once it has failed.
    rerun: Option<(Box<Run>, Replay)>,
}

pub struct Discard;

impl Resuming {
    /// Another copy may have played on since the `game` was listed.
    pub fn new(mode: &'static str, game: &Suspended, profile: &mut Profile) -> Result<Self> {
        let mut games = profile.progress.suspended().into_iter();
        let (_, game) = games
            .find(|(_, kept)| kept.replay == game.replay)
            .context("Another copy of Boo has gone on with that game")?;
        let (game, rerun) = (game.clone(), restart(game, profile));
        Ok(Self {
            mode,
            game,
            rerun: rerun.map_err(|error| profile.notices.warn(error)).ok(),
        })
    }
}

fn restart(game: &Suspended, profile: &Profile) -> Result<(Box<Run>, Replay)> {
    let path = game.replay_path();
    let unsaved = profile.progress.unsaved_replay(&path).cloned();
    let replay = unsaved.map_or_else(|| Replay::load(&*profile.store, &path), Ok)?;
    let launch = Launch {
        setup: replay.setup.clone(),
        keeps_seed: game.keeps_seed,
        daily: game.daily.clone(),
        beat: game.beat,
    };
    let mut run = profile.start(launch)?;
    (run.speed, run.resumed_from) = (game.speed, Some(game.clone()));
    Ok((run, replay))
}

impl MenuScreen for Resuming {
    type Choice = Discard;

    fn id(&self) -> ScreenId {
        ScreenId::Resuming(self.mode, self.game.clone())
    }

    fn menu(&self, cx: &Context) -> Rows<Discard> {
        if self.rerun.is_some() {
            let items = vec![link("Cancel", Next::Pop)];
            return Menu::boxed("Resuming", vec2(WIDTH_PX, BAR_ROOM_PX), items, cx.bounds());
        }
        let items = vec![rows::back(), row("Discard the suspended game", Discard)];
        Menu::boxed("Cannot resume", vec2(WIDTH_PX, 0.0), items, cx.bounds())
    }

    fn choose(&mut self, _: Discard, _: RowInput, cx: &mut Context) -> Result<Next> {
        let (mode, game) = (self.mode, self.game.clone());
        cx.profile
            .update_progress(move |progress| progress.discard(mode, &game));
        Ok(Next::Pop)
    }

    fn intercept(&mut self, event: &Event, _: &mut Context) -> Result<Option<Next>> {
        let arrived = self.rerun.take_if(|(run, replay)| {
            matches!(event, Event::Frame) && run.game.catch_up(&replay.tracks, replay.ticks())
        });
        let Some((mut run, replay)) = arrived else {
            return Ok(None);
        };
        run.game.check_memory()?;
        replay.check_ending(run.game.status())?;
        run.game.effects.take_hit_stop();
        run.forget_passed_marks();
        Ok(Some(Next::Resume(run)))
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            every_frame: self.rerun.is_some(),
            ..Needs::default()
        }
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, _: &Context) {
        let Some((run, replay)) = &self.rerun else {
            return;
        };
        let share = run.game.status().ticks as f32 / replay.ticks().max(1) as f32;
        rows::draw_progress(overlay, panel, share);
    }
}
