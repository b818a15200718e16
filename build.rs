//! `assets/` is embedded whole, so a file added there must rebuild the game.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
