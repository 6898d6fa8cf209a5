//! What joins the Rust to the executable, until the last step needs none of it.

use vga_modex::pc::port::KEYBOARD_DATA;
use vga_modex_dos::port::{Call, Port, Reg, Result};
use vga_modex_dos::record;

use crate::output;
use crate::rules::{self, Ball, Held, Wall};

pub fn first(port: &mut Port) -> Result {
    port.replace("fill", fill)?;
    Ok(())
}

fn fill(call: &mut Call, x: i16, y: i16, width: i16, height: i16, colour: u8) -> Result {
    output::fill(call, x, y, width, height, colour);
    Ok(())
}

pub fn second(port: &mut Port) -> Result {
    first(port)?;
    port.replace("draw_brick", draw_brick)?;
    port.replace("set_tone", |call: &mut Call| {
        let divisor = call.get(Reg::Ax);
        output::set_tone(call, divisor);
        Ok(())
    })?;
    Ok(())
}

fn draw_brick(call: &mut Call) -> Result {
    let number = call.get(Reg::Bx);
    let (x, y, hue) = rules::brick(number);
    if call.read::<Wall>("bricks")?[usize::from(number)] {
        call.call("draw_block", (x, y, 23_i16, 9_i16, hue))
    } else {
        call.call("draw_sky", (x, y, 23_i16, 9_i16))
    }
}

pub fn third(port: &mut Port) -> Result {
    second(port)?;
    port.replace("move_ball", move_ball)?;
    port.replace("move_paddle", move_paddle)?;
    port.replace("on_key", on_key)?;
    Ok(())
}

record!(Ball {
    x: i16,
    y: i16,
    dx: i16,
    dy: i16
});

fn move_ball(call: &mut Call) -> Result<i16> {
    let (paddle, held) = (call.read("paddle")?, call.read("held")?);
    let mut wall = call.read("bricks")?;
    let struck = call.update("ball", |ball: &mut Ball| ball.fly(&mut wall, paddle, &held))?;
    call.write("bricks", wall)?;
    Ok(struck.map_or(-1, |number| number as i16))
}

fn move_paddle(call: &mut Call) -> Result {
    let held = call.read("held")?;
    call.update("paddle", |paddle| rules::move_paddle(paddle, &held))
}

fn on_key(call: &mut Call) -> Result {
    let code = call.inb(KEYBOARD_DATA)?;
    call.update("held", |held: &mut Held| rules::note_key(held, code))?;
    call.end_of_interrupt();
    Ok(())
}
