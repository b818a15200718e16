//! Every limit of the server. `docs/limits.md` has the same table.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// Those that a host can change.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: usize,
    pub rooms: usize,
    /// Rooms of a mode with a swarm, which cost a hundred times as much. They count apart.
    pub swarm_rooms: usize,
}

impl Limits {
    pub const USUAL: Self = Self {
        connections: 2000,
        rooms: 400,
        swarm_rooms: 8,
    };

    /// A few more than the players' limit, so that the next ones can be told why they are
    /// refused, and so that the page and the health route still answer.
    pub(super) fn sockets(self) -> usize {
        self.connections + 100
    }
}

pub const BOOS_PER_ROOM: usize = 2000;
/// The game sends 30 at most.
pub const MESSAGES_PER_SECOND: f32 = 100.0;
/// After a stall, TCP delivers a few seconds' worth at once.
pub const MESSAGE_BURST: f32 = 300.0;
/// For a player who does not read them: ten seconds' worth or more.
pub const MESSAGES_WAITING: usize = 300;

/// For a request's headers, a first message, or a write.
pub const IO_TIMEOUT: Duration = Duration::from_secs(10);
pub const PING_EVERY: Duration = Duration::from_secs(5);
/// With no message and no answer to a ping.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(20);
/// A whole HTTP connection, which on a slow phone may be the download of the game.
pub const HTTP_CONNECTION: Duration = Duration::from_secs(300);
pub const IDLE_LOBBY: Duration = Duration::from_secs(600);
pub const REQUEST_HEAD_BYTES: usize = 16 << 10;

pub const SCORE_CONNECTIONS: usize = 64;
pub const UPLOAD: Duration = Duration::from_secs(60);
pub const REPLAYS_WAITING: usize = 16;
pub const REPLAY_TICKS: u32 = 2 * 3600 * TICKS_PER_SECOND;
pub const VERIFYING: Duration = Duration::from_secs(60);
/// A board shows this many entries, and keeps their replays.
pub const PLACES: u32 = 100;
/// A daily board takes entries for this many days after its own.
pub const DAILY_OPEN_DAYS: u64 = 7;
/// And keeps their replays for this many.
pub const DAILY_REPLAY_DAYS: u64 = 30;
/// Each holds a thread and two files.
pub const DATABASE_READERS: usize = 4;
/// How long a write waits for another program's.
pub const DATABASE_LOCK: Duration = Duration::from_secs(30);

pub const SITE_BYTES: u64 = 64 << 20;
pub const SITE_FILES: usize = 1000;
