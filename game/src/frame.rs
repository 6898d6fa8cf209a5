//! One frame of the 1994 game, in the eight steps of section 5 of `docs/behaviour.md`.
//! Live play (`screens/play.rs`) and demos (`replay.rs`) loop over it, for every data set.

use vga_modex::Closed;

use crate::view::{Display, Scene, View, Viewport};
use crate::world::{Content, Flow, Input, Outcome, Report, World};

/// Plays one frame and shows it.
pub fn play(
    world: &mut World,
    content: &Content,
    view: &mut View,
    display: &mut Display,
    input: Input,
) -> Result<Report, Closed> {
    // 1. Take the keys, and the ticks of the 145 Hz timer since the last frame.
    let mut step = world.begin_step(content, input);
    // 2. F1 and F2 show and hide the scoreboard, and W warps. The loop has obeyed Esc.
    if step.obey_function_keys() == Flow::Continue {
        // 3. The player's state runs once, and may scroll the camera.
        step.run_player();
        // 4. The hidden page catches up with the camera.
        display.catch_up(Viewport::of(step.world().camera()));
        // 5. Each object takes a turn, in list order.
        step.run_objects();
    }
    let report = step.finish();
    if changes_scene(&report.outcome) {
        return Ok(report);
    }
    // 6. The scoreboard is rebuilt if a hit or a score has changed it.
    view.refresh_scoreboard(display, world);
    // There is one scene to a frame, unless smooth motion adds some on the way to it.
    for scene in view.scenes(world) {
        draw_and_flip(view, display, &scene)?;
    }
    Ok(report)
}

/// The last two steps, which put a scene on the screen.
pub fn draw_and_flip(view: &View, display: &mut Display, scene: &Scene) -> Result<(), Closed> {
    // 7. Draw on the hidden page, back to front. Only the cells under old sprites are repainted,
    //    and those through which a backdrop is seen to move.
    let layers = view.layers(scene);
    display.catch_up(scene.viewport()); // Smooth motion, a strip or a shake may have moved it.
    display.repaint_dirty_cells(&layers);
    view.draw_sprites(display, scene);
    display.draw_foreground(&layers);
    let showing = view.draw_overlays(display, scene);
    // 8. The pages trade roles at the retrace, and the window pans to the camera.
    display.flip(showing)
}

/// Whether a frame has put Tommy in another level, or back at a checkpoint. It then draws nothing.
pub fn changes_scene(outcome: &Outcome) -> bool {
    use Outcome::{Cleared, Revived, Warped};
    matches!(outcome, Warped | Cleared(_) | Revived)
}
