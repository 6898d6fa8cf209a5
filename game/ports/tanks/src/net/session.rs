//! A match with rollback: predict the other player's controls, and replay from the past when wrong.
//!
//! The library is `fortress-rollback`, a fork of `ggrs`. It bounds what it decodes and reports a
//! broken protocol as an error, so the peer's messages can be handed to it unexamined.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use fortress_rollback::{
    ClockFn, Config, DesyncDetection, FortressError, FortressEvent, FortressRequest, P2PSession,
    PlayerHandle, ProtocolConfig, RequestVec, SessionBuilder, SessionState,
};
use web_time::Instant;

use super::{Link, NetError};
use crate::sim::{Controls, World};

/// A little delay on one's own controls makes most predictions unnecessary on a fast network.
const INPUT_DELAY_TICKS: usize = 2;
/// A quarter of a second: enough for 100 ms each way with some loss.
const MAX_PREDICTED_TICKS: usize = 16;
const CHECKSUM_PERIOD_TICKS: u32 = 30;
const TIMEOUT: Duration = Duration::from_secs(5);
/// Ticks skipped to let a slower partner catch up are spread out to one in this many.
const SKIP_PERIOD_TICKS: u32 = 8;

/// A world, and how many ticks it has run since the players met.
#[derive(Clone)]
pub struct Snapshot {
    /// The count of ticks.
    pub tick: u32,
    /// The world after them.
    pub world: World,
}

/// The types that the rollback library works with.
pub struct RollbackConfig;

impl Config for RollbackConfig {
    type Input = Controls;
    type State = Snapshot;
    type Address = SocketAddr;
}

/// Saves, loads and advances `state` as the library asks, calling `on_tick` after each tick.
///
/// # Errors
/// If it asks for a state that was never saved.
pub fn handle_requests(
    requests: RequestVec<RollbackConfig>,
    state: &mut Snapshot,
    mut on_tick: impl FnMut(u32, &World),
) -> Result<(), NetError> {
    for request in requests {
        match request {
            FortressRequest::SaveGameState { cell, frame } => {
                let checksum = state.world.checksum().into();
                cell.save(frame, Some(state.clone()), Some(checksum));
            }
            FortressRequest::LoadGameState { cell, .. } => {
                *state = cell.load().ok_or(NetError::Protocol)?;
            }
            FortressRequest::AdvanceFrame { inputs } => {
                state.tick += 1;
                state.world.tick([inputs[0].0, inputs[1].0]);
                on_tick(state.tick, &state.world);
            }
        }
    }
    Ok(())
}

/// What came of a timer tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickOutcome {
    /// The world moved on.
    Advanced,
    /// It waits for the other player.
    Stalled,
    /// The other player has said goodbye.
    PeerLeft,
}

/// One side of a network match.
pub struct Session {
    rollback: P2PSession<RollbackConfig>,
    /// The number of the player at this computer.
    pub player: usize,
    /// The present, as best predicted.
    pub state: Snapshot,
    /// The worlds that a rollback might yet change, by tick.
    unconfirmed: BTreeMap<u32, World>,
    has_peer_left: Rc<Cell<bool>>,
    clock: ClockFn,
    advanced_at: Instant,
    /// While this counts down, one tick in [`SKIP_PERIOD_TICKS`] is skipped.
    slowdown_ticks: u32,
    /// The last tick that was run with both players' real controls.
    confirmed_tick: u32,
}

