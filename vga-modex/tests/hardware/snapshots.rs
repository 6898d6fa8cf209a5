//! A restored machine goes on exactly as the original did.

use fastrand::Rng;
use vga_modex::pc::{Host, Key};

use super::robustness::random_step;
use super::*;

#[test]
fn a_snapshot_holds_everything_that_a_program_can_observe() {
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut pc = unchained();
        for _ in 0..200 {
            random_step(&mut pc, &mut random);
        }
        let snapshot = pc.snapshot();
        let mut other = Machine::headless();
        other.restore(&snapshot);

        let futures = [&mut pc, &mut other].map(|pc| {
            let mut random = random.clone();
            let reads: Vec<u8> = (0..600).map(|_| random_step(pc, &mut random)).collect();
            (
                reads,
                pc.now(),
                pc.vga().frame().clone(),
                crc32fast::hash(pc.vga().memory()),
            )
        });
        assert_eq!(futures[0], futures[1], "seed {seed}");
    }
}

#[test]
fn a_snapshot_taken_mid_frame_keeps_the_lines_already_drawn() {
    let mut pc = unchained();
    plot(&mut pc, 0, 0, 1);
    wait_until_after_line(&mut pc, 10);
    plot(&mut pc, 0, 0, 2);
    let snapshot = pc.snapshot();
    wait_ms(&mut pc, 100);
    pc.restore(&snapshot);
    pc.wait_retrace().unwrap();
    assert_eq!(pc.vga().frame().pixel(0, 0), 1);
}

#[test]
fn a_key_that_the_user_has_let_go_of_does_not_stick_after_a_restore() {
    struct Idle;
    impl Host for Idle {
        fn refresh(&mut self, _: &mut Machine) -> Result<(), Box<dyn std::error::Error>> {
            Ok(())
        }
    }
    let mut pc = Machine::new(Idle);
    pc.key_down(Key::S);
    pc.wait_key().unwrap();
    let snapshot = pc.snapshot();
    pc.key_up(Key::S);
    wait_ms(&mut pc, 100);
    pc.restore(&snapshot);
    wait_ms(&mut pc, 1000);
    assert_eq!(pc.poll_key().unwrap(), None);
}
