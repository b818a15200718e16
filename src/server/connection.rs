//! The server's end of one WebSocket, with the limits that every one of them keeps.

use anyhow::anyhow;
use axum::extract::ws::{Message, WebSocket};
use serde::de::DeserializeOwned;
use tokio::time::{self, Duration, Instant};

use super::limits::{IDLE_TIMEOUT, IO_TIMEOUT, MESSAGE_BURST, MESSAGES_PER_SECOND};
use crate::net::{self, Disconnect};

/// Closing on unread data resets a connection, which can take the last words with it.
const LINGER: Duration = Duration::from_secs(1);

pub struct Connection {
    socket: WebSocket,
    most_bytes: usize,
    /// A token bucket: how many more messages may come at once.
    tokens: f32,
    received_at: Instant,
}

impl Connection {
    pub fn new(socket: WebSocket, most_bytes: usize) -> Self {
        Self {
            socket,
            most_bytes,
            tokens: MESSAGE_BURST,
            received_at: Instant::now(),
        }
    }

    /// Safe to cancel.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T, Disconnect> {
        loop {
            let message = self.socket.recv().await;
            let idle = std::mem::replace(&mut self.received_at, Instant::now()).elapsed();
            self.tokens =
                (self.tokens + idle.as_secs_f32() * MESSAGES_PER_SECOND).min(MESSAGE_BURST) - 1.0;
            return Err(match message {
                _ if self.tokens < 0.0 => Disconnect::Refused(format!(
                    "too many messages; the limit is {MESSAGES_PER_SECOND} a second"
                )),
                Some(Ok(Message::Binary(bytes))) => return Ok(net::decode(&bytes)?),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                Some(Ok(Message::Text(_))) => {
                    Disconnect::Refused("this route takes only the game's own messages".to_owned())
                }
                None | Some(Ok(Message::Close(_))) => Disconnect::Lost("closed".to_owned()),
                Some(Err(error)) => match error.into_inner().downcast_ref() {
                    Some(tungstenite::Error::Capacity(_)) => Disconnect::Refused(format!(
                        "a message is over the limit of {} bytes",
                        self.most_bytes
                    )),
                    _ => Disconnect::Lost("broken".to_owned()),
                },
            });
        }
    }

    pub async fn receive_within<T: DeserializeOwned>(
        &mut self,
        limit: Duration,
    ) -> Result<T, Disconnect> {
        let received = time::timeout(limit, self.receive()).await;
        received.map_err(|_| anyhow!("no message came within {} s", limit.as_secs()))?
    }

    pub async fn send(&mut self, bytes: Vec<u8>) -> Result<(), Disconnect> {
        self.send_frame(Message::binary(bytes)).await
    }

    /// Browsers answer a ping by themselves, even from a hidden tab.
    pub async fn heartbeat(&mut self) -> Result<(), Disconnect> {
        match self.received_at.elapsed() > IDLE_TIMEOUT {
            true => Err(Disconnect::Lost("silent".to_owned())),
            false => self.send_frame(Message::Ping(Default::default())).await,
        }
    }

    async fn send_frame(&mut self, message: Message) -> Result<(), Disconnect> {
        match time::timeout(IO_TIMEOUT, self.socket.send(message)).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) => Err(Disconnect::Lost("broken".to_owned())),
            Err(_) => Err(Disconnect::Lost("not reading".to_owned())),
        }
    }

    pub async fn close(mut self, refusal: Option<String>) {
        let handshake = async {
            if let Some(words) = &refusal {
                self.socket.send(Message::text(words)).await.ok()?;
            }
            self.socket.send(Message::Close(None)).await.ok()?;
            while refusal.is_some()
                && !matches!(self.socket.recv().await, Some(Ok(Message::Close(_))))
            {
                time::sleep(LINGER / 20).await;
            }
            Some(())
        };
        let _ = time::timeout(LINGER, handshake).await;
    }
}
