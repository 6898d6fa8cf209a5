//! Tanks: a two-player network duel in Mode X, on vga-modex.
