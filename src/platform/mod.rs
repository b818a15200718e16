//! The window or the canvas, and the devices. All that differs between the desktop and the web is
//! in `desktop` and `web`, which give the rest of this module the same few functions.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod faults;
mod gamepad;
mod input;
mod presenter;
mod runner;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use desktop as host;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Terminal, run_in_window};
#[cfg(target_arch = "wasm32")]
use web as host;
#[cfg(target_arch = "wasm32")]
pub use web::run;

/// What to draw with, and how large. What is left open comes from wgpu's environment variables.
#[derive(Clone, Debug, Default)]
pub struct GraphicsChoice {
    pub backends: Option<wgpu::Backends>,
    /// Part of its name.
    pub adapter: Option<String>,
    /// In pixels.
    pub window_size: Option<glam::UVec2>,
}

impl GraphicsChoice {
    pub fn narrow(&self, mut descriptor: wgpu::InstanceDescriptor) -> wgpu::InstanceDescriptor {
        descriptor.backends = self.backends.unwrap_or(descriptor.backends);
        descriptor
    }
}
