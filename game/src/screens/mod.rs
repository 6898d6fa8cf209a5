//! Screens and menus.
