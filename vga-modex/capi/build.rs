//! The headers are embedded, and Cargo does not see a macro read them.

fn main() {
    println!("cargo::rerun-if-changed=include");
}
