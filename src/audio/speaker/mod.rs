//! Connects a mixer to the default output device.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod stream;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Speaker, device_name};
#[cfg(target_arch = "wasm32")]
pub use web::Speaker;
