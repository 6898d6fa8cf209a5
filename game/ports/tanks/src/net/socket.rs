//! The UDP socket, behind a trait so that tests can put a network in memory in its place.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::rc::Rc;
use std::sync::Arc;

use fortress_rollback::ClockFn;
use web_time::Instant;

use super::packet::{Packet, Unreadable};

/// Used when an address names no port.
pub const DEFAULT_PORT: u16 = 7474;
const MAX_DATAGRAM_BYTES: usize = 1500;
/// So that a flood cannot keep the game from its next frame.
const MAX_DATAGRAMS_AT_ONCE: usize = 256;
/// A goodbye gets no answer, so it is sent several times.
const GOODBYE_COPIES: usize = 5;

/// A datagram socket that never blocks.
pub trait Socket {
    /// The network may lose any datagram, so one that cannot be sent is just another lost.
    fn send_datagram(&self, datagram: &[u8], to: SocketAddr);
    /// What has arrived, and from whom.
    fn receive_datagrams(&self) -> Vec<(SocketAddr, Vec<u8>)>;
    /// The port that it is bound to.
    fn port(&self) -> u16;
    /// An address at which other computers can reach it.
    fn own_address(&self) -> Option<IpAddr> {
        None
    }
    /// Whether `address` is one of this computer's.
    fn is_this_computer(&self, address: IpAddr) -> bool;
    /// The clock for retries and timeouts.
    fn clock(&self) -> ClockFn;
}

/// Opens a socket at a local address.
pub type Bind<'a> = &'a dyn Fn(SocketAddr) -> io::Result<Rc<dyn Socket>>;

/// The [`Bind`] for the real network.
///
/// # Errors
/// If the port is taken, or the address is not this computer's.
pub fn bind_udp(local: SocketAddr) -> io::Result<Rc<dyn Socket>> {
    let socket = UdpSocket::bind(local)?;
    socket.set_nonblocking(true)?;
    Ok(Rc::new(socket))
}

impl Socket for UdpSocket {
    fn send_datagram(&self, datagram: &[u8], to: SocketAddr) {
        let _ = self.send_to(datagram, to);
    }

    fn receive_datagrams(&self) -> Vec<(SocketAddr, Vec<u8>)> {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        let attempts = std::iter::repeat_with(|| {
            self.recv_from(&mut buffer)
                .map(|(length, from)| (from, buffer[..length].to_vec()))
        });
        let is_empty = |error: &io::Error| error.kind() == io::ErrorKind::WouldBlock;
        attempts
            .take(MAX_DATAGRAMS_AT_ONCE)
            .take_while(|attempt| !attempt.as_ref().is_err_and(is_empty))
            .flatten()
            .collect()
    }

    fn port(&self) -> u16 {
        self.local_addr().map_or(0, |local| local.port())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn own_address(&self) -> Option<IpAddr> {
        let bound = self.local_addr().ok()?.ip();
        if !bound.is_unspecified() {
            return Some(bound);
        }
        let cards = if_addrs::get_if_addrs().ok()?.into_iter();
        let cards = cards.filter(|card| card.is_oper_up() && !card.is_loopback());
        cards.map(|card| card.ip()).find(IpAddr::is_ipv4)
    }

    /// Connecting a UDP socket sends nothing. It only makes the system choose a source address,
    /// which equals the destination exactly when that is one of its own.
    fn is_this_computer(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        let source = || {
            let probe = UdpSocket::bind((any_address_like(address), 0))?;
            probe.connect((address, DEFAULT_PORT))?;
            probe.local_addr()
        };
        address.is_loopback() || source().is_ok_and(|source| source.ip() == address)
    }

    fn clock(&self) -> ClockFn {
        Arc::new(Instant::now)
    }
}

impl dyn Socket {
    pub(super) fn now(&self) -> Instant {
        self.clock()()
    }

    pub(super) fn send(&self, packet: &Packet, to: SocketAddr) {
        self.send_datagram(&packet.to_bytes(), to);
    }

    pub(super) fn say_goodbye(&self, to: SocketAddr) {
        (0..GOODBYE_COPIES).for_each(|_| self.send(&Packet::Goodbye, to));
    }

    pub(super) fn receive(&self) -> Vec<(SocketAddr, Result<Packet, Unreadable>)> {
        let datagrams = self.receive_datagrams().into_iter();
        datagrams
            .map(|(from, datagram)| (from, Packet::read(&datagram)))
            .collect()
    }
}

/// The wildcard address of the same family.
pub(super) fn any_address_like(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

/// A name or a number, with or without a port.
pub(super) fn resolve(address: &str) -> io::Result<SocketAddr> {
    let found = address
        .to_socket_addrs()
        .or_else(|_| (address, DEFAULT_PORT).to_socket_addrs())?;
    // A host listens on IPv4 unless told otherwise.
    found
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| io::Error::other("it has no address"))
}
