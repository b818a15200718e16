//! How messages travel. Each is one binary WebSocket frame of `postcard`, and only one release of the
//! game reads them: a state's hash and its snapshot mean nothing to another.

use anyhow::{Result, bail};
use serde::{Serialize, de::DeserializeOwned};

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
pub const MOST_BYTES_FROM_SERVER: usize = 4 << 20;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

pub fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> Result<Message> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => bail!(
            "a message is not one that Boo {RELEASE} knows; both ends must run the same release"
        ),
    }
}
