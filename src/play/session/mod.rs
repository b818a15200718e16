//! What is being played on the screen, and the one loop that plays it in real time.

mod demo;
mod playback;
mod room;
mod run;

use std::{mem::take, time::Duration};

use demo::Demo;
pub use playback::Playback;
pub use room::Room;
pub use run::Run;

use super::{Effects, Game, online::OnlineGame};
use crate::{
    modes::Mode,
    scene::Scene,
    sim::{Ambience, Command, Event},
};

pub enum Session {
    /// Behind the menus.
    Demo(Box<Demo>),
    Local(Box<Run>),
    /// With the session that goes on once the replay is closed.
    Replay(Box<Playback>, Box<Session>),
    /// With the demo, which stands still behind the lobby.
    Online(Box<Room>, Box<Demo>),
}

/// The people at this machine, of whom the first has `seat`.
pub trait Players {
    /// One command for each.
    fn commands(&mut self, mode: &dyn Mode, seat: usize) -> Vec<Command>;
    fn after_tick(&mut self, mode: &dyn Mode, seat: usize, events: &[Event], ambience: &Ambience);
}

/// For a session with no window.
pub struct Nobody;

impl Players for Nobody {
    fn commands(&mut self, _: &dyn Mode, _: usize) -> Vec<Command> {
        vec![Command::default()]
    }

    fn after_tick(&mut self, _: &dyn Mode, _: usize, _: &[Event], _: &Ambience) {}
}

impl Default for Session {
    fn default() -> Self {
        Self::Demo(Box::default())
    }
}

impl Session {
    /// Runs the ticks that are due. `speed` is the player's setting, in percent. To pause, do
    /// not call this: pause, speed and hit-stop change when ticks run, and never what they do.
    pub fn advance(&mut self, elapsed: Duration, speed: u32, players: &mut dyn Players) {
        let due = match self {
            Self::Demo(demo) => demo.clock.ticks_due(elapsed, 1.0),
            Self::Local(run) => run.ticks_due(elapsed, speed),
            Self::Replay(playback, _) => playback.ticks_due(elapsed),
            Self::Online(room, _) => room.ticks_due(),
        };
        for _ in 0..due {
            self.tick(players);
        }
        if let Self::Online(room, _) = self {
            room.client.flush();
        }
    }

    fn tick(&mut self, players: &mut dyn Players) {
        match self {
            Self::Demo(demo) => demo.tick(),
            Self::Local(run) => run.tick(players),
            Self::Replay(playback, _) => playback.tick(players),
            Self::Online(room, _) => room.tick(players),
        }
    }

    pub fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.moment.blend = match self {
            Self::Demo(demo) | Self::Online(_, demo) => demo.clock.blend(),
            Self::Local(run) => run.blend(),
            Self::Replay(playback, _) => playback.blend(),
        };
        if let Self::Local(run) = self {
            scene.to_beat = run.to_beat();
        }
        if let (Some(room), Some(game)) = (self.room(), self.online_game()) {
            scene.seating.names = &room.names;
            game.draw(scene);
        } else if let Some(game) = self.game() {
            game.draw(scene);
        }
    }

    /// The game in the picture, unless that is the [`Session::online_game`].
    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Online(room, _) if room.client.game.is_some() => None,
            Self::Demo(demo) | Self::Online(_, demo) => demo.game(),
            Self::Local(run) => Some(&run.game),
            Self::Replay(playback, _) => Some(&playback.game),
        }
    }

    pub fn online_game(&self) -> Option<&OnlineGame> {
        match self {
            Self::Online(room, _) => room.client.game.as_ref(),
            _ => None,
        }
    }

    /// Those of the game in the picture, whichever it is.
    pub fn mode_and_effects(&self) -> Option<(&dyn Mode, &Effects)> {
        let online = self.online_game().map(|game| (game.mode(), &game.effects));
        online.or(self.game().map(|game| (game.mode(), &game.effects)))
    }

    /// A run and a room are still there while a replay is watched.
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Local(run) => Some(run),
            Self::Replay(_, interrupted) => interrupted.run(),
            _ => None,
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Local(run) => Some(run),
            Self::Replay(_, interrupted) => interrupted.run_mut(),
            _ => None,
        }
    }

    pub fn room(&self) -> Option<&Room> {
        match self {
            Self::Online(room, _) => Some(room),
            Self::Replay(_, interrupted) => interrupted.room(),
            _ => None,
        }
    }

    pub fn room_mut(&mut self) -> Option<&mut Room> {
        match self {
            Self::Online(room, _) => Some(room),
            Self::Replay(_, interrupted) => interrupted.room_mut(),
            _ => None,
        }
    }

    /// Starts the demo's game if it has none, or if its bot has been caught.
    pub fn keep_demo_running(&mut self) {
        if let Self::Demo(demo) | Self::Online(_, demo) = self {
            demo.keep_running();
        }
    }

    pub fn join(&mut self, room: Room) {
        let demo = match take(self) {
            Self::Demo(demo) => demo,
            _ => Box::default(),
        };
        *self = Self::Online(Box::new(room), demo);
    }

    pub fn watch(&mut self, playback: Playback) {
        self.stop_watching();
        *self = Self::Replay(Box::new(playback), Box::new(take(self)));
    }

    pub fn stop_watching(&mut self) {
        if let Self::Replay(_, interrupted) = self {
            *self = take(interrupted);
        }
    }

    /// Goes back to the demo, and hands over the run, if there was one.
    pub fn end(&mut self) -> Option<Box<Run>> {
        self.stop_watching();
        match take(self) {
            Self::Local(run) => return Some(run),
            Self::Demo(demo) | Self::Online(_, demo) => *self = Self::Demo(demo),
            Self::Replay(..) => {}
        }
        None
    }
}
