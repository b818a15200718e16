//! All the rooms: finding one for a player, and keeping each one's time.

mod game;
mod player;
mod room;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use anyhow::{Result, anyhow, ensure};
use tokio::{
    sync::mpsc,
    time::{self, Duration, Instant},
};
use tracing::info;

use self::{player::Outbox, room::Room};
use super::{
    SHUTTING_DOWN,
    connection::Connection,
    limits::{BOOS_PER_ROOM, IO_TIMEOUT, Limits, MESSAGES_WAITING, PING_EVERY},
    locked,
};
use crate::{
    modes::{self, ModeInfo, Setup, Shared},
    net::{Disconnect, Join, RoomCode, ToRoom},
    sim::TICKS_PER_SECOND,
};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
const LOBBY_INTERVAL: Duration = Duration::from_millis(50);
/// A room that falls further behind than this lets the time go.
const MOST_BACKLOG: Duration = Duration::from_millis(500);
/// With more rooms than this, each sends 20 times a second rather than 30.
const FEW_ROOMS: usize = 32;

type Handle = Arc<Mutex<Room>>;

pub struct Rooms {
    limits: Limits,
    house_rules: Vec<Setup>,
    /// Locked before any room in it.
    open: Mutex<BTreeMap<RoomCode, (&'static ModeInfo, Handle)>>,
    is_busy: AtomicBool,
    is_closing: AtomicBool,
    ticks: AtomicU64,
    /// Those that ended after the next one was due.
    late_ticks: AtomicU64,
}

impl Rooms {
    pub fn new(limits: Limits, house_rules: Vec<Setup>) -> Result<Self> {
        for setup in &house_rules {
            let boos = setup.start()?.shared().map_or(0, Shared::most_boos);
            ensure!(
                boos <= BOOS_PER_ROOM,
                "the rules for {} allow {boos} boos, and a room's limit is {BOOS_PER_ROOM}",
                setup.mode.name
            );
        }
        Ok(Self {
            limits,
            house_rules,
            open: Mutex::default(),
            is_busy: false.into(),
            is_closing: false.into(),
            ticks: 0.into(),
            late_ticks: 0.into(),
        })
    }

    pub fn count(&self) -> usize {
        locked(&self.open).len()
    }

    /// All ticks so far, and the late ones.
    pub fn tick_counts(&self) -> (u64, u64) {
        (self.ticks.load(Relaxed), self.late_ticks.load(Relaxed))
    }

    pub fn close_all(&self) {
        self.is_closing.store(true, Relaxed);
        for (_, room) in locked(&self.open).values() {
            locked(room).close(SHUTTING_DOWN);
        }
    }

    /// One player's connection, from joining to the end.
    pub async fn serve(
        self: &Arc<Self>,
        connection: &mut Connection,
        code: RoomCode,
    ) -> Result<(), Disconnect> {
        let ToRoom::Join(join) = connection.receive_within(IO_TIMEOUT).await? else {
            return Err(anyhow!("the first message must be to join").into());
        };
        let (outbox, mut messages) = mpsc::channel(MESSAGES_WAITING);
        let (room, connection_id) = self.join(code, &join, outbox)?;
        let mut heartbeat = time::interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        let ended = loop {
            let step = tokio::select! {
                received = connection.receive() => received.map(|message| {
                    locked(&room).handle(connection_id, message, Instant::now())
                }),
                message = messages.recv() => match message {
                    Some(Ok(bytes)) => connection.send(bytes).await,
                    Some(Err(why)) => Err(why),
                    None => break Ok(()),
                },
                _ = heartbeat.tick() => connection.heartbeat().await,
            };
            if step.is_err() {
                break step;
            }
        };
        locked(&room).disconnect(connection_id, Instant::now());
        ended
    }

    /// Gives the room, and this connection's id in it.
    fn join(
        self: &Arc<Self>,
        code: RoomCode,
        join: &Join,
        outbox: Outbox,
    ) -> Result<(Handle, u64)> {
        let (mode, now) = (modes::find_for_room(&join.mode)?, Instant::now());
        let mut open = locked(&self.open);
        ensure!(!self.is_closing.load(Relaxed), SHUTTING_DOWN);
        let fullest = open
            .values()
            .filter(|(other, _)| join.is_public && other.name == mode.name)
            .filter_map(|(_, room)| Some((locked(room).players_in_public_lobby()?, room)))
            .max_by_key(|&(players, _)| players)
            .map(|(_, room)| room);
        let named = open.get(&code).map(|(_, room)| room);
        let left = named.filter(|_| join.token.is_some());
        if let Some(handle) = left.or(fullest).or(named) {
            let mut room = locked(handle);
            if !room.is_empty() {
                return Ok((Arc::clone(handle), room.join(join, outbox, now)?));
            }
        }
        open.remove(&code);

        let has_swarm = |mode: &ModeInfo| mode.max_boos > 0;
        let alike = open
            .values()
            .filter(|(other, _)| has_swarm(other) == has_swarm(mode));
        let most = match has_swarm(mode) {
            true => self.limits.swarm_rooms,
            false => self.limits.rooms,
        };
        ensure!(
            alike.count() < most,
            "the server has no room for another game of {} (its limit is {most}); try again later",
            mode.name
        );
        let is_for_mode = |setup: &&Setup| setup.mode.name == mode.name;
        let house_rules = self.house_rules.iter().find(is_for_mode).cloned();
        let mut room = Room::new(code.clone(), mode, house_rules, join.is_public, now);
        info!(event = "room_opened", room = %code, mode = mode.name, public = join.is_public);
        let connection_id = room.join(join, outbox, now)?;
        let handle = Arc::new(Mutex::new(room));
        open.insert(code.clone(), (mode, Arc::clone(&handle)));
        self.is_busy.store(open.len() > FEW_ROOMS, Relaxed);
        tokio::spawn(Arc::clone(self).run_clock(code, Arc::clone(&handle)));
        Ok((handle, connection_id))
    }

    /// The server's clock is the only one: a room ticks whether or not anyone has spoken.
    async fn run_clock(self: Arc<Self>, code: RoomCode, handle: Handle) {
        let mut due = Instant::now();
        loop {
            time::sleep_until(due).await;
            let mut room = locked(&handle);
            let ticks_per_message = if self.is_busy.load(Relaxed) { 3 } else { 2 };
            let has_ticked = catch_unwind(AssertUnwindSafe(|| {
                room.update(Instant::now(), ticks_per_message)
            }));
            let has_ticked = has_ticked.unwrap_or_else(|_| {
                room.close("the room has crashed, which is a fault in Boo; please join again");
                false
            });
            if room.is_empty() {
                break;
            }
            let (now, next) = (Instant::now(), due + TICK);
            self.ticks.fetch_add(has_ticked.into(), Relaxed);
            self.late_ticks
                .fetch_add((has_ticked && now > next).into(), Relaxed);
            due = match has_ticked {
                true if now < next + MOST_BACKLOG => next,
                true => now,
                false => now + LOBBY_INTERVAL,
            };
        }
        let mut open = locked(&self.open);
        open.retain(|_, (_, room)| !Arc::ptr_eq(room, &handle));
        self.is_busy.store(open.len() > FEW_ROOMS, Relaxed);
        info!(event = "room_closed", room = %code);
    }
}
