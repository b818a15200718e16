//! Accepting connections. `axum::serve` would neither count them nor time out a silent one.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use hyper::{server::conn::http1, service::Service};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, time};
use tracing::error;

use super::{ServerState, limits, routes};

const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 20\r\n\r\nThe server is full.\n";

/// Counts as a connection for as long as it lives. A WebSocket takes it over from its request.
pub struct ConnectionSlot {
    state: Arc<ServerState>,
    /// How many were open before it.
    pub index: usize,
}

impl Drop for ConnectionSlot {
    fn drop(&mut self) {
        self.state.connections.fetch_sub(1, Ordering::Relaxed);
    }
}

pub async fn accept(listener: TcpListener, state: &Arc<ServerState>) {
    let router = TowerToHyperService::new(routes::router(Arc::clone(state)));
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                error!(event = "accept_failed", %error);
                time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let slot = Arc::new(ConnectionSlot {
            index: state.connections.fetch_add(1, Ordering::Relaxed),
            state: Arc::clone(state),
        });
        if slot.index >= state.limits.sockets() {
            let _ = stream
                .into_std()
                .map(|mut stream| std::io::Write::write(&mut stream, FULL));
            continue;
        }
        let _ = stream.set_nodelay(true);
        let router = router.clone();
        let service = hyper::service::service_fn(
            move |mut request: hyper::Request<hyper::body::Incoming>| {
                request.extensions_mut().insert(Arc::clone(&slot));
                router.call(request)
            },
        );
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(limits::IO_TIMEOUT)
            .max_buf_size(limits::REQUEST_HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(time::timeout(limits::HTTP_CONNECTION, connection));
    }
}
