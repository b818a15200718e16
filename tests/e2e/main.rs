//! The real binary and the public API, used as people and programs use them. These are one test
//! binary, because each would be linked with the whole game.
#![allow(clippy::unwrap_used)]

mod api;
mod balance;
mod benchmark;
mod blast;
mod command_line;
mod compare;
#[cfg(target_os = "linux")]
mod desktop;
mod flood;
mod home;
mod levels;
mod mansion;
mod maze;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(all(target_os = "linux", debug_assertions))]
mod monkey;
#[cfg(all(feature = "server", feature = "tls", unix))]
mod online;
#[cfg(target_os = "linux")]
mod outputs;
#[cfg(all(target_os = "linux", debug_assertions))]
mod platforms;
mod putt;
mod release_1;
mod rooftops;
#[cfg(all(feature = "server", feature = "tls", unix))]
mod server;
mod twists;
#[cfg(target_os = "linux")]
mod window;
