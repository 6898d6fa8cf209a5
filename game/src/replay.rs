//! Playing a demo with no window, as fast as the machine goes.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use vga_modex::host::{WavWriter, save_png};
use vga_modex::pc::Speed;
use vga_modex::{Closed, Machine};

use crate::data::demo::Cue;
use crate::frame::changes_scene;
use crate::game::Game;
use crate::input::{Bindings, KeyboardLayout};
use crate::jukebox::Jukebox;
use crate::save::Playthrough;
use crate::view::{Display, Look};
use crate::world::Content;
use crate::world::Input;

const WAV_RATE: u32 = 44_100;

/// The timer ticks 2.078 times in one refresh of the screen.
const TICKS_PER_THOUSAND_RETRACES: u64 = 2078;

/// A demo that holds a long pause is not held up by it for more than half a second.
const LONGEST_FRAME_RETRACES: u64 = 35;

/// How many retraces a frame of a demo took when it was played.
pub(crate) fn retraces_of(input: Input) -> u32 {
    let thousandths = u64::from(input.ticks) * 1000 + TICKS_PER_THOUSAND_RETRACES / 2;
    (thousandths / TICKS_PER_THOUSAND_RETRACES).clamp(1, LONGEST_FRAME_RETRACES) as u32
}

/// What to make of a replay.
#[derive(Default)]
pub struct Outputs<'a> {
    /// Gets a line for each frame.
    pub trace: Option<&'a mut dyn Write>,
    /// A PNG file for the last picture.
    pub screenshot: Option<&'a Path>,
    /// A WAV file for the sound.
    pub wav: Option<&'a Path>,
}

/// Plays `cues` from `start`, and returns where they lead.
pub fn replay(
    content: &Content,
    start: Playthrough,
    cues: impl Iterator<Item: Into<Cue>>,
    mut outputs: Outputs,
) -> Result<Playthrough, Box<dyn Error>> {
    let mut pc = Machine::headless();
    pc.set_speed(vga_modex::host::chosen_speed(Speed::Unlimited)?);
    let mut display = Display::new(pc);
    let look = Look {
        key_names: Bindings::default().key_names(&KeyboardLayout::default(), false),
        ..Look::default()
    };
    let mut game = Game::new(content, start, look);
    let capture = (outputs.wav).map(|path| SoundCapture::new(path, content, display.machine()));
    let mut capture = capture.transpose()?;
    game.cut(&mut display)?;
    for cue in cues {
        let input = match cue.into() {
            Cue::Frame(input) => input,
            Cue::Enter(level) => {
                game.enter_level(level);
                game.cut(&mut display)?;
                continue;
            }
        };
        let report = game.frame(&mut display, input)?;
        if changes_scene(&report.outcome) {
            game.cut(&mut display)?;
        }
        if let Some(trace) = &mut outputs.trace {
            writeln!(trace, "{}", game.trace_line(&mut display))?;
        }
        if let Some(SoundCapture { jukebox, wav }) = &mut capture {
            let pc = display.machine();
            jukebox.effects(pc, &report);
            jukebox.level_music(pc, game.world());
            wait_retraces(pc, retraces_of(input) - 1)?;
            wav.write(&pc.sound_mut().take_samples())?;
        }
    }
    if let Some(path) = outputs.screenshot {
        save_png(display.picture()?, path)?;
    }
    capture.map(|capture| capture.wav.finish()).transpose()?;
    Ok(game.playthrough().clone())
}

pub(crate) fn wait_retraces(pc: &mut Machine, count: u32) -> Result<(), Closed> {
    (0..count).try_for_each(|_| pc.wait_retrace())
}

/// The sound of a replay on its way to a file.
struct SoundCapture<'a> {
    jukebox: Jukebox<'a>,
    wav: WavWriter,
}

impl<'a> SoundCapture<'a> {
    fn new(path: &Path, content: &'a Content, pc: &mut Machine) -> Result<Self, Box<dyn Error>> {
        pc.sound_mut().set_output_rate(Some(WAV_RATE));
        Ok(Self {
            jukebox: Jukebox::new(content),
            wav: WavWriter::create(path, WAV_RATE)?,
        })
    }
}
