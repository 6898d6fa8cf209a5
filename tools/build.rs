//! A program built by `modex cc` runs inside a copy of `modex`, and calls the C library in it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_c_library)");
    let target = ["OS", "ENV", "POINTER_WIDTH"]
        .map(|part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default());
    if target == ["linux", "gnu", "64"] {
        println!("cargo::rustc-cfg=has_c_library");
        // C's names, but not Rust's own, which start with _Z or _R.
        for pattern in ["[a-z]*", "_[a-z]*"] {
            println!("cargo::rustc-link-arg-bins=-Wl,--export-dynamic-symbol={pattern}");
        }
    }
}
