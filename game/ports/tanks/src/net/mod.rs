//! Playing over UDP: a [`Host`] and a [`Guest`] find each other, and then each runs a [`Session`].

mod guest;
mod host;
mod link;
mod packet;
mod session;
mod socket;

use std::io;
use std::net::SocketAddr;

pub use guest::Guest;
pub use host::Host;
pub use link::Link;
pub use session::{RollbackConfig, Session, Snapshot, TickOutcome, handle_requests};
pub use socket::{Bind, DEFAULT_PORT, Socket, bind_udp};

/// False in a browser, which has no UDP. Nothing else in this module may be used there.
pub const IS_AVAILABLE: bool = !cfg!(target_arch = "wasm32");

/// Why a network match could not begin or go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum NetError {
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: String, cause: io::Error },
    #[error("cannot reach {address}: {cause}")]
    Reach { address: String, cause: io::Error },
    #[error("no answer from {0}; is Tanks hosting there, with the UDP port open?")]
    NoAnswer(SocketAddr),
    #[error("the host turned you away")]
    TurnedAway,
    #[error("the host has a different version of Tanks; both players need the same one")]
    OtherVersion,
    #[error("the other player has stopped answering")]
    TimedOut,
    #[error("the two games stopped agreeing at tick {0}")]
    Desync(i32),
    #[error("the other player's game sent something that makes no sense")]
    Protocol,
}
