//! PCX pictures.