impl Session {
    /// A match at its first tick.
    pub fn start(link: Link) -> Self {
        let (player, peer, clock) = (link.player, link.peer, link.socket.clock());
        let (has_peer_left, world) = (link.has_peer_left.clone(), World::new(link.rounds_to_win));
        let rollback = SessionBuilder::new()
            .with_max_prediction_window(MAX_PREDICTED_TICKS)
            .with_desync_detection_mode(DesyncDetection::On {
                interval: CHECKSUM_PERIOD_TICKS,
            })
            .with_disconnect_timeout(TIMEOUT)
            .with_protocol_config(ProtocolConfig {
                clock: Some(clock.clone()),
                ..ProtocolConfig::default()
            })
            .with_input_delay(INPUT_DELAY_TICKS)
            .and_then(|builder| builder.add_local_player(player))
            .and_then(|builder| builder.add_remote_player(1 - player, peer))
            .and_then(|builder| builder.start_p2p_session(link))
            .expect("the settings are constants, and the players are 0 and 1");
        Self {
            rollback,
            player,
            state: Snapshot { tick: 0, world },
            unconfirmed: BTreeMap::new(),
            has_peer_left,
            advanced_at: clock(),
            clock,
            slowdown_ticks: 0,
            confirmed_tick: 0,
        }
    }

    /// How long the match has been standing still.
    pub fn stalled_for(&self) -> Duration {
        (self.clock)() - self.advanced_at
    }

    /// One timer tick. `on_tick` sees every tick that is run, replays included.
    ///
    /// # Errors
    /// If the other player's game is silent, disagrees, or breaks the protocol.
    pub fn tick(
        &mut self,
        controls: Controls,
        mut on_tick: impl FnMut(u32, &World),
    ) -> Result<TickOutcome, NetError> {
        self.rollback.poll_remote_clients();
        self.handle_events()?;
        let (requests, before) = (self.advance(controls)?, self.state.tick);
        handle_requests(requests, &mut self.state, |tick, world| {
            self.unconfirmed.insert(tick, world.clone());
            on_tick(tick, world);
        })?;
        if self.has_peer_left.get() {
            Ok(TickOutcome::PeerLeft)
        } else if self.state.tick > before {
            self.advanced_at = (self.clock)();
            Ok(TickOutcome::Advanced)
        } else if self.stalled_for() > TIMEOUT {
            Err(NetError::TimedOut)
        } else {
            Ok(TickOutcome::Stalled)
        }
    }

    fn handle_events(&mut self) -> Result<(), NetError> {
        for event in self.rollback.events() {
            match event {
                FortressEvent::Disconnected { .. } => return Err(NetError::TimedOut),
                FortressEvent::IncompatibleSession { .. } => return Err(NetError::Protocol),
                FortressEvent::DesyncDetected { frame, .. } => {
                    return Err(NetError::Desync(frame.as_i32()));
                }
                FortressEvent::WaitRecommendation { skip_frames } => {
                    self.slowdown_ticks = skip_frames.saturating_mul(SKIP_PERIOD_TICKS);
                }
                FortressEvent::Synchronizing { .. } => self.advanced_at = (self.clock)(),
                _ => {}
            }
        }
        Ok(())
    }

    fn advance(&mut self, controls: Controls) -> Result<RequestVec<RollbackConfig>, NetError> {
        self.slowdown_ticks = self.slowdown_ticks.saturating_sub(1);
        if self.rollback.current_state() != SessionState::Running
            || self.slowdown_ticks % SKIP_PERIOD_TICKS == 1
        {
            return Ok(RequestVec::new());
        }
        let player = PlayerHandle::new(self.player);
        let added = self.rollback.add_local_input(player, controls);
        match added.and_then(|()| self.rollback.advance_frame()) {
            Ok(requests) => {
                let confirmed = self.rollback.confirmed_frame().as_i32();
                self.confirmed_tick = u32::try_from(confirmed).map_or(0, |frame| frame + 1);
                Ok(requests)
            }
            Err(FortressError::PredictionThreshold) => Ok(RequestVec::new()),
            Err(_) => Err(NetError::Protocol),
        }
    }

    /// The worlds that have become certain since the last call, each with its tick.
    pub fn take_confirmed(&mut self) -> BTreeMap<u32, World> {
        let uncertain = self.unconfirmed.split_off(&(self.confirmed_tick + 1));
        std::mem::replace(&mut self.unconfirmed, uncertain)
    }
}
