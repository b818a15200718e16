//! The passes, a file each. Each has a shader of the same name in `shaders/`.

pub mod bloom;
pub mod bounce;
pub mod lamps;
pub mod lighting;
pub mod parade;
pub mod screen;
pub mod sea;
pub mod sprites;
pub mod torches;
