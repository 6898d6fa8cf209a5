//! A network in memory, with its own clock. Its addresses are only labels: no socket is opened.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fortress_rollback::ClockFn;
use tanks::net::{Guest, Host, Socket};

pub const HOST: &str = "192.0.2.1:7474";
pub const ROUNDS: u8 = 2;
const FRAME: Duration = Duration::from_micros(16_667);

type Inbox = Vec<(SocketAddr, Vec<u8>)>;

pub struct Network {
    pub inboxes: RefCell<HashMap<SocketAddr, Inbox>>,
    now: Arc<Mutex<Instant>>,
    last_port: Cell<u16>,
}

struct MemorySocket {
    network: Rc<Network>,
    address: SocketAddr,
}

impl Network {
    pub fn new() -> Rc<Self> {
        Rc::new(Self {
            inboxes: RefCell::default(),
            now: Arc::new(Mutex::new(Instant::now())),
            last_port: Cell::new(5000),
        })
    }

    /// How the computer at `ip` opens a socket.
    pub fn computer(
        self: &Rc<Self>,
        ip: &str,
    ) -> impl Fn(SocketAddr) -> io::Result<Rc<dyn Socket>> + use<> {
        let (network, ip) = (Rc::clone(self), ip.parse().unwrap());
        move |local| {
            let port = match local.port() {
                0 => network.last_port.replace(network.last_port.get() + 1),
                port => port,
            };
            Ok(Rc::new(MemorySocket {
                network: Rc::clone(&network),
                address: SocketAddr::new(ip, port),
            }))
        }
    }

    pub fn host(self: &Rc<Self>) -> Host {
        Host::listen(HOST, ROUNDS, &self.computer("192.0.2.1")).unwrap()
    }

    pub fn guest(self: &Rc<Self>, ip: &str) -> Guest {
        Guest::call(HOST, &self.computer(ip)).unwrap()
    }

    pub fn pass_frame(&self) {
        *self.now.lock().unwrap() += FRAME;
    }

    /// Lets `meddle` change what is on its way to the host.
    pub fn with_host_inbox(&self, meddle: impl FnOnce(&mut Inbox)) {
        let mut inboxes = self.inboxes.borrow_mut();
        meddle(inboxes.entry(HOST.parse().unwrap()).or_default());
    }
}

impl Socket for MemorySocket {
    fn own_address(&self) -> Option<IpAddr> {
        Some(self.address.ip())
    }

    fn send_datagram(&self, datagram: &[u8], to: SocketAddr) {
        let mut inboxes = self.network.inboxes.borrow_mut();
        (inboxes.entry(to).or_default()).push((self.address, datagram.into()));
    }

    fn receive_datagrams(&self) -> Inbox {
        let mut inboxes = self.network.inboxes.borrow_mut();
        inboxes.remove(&self.address).unwrap_or_default()
    }

    fn port(&self) -> u16 {
        self.address.port()
    }

    fn is_this_computer(&self, address: IpAddr) -> bool {
        address == self.address.ip()
    }

    fn clock(&self) -> ClockFn {
        let now = Arc::clone(&self.network.now);
        Arc::new(move || *now.lock().unwrap())
    }
}

/// A guest as the program runs one: it calls, and then plays.
pub enum Visitor {
    Calling(Guest),
    Playing(Box<tanks::net::Session>),
    Failed(String),
}

impl Visitor {
    pub fn at(network: &Rc<Network>, ip: &str) -> Self {
        Self::Calling(network.guest(ip))
    }

    pub fn run_frame(&mut self) {
        match self {
            Self::Calling(guest) => match guest.poll() {
                Ok(None) => {}
                Ok(Some(link)) => *self = Self::Playing(tanks::net::Session::start(link).into()),
                Err(error) => *self = Self::Failed(error.to_string()),
            },
            Self::Playing(session) => drop(session.tick(Default::default(), |_, _| {})),
            Self::Failed(_) => {}
        }
    }

    pub fn status(&self) -> &str {
        match self {
            Self::Calling(guest) if guest.is_queued() => "queued",
            Self::Calling(_) => "calling",
            Self::Playing(_) => "playing",
            Self::Failed(error) => error,
        }
    }
}
