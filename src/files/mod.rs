//! Every format that the game reads or writes, and where it keeps them. `docs/formats.md`
//! describes each one. An error is a sentence that names the file, the line and what to change.

mod bindings;
pub mod bundle;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
pub mod folder;
pub mod gif;
mod keys;
mod kind;
mod layered_toml;
pub mod level;
pub mod medals;
mod name;
mod progress;
mod replay;
#[cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, reason = "a page only writes them")
)]
pub mod report;
pub mod rules;
mod saved;
mod scores;
#[cfg(not(target_arch = "wasm32"))]
pub mod script;
mod settings;
pub mod skin;
mod store;
#[cfg(test)]
mod tests;
mod text;
mod track;
pub mod tuning;
pub mod twists;

pub use bindings::{Action, Bindings, KeySet};
pub use bundle::Bundle;
pub use folder::{Folder, Held};
pub use keys::Key;
pub use kind::Kind;
pub use name::clean_name;
pub use progress::{ModeProgress, Progress, Suspended};
pub use replay::Replay;
pub use saved::{Changes, Saved};
pub use scores::{Board, Score, Scores};
pub use settings::{QualitySetting, Settings};
#[cfg(test)]
pub use store::MemoryStore;
pub use store::{Store, StoreLock};
pub use text::Problem;
pub use track::{MAX_TICKS, Track};

/// The largest file of any kind, which only a replay may reach.
pub const MAX_FILE_BYTES: usize = 100 << 20;
