//! Someone in a room, and the way to reach them.

use tokio::{sync::mpsc, time::Instant};

use crate::net::{self, Disconnect, FromRoom};

/// Takes a player's messages, and at last the reason for disconnecting them.
pub type Outbox = mpsc::Sender<Result<Vec<u8>, Disconnect>>;

pub struct Player {
    pub name: String,
    /// Whoever has it has the seat.
    pub token: u64,
    pub is_ready: bool,
    pub link: Link,
    pub resynced_at: Option<Instant>,
}

pub enum Link {
    Up { connection_id: u64, outbox: Outbox },
    DownSince(Instant),
}

impl Player {
    /// One who does not read is dropped, and can come back to a snapshot.
    pub fn send(&mut self, message: &FromRoom, now: Instant) {
        if let Link::Up { outbox, .. } = &self.link
            && outbox.try_send(Ok(net::encode(message))).is_err()
        {
            self.link = Link::DownSince(now);
        }
    }

    pub fn kick(&self, why: &str) {
        if let Link::Up { outbox, .. } = &self.link {
            let _ = outbox.try_send(Err(Disconnect::Refused(why.to_owned())));
        }
    }

    pub fn connection_id(&self) -> Option<u64> {
        match self.link {
            Link::Up { connection_id, .. } => Some(connection_id),
            Link::DownSince(_) => None,
        }
    }

    pub fn is_connected(&self) -> bool {
        self.connection_id().is_some()
    }
}
