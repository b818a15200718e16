//! `boo serve`: the web build, the rooms and the leaderboards, in one process.
//! `docs/hosting.md` is its manual.

mod connection;
mod limits;
mod listener;
mod log;
mod rooms;
mod routes;
mod scores;
mod site;

use std::{
    io,
    net::{SocketAddr, TcpListener},
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use tokio::{runtime::Runtime, sync::Notify};
use tracing::info;

pub use limits::Limits;

use self::{rooms::Rooms, scores::Leaderboards, site::Site};
use crate::modes::Setup;

/// Time for the last words to reach the players.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
const SHUTTING_DOWN: &str = "the server is shutting down; try again in a moment";

pub struct Options {
    pub bind: SocketAddr,
    pub web: Option<PathBuf>,
    pub database: PathBuf,
    /// What the rooms of each of these modes play, in place of a choice of presets.
    pub house_rules: Vec<Setup>,
    pub limits: Limits,
}

/// What every connection shares.
struct ServerState {
    limits: Limits,
    site: Site,
    rooms: Arc<Rooms>,
    leaderboards: Leaderboards,
    connections: AtomicUsize,
}

pub struct Server {
    listener: TcpListener,
    state: Arc<ServerState>,
    stop: Arc<Notify>,
}

impl Server {
    /// Whatever can be wrong with the options shows here.
    pub fn open(options: Options) -> Result<Self> {
        let Options { bind, limits, .. } = options;
        let site = options.web.as_deref().map(Site::load).transpose()?;
        let rooms = Rooms::new(limits, options.house_rules)?;
        let listener = TcpListener::bind(bind).map_err(|error| {
            anyhow!("cannot listen on {bind}: {error}; choose another with --bind")
        })?;
        let state = ServerState {
            limits,
            site: site.unwrap_or_default(),
            rooms: Arc::new(rooms),
            leaderboards: Leaderboards::open(&options.database)?,
            connections: AtomicUsize::new(0),
        };
        Ok(Self {
            listener,
            state: Arc::new(state),
            stop: Arc::default(),
        })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Calling this, from any thread, ends [`Server::run`].
    pub fn stopper(&self) -> impl Fn() + Send + use<> {
        let stop = Arc::clone(&self.stop);
        move || stop.notify_one()
    }

    pub fn run(self) -> Result<()> {
        let flush_log = log::start();
        let sockets = self.state.limits.sockets() as u64;
        let open_file_limit = rlimit::increase_nofile_limit(2 * sockets).ok();
        let (address, files) = (self.address()?, self.state.site.len());
        info!(event = "started", %address, files, open_file_limit);
        let runtime = Runtime::new().context("cannot start the server")?;
        let served = runtime.block_on(self.serve_until_stopped());
        served.context("cannot start the server")?;
        runtime.shutdown_timeout(GRACE_PERIOD);
        info!(event = "stopped");
        flush_log();
        Ok(())
    }

    async fn serve_until_stopped(self) -> io::Result<()> {
        let state = self.state;
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        tokio::select! {
            () = listener::accept(listener, &state) => {}
            () = state.leaderboards.keep_up() => {}
            () = self.stop.notified() => {}
        }
        state.rooms.close_all();
        state.leaderboards.close();
        let deadline = Instant::now() + GRACE_PERIOD;
        while state.connections.load(Ordering::Relaxed) > 0 && Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }
}

/// A panic in one room must not take the others with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
