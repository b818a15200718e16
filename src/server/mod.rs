//! `boo serve`: the web build, the rooms and the leaderboards, in one process.
//! `docs/hosting.md` is its manual.

mod limits;
mod line;
mod listener;
mod log;
mod rooms;
mod routes;
mod scores;
mod site;

use std::{
    net::{SocketAddr, TcpListener},
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use anyhow::{Result, anyhow};
use serde_json::json;
use tokio::sync::Notify;

pub use limits::Limits;

use self::{log::log, rooms::Rooms, scores::Leaderboards, site::Site};
use crate::modes::Setup;

/// Time for the last words to reach the players.
const FAREWELL: Duration = Duration::from_secs(2);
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
struct Hub {
    limits: Limits,
    site: Site,
    rooms: Arc<Rooms>,
    leaderboards: Leaderboards,
    connections: AtomicUsize,
}

pub struct Server {
    listener: TcpListener,
    hub: Arc<Hub>,
    stop: Arc<Notify>,
}

impl Server {
    /// Whatever can be wrong with the options shows here.
    pub fn open(options: Options) -> Result<Self> {
        let Options { bind, limits, .. } = options;
        let site = options.web.as_deref().map(Site::load).transpose()?;
        let rooms = Rooms::new(limits, options.house_rules)?;
        let listener = TcpListener::bind(bind).map_err(|error| {
            anyhow!("cannot listen on {bind}: {error:#}; choose another with --bind")
        })?;
        let hub = Hub {
            limits,
            site: site.unwrap_or_default(),
            rooms: Arc::new(rooms),
            leaderboards: Leaderboards::open(&options.database)?,
            connections: AtomicUsize::new(0),
        };
        Ok(Self {
            listener,
            hub: Arc::new(hub),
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
        let fail = |error: std::io::Error| anyhow!("cannot start the server: {error}");
        let open_files = rlimit::increase_nofile_limit(2 * self.hub.limits.sockets() as u64).ok();
        log(
            "started",
            json!({ "address": self.address()?, "files": self.hub.site.len(), "open_file_limit": open_files }),
        );
        self.listener.set_nonblocking(true).map_err(fail)?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .enable_all()
            .build()
            .map_err(fail)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).map_err(fail)?;
            tokio::select! {
                () = listener::accept(listener, &self.hub) => {}
                () = self.stop.notified() => {}
            }
            self.hub.rooms.close_all();
            self.hub.leaderboards.close();
            let deadline = tokio::time::Instant::now() + FAREWELL;
            while self.hub.connections.load(Ordering::Relaxed) > 0
                && tokio::time::Instant::now() < deadline
            {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            anyhow::Ok(())
        })?;
        runtime.shutdown_timeout(FAREWELL);
        log("stopped", json!({}));
        log::flush();
        Ok(())
    }
}

/// A panic in one room must not take the others with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
