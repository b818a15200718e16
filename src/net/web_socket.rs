//! The browser's WebSocket, with the same face as the desktop's.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::Disconnect;

type Inbox = Rc<RefCell<VecDeque<Result<Vec<u8>, Disconnect>>>>;

pub struct Socket {
    /// `None` if the browser would not even try.
    socket: Option<WebSocket>,
    inbox: Inbox,
    unsent: Vec<Vec<u8>>,
    /// The browser can call it only while it lives.
    _on_message: Closure<dyn FnMut(MessageEvent)>,
}

impl Socket {
    pub fn open(url: String) -> Self {
        let inbox = Inbox::default();
        let arrivals = Rc::clone(&inbox);
        let on_message = Closure::new(move |event: MessageEvent| {
            let message = match event.data().as_string() {
                Some(words) => Err(Disconnect::refused(&words)),
                None => Ok(js_sys::Uint8Array::new(&event.data()).to_vec()),
            };
            arrivals.borrow_mut().push_back(message);
        });
        let socket = WebSocket::new(&url).ok();
        if let Some(socket) = &socket {
            socket.set_binary_type(BinaryType::Arraybuffer);
            socket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        }
        Self {
            socket,
            inbox,
            unsent: Vec::new(),
            _on_message: on_message,
        }
    }

    /// A failure shows in the next [`Socket::poll`].
    pub fn send(&mut self, bytes: Vec<u8>) {
        self.unsent.push(bytes);
        self.flush();
    }

    fn flush(&mut self) {
        if let Some(socket) = &self.socket
            && socket.ready_state() == WebSocket::OPEN
        {
            for bytes in self.unsent.drain(..) {
                let _ = socket.send_with_u8_array(&bytes);
            }
        }
    }

    /// The next message, if one has come.
    pub fn poll(&mut self) -> Result<Option<Vec<u8>>, Disconnect> {
        self.flush();
        let next = self.inbox.borrow_mut().pop_front();
        match (next, self.socket.as_ref().map(WebSocket::ready_state)) {
            (Some(message), _) => message.map(Some),
            (None, None) => Err(Disconnect::refused(
                "the browser will not open this address; a page on https:// needs a server on https://",
            )),
            // A browser does not tell a page why.
            (None, Some(WebSocket::CLOSED)) => {
                Err(Disconnect::Lost("no Boo server answers".to_owned()))
            }
            (None, _) => Ok(None),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onmessage(None);
            let _ = socket.close();
        }
    }
}
