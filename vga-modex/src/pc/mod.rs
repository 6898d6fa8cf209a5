//! The machine around the card.
