//! The rules, through the public API: one fact a test, mostly on tiny maps.

mod ailments;
mod boss;
mod campaign_bosses;
mod demos;
mod devices;
mod enemies;
mod episode;
mod foes;
mod items;
mod journey;
mod levels;
mod mixtures;
mod movement;
mod moves;
mod original;
mod projectiles;
mod reach;
mod reading;
mod saves;
mod yard;
