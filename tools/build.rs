//! A program built by `modex cc` runs inside a copy of `modex`, and calls the C library in it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // C's names, but not Rust's own, which start with _Z or _R.
        for pattern in ["[a-z]*", "_[a-z]*"] {
            println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol={pattern}");
        }
    }
}
