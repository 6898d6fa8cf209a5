//! Runs one of the book's Rust listings. In a web page it also serves the book's figures.

use std::process::ExitCode;

use vga_modex::host;

type Main = fn() -> ExitCode;

include!(concat!(env!("OUT_DIR"), "/listings.rs"));

fn main() -> ExitCode {
    let arguments = host::arguments();
    let wanted = arguments
        .get(1)
        .map_or("game".into(), |it| it.to_string_lossy());
    if let Some((_, main)) = LISTINGS.iter().find(|(name, _)| *name == wanted) {
        return main();
    }
    let names = Vec::from_iter(LISTINGS.iter().map(|(name, _)| *name)).join(", ");
    host::print_notice(format_args!(
        "no listing is named {wanted:?}; there are {names}"
    ));
    ExitCode::FAILURE
}

/// The other side of `tools/site/book/card.js`, which never calls `main`.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "the page finds these functions by name")]
mod exports {
    use std::cell::RefCell;

    use vga_book::requests::Server;

    thread_local! {
        static SERVER: RefCell<Server> = RefCell::default();
        /// A request, and then its reply.
        static TEXT: RefCell<Vec<u8>> = RefCell::default();
    }

    #[unsafe(no_mangle)]
    extern "C" fn book_text(length: usize) -> *mut u8 {
        TEXT.with_borrow_mut(|text| {
            text.resize(length, 0);
            text.as_mut_ptr()
        })
    }

    #[unsafe(no_mangle)]
    extern "C" fn book_serve() -> usize {
        TEXT.with_borrow_mut(|text| {
            let reply = SERVER.with_borrow_mut(|it| it.serve(&String::from_utf8_lossy(text)));
            *text = reply.into_bytes();
            text.len()
        })
    }
}
