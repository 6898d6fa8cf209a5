//! `modex cc` and the C library, tested by building C programs and running them under scripts.
#![cfg(target_os = "linux")]

mod assembly;
mod cases;
mod command;
mod damage;
mod debugging;
mod devices;
mod dialect;
mod djgpp;
mod dos;
mod examples;
mod far_memory;
mod fastgraph;
mod files;
mod folder;
mod graphics;
mod input;
mod library;
mod generated;
mod language;
mod linking;
mod memory;
mod misuse;
mod projects;
mod sound;
mod speed;
mod video;
mod widths;
