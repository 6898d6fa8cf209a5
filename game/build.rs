//! Gives a game's Windows program its icon, name and version. Nibbles and Tanks use this too.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=icon.ico");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let description = env::var("CARGO_PKG_DESCRIPTION").unwrap_or_default();
    let name = description.split(':').next().unwrap_or_default();
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("icon.ico");
    resource
        .set("FileDescription", name)
        .set("ProductName", name);
    if let Err(error) = resource.compile() {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
