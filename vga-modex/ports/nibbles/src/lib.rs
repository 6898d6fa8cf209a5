//! Nibbles: a snake game in a 16-colour planar mode, on vga-modex.
