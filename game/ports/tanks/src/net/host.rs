//! Listening for guests, and the queue of those who wait for the host's player to decide.
//!
//! No caller can keep another out. Only one that has echoed a cookie and keeps calling has a place
//! in the queue, a computer that was turned away goes behind all others, and the match begins only
//! when an admitted guest takes it up.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::link::{HOST, Link};
use super::packet::{Packet, Unreadable};
use super::socket::resolve;
use super::{Bind, NetError, Socket};

/// A caller that has missed some ten hellos has gone.
const CALLER_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_CALLERS: usize = 64;
const MAX_CALLERS_PER_COMPUTER: usize = 4;
const MAX_REFUSALS_KEPT: usize = 256;

struct Caller {
    address: SocketAddr,
    heard_at: Instant,
    is_admitted: bool,
}

/// The listening side, until the match begins. Dropping it turns away all who still wait.
pub struct Host {
    socket: Rc<dyn Socket>,
    rounds_to_win: u8,
    /// Makes an address's cookie, so that nothing is stored for a caller until it is proved.
    cookie_key: RandomState,
    /// In the order in which the player is asked.
    callers: Vec<Caller>,
    /// The latest first.
    refused: VecDeque<SocketAddr>,
    has_met_other_version: bool,
}

impl Host {
    /// Listens at a port, or at an address with or without one.
    ///
    /// # Errors
    /// If there is no such address on this computer, or the port is taken.
    pub fn listen(address: &str, rounds_to_win: u8, bind: Bind) -> Result<Self, NetError> {
        let local = address
            .parse()
            .map(|port: u16| (Ipv4Addr::UNSPECIFIED, port).into())
            .or_else(|_| resolve(address));
        let socket = local.and_then(bind).map_err(|cause| NetError::Listen {
            address: address.into(),
            cause,
        })?;
        Ok(Self {
            socket,
            rounds_to_win,
            cookie_key: RandomState::new(),
            callers: Vec::new(),
            refused: VecDeque::new(),
            has_met_other_version: false,
        })
    }

    /// The UDP port.
    pub fn port(&self) -> u16 {
        self.socket.port()
    }

    /// What a guest on the same network types, if this computer is on one.
    pub fn address_for_guests(&self) -> Option<String> {
        let address = self.socket.own_address()?;
        Some(match self.port() {
            super::DEFAULT_PORT => address.to_string(),
            port => SocketAddr::new(address, port).to_string(),
        })
    }

    /// Whether a guest has been refused for its version.
    pub fn has_met_other_version(&self) -> bool {
        self.has_met_other_version
    }

    /// The guests who wait for a decision, in the order in which to ask about them.
    pub fn queue(&self) -> Vec<SocketAddr> {
        let undecided = self.callers.iter().filter(|caller| !caller.is_admitted);
        undecided.map(|caller| caller.address).collect()
    }

    /// Lets in a guest of the [`queue`](Self::queue).
    pub fn admit(&mut self, guest: SocketAddr) {
        if let Some(caller) = self.caller(guest) {
            caller.is_admitted = true;
        }
    }

    /// Turns a guest away.
    pub fn refuse(&mut self, guest: SocketAddr) {
        self.callers.retain(|caller| caller.address != guest);
        self.refused.push_front(guest);
        self.refused.truncate(MAX_REFUSALS_KEPT);
        self.sort_callers();
        self.socket.say_goodbye(guest);
    }

    /// Sends and receives without blocking. Gives the link once an admitted guest starts to play.
    pub fn poll(&mut self) -> Option<Link> {
        for (from, packet) in self.socket.receive() {
            match packet {
                Ok(Packet::Hello { cookie }) => {
                    let answer = self.answer_hello(from, cookie);
                    self.socket.send(&answer, from);
                }
                Ok(Packet::Rollback(_)) if self.caller(from).is_some_and(|it| it.is_admitted) => {
                    self.callers.retain(|caller| caller.address != from);
                    return Some(Link {
                        socket: Rc::clone(&self.socket),
                        peer: from,
                        player: HOST,
                        rounds_to_win: self.rounds_to_win,
                        has_peer_left: Rc::default(),
                    });
                }
                Err(Unreadable::OtherVersion) => {
                    // Any packet will do, since its header has our version.
                    self.socket.send(&Packet::Goodbye, from);
                    self.has_met_other_version = true;
                }
                _ => {}
            }
        }
        let now = self.socket.now();
        self.callers
            .retain(|caller| now - caller.heard_at < CALLER_TIMEOUT);
        None
    }

    fn answer_hello(&mut self, from: SocketAddr, echoed: u64) -> Packet {
        let (cookie, now) = (self.cookie_key.hash_one(from), self.socket.now());
        if echoed != cookie {
            return Packet::Challenge { cookie };
        }
        if self.refused.contains(&from) {
            return Packet::Goodbye;
        }
        match self.caller(from) {
            Some(caller) => caller.heard_at = now,
            None => self.enqueue(from, now),
        }
        if self.caller(from).is_some_and(|caller| caller.is_admitted) {
            let rounds_to_win = self.rounds_to_win;
            Packet::Welcome { rounds_to_win }
        } else {
            Packet::Wait
        }
    }

    /// A caller for whom there is no room gets a place with a later hello.
    fn enqueue(&mut self, address: SocketAddr, now: Instant) {
        let is_neighbour = |caller: &&Caller| caller.address.ip() == address.ip();
        if self.callers.iter().filter(is_neighbour).count() < MAX_CALLERS_PER_COMPUTER {
            self.callers.push(Caller {
                address,
                heard_at: now,
                is_admitted: self.socket.is_this_computer(address.ip()),
            });
            self.sort_callers();
            self.callers.truncate(MAX_CALLERS);
        }
    }

    /// The sort is stable, so equals stay in their order of arrival.
    fn sort_callers(&mut self) {
        self.callers.sort_by_cached_key(|caller| {
            let is_same_computer = |refused: &SocketAddr| refused.ip() == caller.address.ip();
            (
                !caller.is_admitted,
                self.refused.iter().any(is_same_computer),
            )
        });
    }

    fn caller(&mut self, address: SocketAddr) -> Option<&mut Caller> {
        self.callers
            .iter_mut()
            .find(|caller| caller.address == address)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        for caller in &self.callers {
            self.socket.say_goodbye(caller.address);
        }
    }
}
