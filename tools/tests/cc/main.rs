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
mod generated;
mod graphics;
mod input;
mod language;
mod library;
mod linking;
mod memory;
mod misuse;
mod projects;
mod sound;
mod speed;
mod video;
mod widths;
