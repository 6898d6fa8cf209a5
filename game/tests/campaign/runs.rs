//! The bot's recorded runs.

use crate::{CAMPAIGN, STAGES, STEPS_A_SECOND, campaign, demo, has_boss, name, replay, step};
use std::collections::BTreeSet;
use tommy::data::Difficulty;
use tommy::save::Save;
use tommy::world::{Keys, Outcome, Tally};
use vga_modex::host::store::Stored;

/// The tally of each stage, in a run that must win without losing a life.
fn tallies(recording: &str, difficulty: Difficulty) -> Vec<Tally> {
    let (demo, mut tallies, mut last) = (demo(recording), Vec::new(), Outcome::Playing);
    assert_eq!(demo.difficulty, difficulty);
    replay(&demo, &campaign(), |_, report| {
        last = report.outcome;
        match last {
            Outcome::Cleared(tally) | Outcome::Won(tally) => tallies.push(tally),
            other => assert_eq!(other, Outcome::Playing),
        }
    });
    assert!(matches!(last, Outcome::Won(_)));
    assert!(tallies.iter().map(|tally| tally.level).eq(0..STAGES));
    tallies
}

#[test]
fn the_full_run_wins_nine_levels_and_three_bosses_in_twenty_minutes_or_more() {
    let tallies = tallies("full-run", Difficulty::Normal);
    assert!((0..STAGES).filter(|&it| has_boss(it)).eq([3, 7, 11]));
    let seconds: u32 = tallies.iter().map(|tally| tally.seconds).sum();
    assert!(seconds >= 20 * 60, "{seconds} s");
}

#[test]
fn it_is_won_on_easy_and_on_hard_which_has_more_enemies() {
    let easy = tallies("easy", Difficulty::Easy);
    for (easy, hard) in easy.iter().zip(tallies("hard", Difficulty::Hard)) {
        let has_more = hard.enemies.total > easy.enemies.total;
        assert!(has_more || has_boss(easy.level), "{}", name(easy.level));
    }
}

#[test]
fn every_secret_can_be_found() {
    for Tally { level, secrets, .. } in tallies("secrets", Difficulty::Normal) {
        assert_eq!(secrets.found, secrets.total, "{}", name(level));
        assert!(secrets.total >= 2 || has_boss(level), "{}", name(level));
    }
}

#[test]
fn the_title_shows_good_play_and_gives_no_secret_away() {
    let (mut frames, mut has_checkpoint) = (0, false);
    replay(
        CAMPAIGN.attract_demo().unwrap(),
        &campaign(),
        |game, report| {
            assert_eq!(report.outcome, Outcome::Playing);
            assert_eq!(game.world.episode().unwrap().secrets().found, 0);
            (frames, has_checkpoint) = (frames + 1, has_checkpoint || report.checkpoint);
        },
    );
    assert!(has_checkpoint && frames >= 30 * STEPS_A_SECOND);
}

/// `MODEX_FUZZ_ROUNDS=60000` tries every frame. Text is slow, so only some saves go through it.
#[test]
fn a_save_at_any_frame_of_the_full_run_is_the_same_game() {
    let (content, run, mut random) = (campaign(), demo("full-run"), fastrand::Rng::with_seed(5));
    let (frames, tries) = (run.inputs().count(), test_support::fuzz_rounds(4000));
    replay(&run, &content, |game, _| {
        if random.usize(..frames) >= tries as usize {
            return;
        }
        let mut save = Save::of(game, &content).unwrap();
        if random.u8(..20) == 0 {
            save = Save::from_toml(Save::VERSION, &toml::to_string(&save).unwrap()).unwrap();
        }
        let restored = save.restore(&content).unwrap();
        assert!(restored.playthrough == *game, "frame {}", game.frames);
    });
}

/// Random keys rarely get far, so each bout starts from a point of the run.
#[test]
fn random_play_from_anywhere_asks_only_for_sounds_that_exist_and_can_be_saved() {
    let (content, mut random, mut sounds) =
        (campaign(), fastrand::Rng::with_seed(15), BTreeSet::new());
    replay(&demo("secrets"), &content, |game, report| {
        sounds.extend(report.sounds);
        if !game.frames.is_multiple_of(100) {
            return;
        }
        let mut game = game.clone();
        for _ in 0..test_support::fuzz_rounds(40) {
            let keys = Keys::from_bits_truncate(random.u16(..));
            for _ in 0..random.u32(1..16) {
                sounds.extend(step(&mut game.world, &content, keys).sounds);
            }
        }
        if let Ok(save) = Save::of(&game, &content) {
            assert!(save.restore(&content).unwrap().playthrough == game);
        }
    });
    let effects = CAMPAIGN.extras.effects.as_ref().unwrap();
    assert!(sounds.len() > 40, "{sounds:?}");
    sounds.retain(|sound| effects.get(sound).is_none());
    assert_eq!(sounds, BTreeSet::new(), "these sounds do not exist");
}
