//! Calling a host and waiting to be let in.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::link::{GUEST, Link};
use super::packet::{Packet, Unreadable};
use super::socket::{any_address_like, resolve};
use super::{Bind, NetError, Socket};
use crate::sim::ROUNDS_TO_WIN;

const HELLO_PERIOD: Duration = Duration::from_millis(200);
/// Counted from the host's last answer, so its player may take any time to decide.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

/// The joining side, until the match begins.
pub struct Guest {
    socket: Rc<dyn Socket>,
    host: SocketAddr,
    cookie: u64,
    next_hello_at: Instant,
    answered_at: Instant,
    is_queued: bool,
}

impl Guest {
    /// Starts calling a name or a number, with or without a port.
    ///
    /// # Errors
    /// If there is no such address, or no socket can be opened.
    pub fn call(address: &str, bind: Bind) -> Result<Self, NetError> {
        let open = |host: SocketAddr| {
            let local = match host.ip() {
                loopback if loopback.is_loopback() => loopback,
                other => any_address_like(other),
            };
            let socket = bind((local, 0).into())?;
            Ok(Self {
                host,
                cookie: 0,
                next_hello_at: socket.now(),
                answered_at: socket.now(),
                is_queued: false,
                socket,
            })
        };
        resolve(address)
            .and_then(open)
            .map_err(|cause| NetError::Reach {
                address: address.into(),
                cause,
            })
    }

    /// The host's address.
    pub fn host(&self) -> SocketAddr {
        self.host
    }

    /// Whether the host has answered, and its player has yet to decide.
    pub fn is_queued(&self) -> bool {
        self.is_queued
    }

    /// Sends and receives without blocking. Gives the link once the host has agreed.
    ///
    /// # Errors
    /// If the host refuses, has another version, or is silent.
    pub fn poll(&mut self) -> Result<Option<Link>, NetError> {
        let now = self.socket.now();
        for (from, packet) in self.socket.receive() {
            match packet {
                _ if from != self.host => {}
                Ok(Packet::Challenge { cookie }) if cookie != self.cookie => {
                    (self.cookie, self.next_hello_at) = (cookie, now);
                }
                Ok(Packet::Wait) => (self.is_queued, self.answered_at) = (true, now),
                Ok(Packet::Welcome { rounds_to_win }) if ROUNDS_TO_WIN.contains(&rounds_to_win) => {
                    return Ok(Some(Link {
                        socket: Rc::clone(&self.socket),
                        peer: self.host,
                        player: GUEST,
                        rounds_to_win,
                        has_peer_left: Rc::default(),
                    }));
                }
                Ok(Packet::Goodbye) => return Err(NetError::TurnedAway),
                Err(Unreadable::OtherVersion) => return Err(NetError::OtherVersion),
                _ => {}
            }
        }
        if now - self.answered_at > ANSWER_TIMEOUT {
            return Err(NetError::NoAnswer(self.host));
        }
        if now >= self.next_hello_at {
            self.next_hello_at = now + HELLO_PERIOD;
            let cookie = self.cookie;
            self.socket.send(&Packet::Hello { cookie }, self.host);
        }
        Ok(None)
    }
}
