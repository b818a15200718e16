//! Watches `assets/`, and gives `boo.exe` its icon and version.

const ICON: &str = "packaging/icons/boo.ico";

fn main() {
    // It is embedded whole, so a file added there must rebuild the game.
    println!("cargo::rerun-if-changed=assets");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed={ICON}");
        let compiled = winresource::WindowsResource::new()
            .set_icon(ICON)
            .set("ProductName", "Boo")
            .set("FileDescription", "Boo")
            .set("OriginalFilename", "boo.exe")
            .compile();
        // A type check from another system has no resource compiler, and needs none.
        if let Err(error) = compiled {
            println!("cargo::warning=boo.exe gets no icon or version: {error}");
        }
    }
}
