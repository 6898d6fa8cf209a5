//! Tommy's Adventures.

fn main() {}
