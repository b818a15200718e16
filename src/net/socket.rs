//! A WebSocket on the desktop. A thread opens it; from then on it is polled, and never blocks.

use std::{
    io::{self, ErrorKind},
    net::{TcpStream, ToSocketAddrs},
    sync::mpsc::{self, Receiver, TryRecvError},
    time::Duration,
};

use tungstenite::{
    Error, HandshakeError, Message, client::IntoClientRequest, protocol::WebSocketConfig,
    stream::MaybeTlsStream,
};

use super::{Disconnect, MOST_BYTES_FROM_SERVER};

const IO_TIMEOUT: Duration = Duration::from_secs(5);

type WebSocket = tungstenite::WebSocket<MaybeTlsStream<TcpStream>>;

pub struct Socket {
    opening: Receiver<Result<WebSocket, Disconnect>>,
    socket: Option<WebSocket>,
    unsent: Vec<Vec<u8>>,
}

impl Socket {
    pub fn open(url: String) -> Self {
        let (opened, opening) = mpsc::channel();
        // If no thread can be had, the channel closes, and `poll` says so.
        let _ = std::thread::Builder::new().spawn(move || drop(opened.send(connect(&url))));
        Self {
            opening,
            socket: None,
            unsent: Vec::new(),
        }
    }

    /// A failure shows in the next [`Socket::poll`].
    pub fn send(&mut self, bytes: Vec<u8>) {
        match &mut self.socket {
            Some(socket) => _ = socket.send(Message::binary(bytes)),
            None => self.unsent.push(bytes),
        }
    }

    /// The next message, if one has come.
    pub fn poll(&mut self) -> Result<Option<Vec<u8>>, Disconnect> {
        let Some(socket) = &mut self.socket else {
            self.socket = match self.opening.try_recv() {
                Ok(opened) => Some(opened?),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => return Err(lost("it could not be opened")),
            };
            for bytes in std::mem::take(&mut self.unsent) {
                self.send(bytes);
            }
            return Ok(None);
        };
        loop {
            return match socket.read() {
                Ok(Message::Binary(bytes)) => Ok(Some(bytes.into())),
                Ok(Message::Text(words)) => Err(Disconnect::refused(&words)),
                Ok(Message::Close(_)) => Err(lost("the server closed the connection")),
                Ok(_) => continue,
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    let _ = socket.flush();
                    Ok(None)
                }
                Err(_) => Err(lost("the connection broke")),
            };
        }
    }
}

fn lost(why: impl ToString) -> Disconnect {
    Disconnect::Lost(why.to_string())
}

fn connect(url: &str) -> Result<WebSocket, Disconnect> {
    let request = url.into_client_request().map_err(lost)?;
    let is_secure = url.starts_with("wss:");
    let uri = request.uri();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let port = uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
    let stream = connect_tcp(host, port).map_err(lost)?;
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(Some(MOST_BYTES_FROM_SERVER))
        .max_frame_size(Some(MOST_BYTES_FROM_SERVER));

    #[cfg(feature = "tls")]
    let handshake = tungstenite::client_tls_with_config(request, stream, Some(config), None);
    #[cfg(not(feature = "tls"))]
    let handshake = {
        if is_secure {
            let why = "this build of Boo lacks the `tls` feature";
            return Err(Disconnect::refused(why));
        }
        let stream = MaybeTlsStream::Plain(stream);
        tungstenite::client::client_with_config(request, stream, Some(config))
    };
    let (mut socket, _) = handshake.map_err(|error| match error {
        HandshakeError::Interrupted(_) => lost("it does not answer"),
        HandshakeError::Failure(Error::Http(response)) => match response.status() {
            http::StatusCode::SERVICE_UNAVAILABLE => lost("it is full or down for now"),
            status => lost(format!("what answers there is no Boo server ({status})")),
        },
        HandshakeError::Failure(error) => lost(error),
    })?;
    // On the stream itself: Windows does not pass a clone's options on to it.
    let stream = match socket.get_mut() {
        MaybeTlsStream::Plain(stream) => stream,
        #[cfg(feature = "tls")]
        MaybeTlsStream::Rustls(secure) => &mut secure.sock,
        _ => return Err(lost("it uses an unknown kind of connection")),
    };
    stream.set_nonblocking(true).map_err(lost)?;
    Ok(socket)
}

fn connect_tcp(host: &str, port: u16) -> io::Result<TcpStream> {
    let mut connected = Err(ErrorKind::NotFound.into());
    for address in (host, port).to_socket_addrs()? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, IO_TIMEOUT));
    }
    let stream = connected?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(IO_TIMEOUT))?;
    stream.set_write_timeout(Some(IO_TIMEOUT))?;
    Ok(stream)
}
