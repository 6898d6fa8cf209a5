//! A porter's program, which prints what it is given. `.ci/site` makes a crate of it, and then a page.

use vga_modex::host::{print_line, random_seed};
use vga_modex::pc::Key;

fn main() -> std::process::ExitCode {
    vga_modex::run("Probe", |mut pc| {
        pc.set_video_mode(0x13)?;
        pc.reset_mouse();
        pc.print("Probe");
        let (year, ticks) = (pc.date().year, pc.bios_ticks());
        print_line(format_args!("start {year} {ticks} {}", random_seed()));
        let (mut printed, mut text) = (String::new(), String::new());
        loop {
            pc.wait_retrace()?;
            text += &pc.take_typed_text();
            match pc.poll_key()?.and_then(|stroke| stroke.key()) {
                Some(Key::F1) => panic!("<b>a panic</b>"),
                Some(Key::F2) => return Err("an error".into()),
                Some(Key::F3) => return Ok(()),
                Some(Key::F4) => pc.start_tone(440),
                Some(Key::F5) => print_line(format_args!("time {}", pc.now().as_millis())),
                Some(Key::F8) => {
                    print_line("looping");
                    while !pc.is_key_held(Key::Space) {}
                }
                _ => {}
            }
            let held = Key::ALL.iter().filter(|&&key| pc.is_key_held(key));
            let held = Vec::from_iter(held.map(|key| key.name())).join(" ");
            let (mouse, buttons, stick) = (pc.mouse().position(), pc.mouse().buttons(), pc.joystick(0));
            let state = format!(
                "keys [{held}] text {text:?} z-is {} mouse {mouse:?} {buttons} stick {} {} {} focus {}",
                pc.key_name(Key::Z),
                stick.x,
                stick.y,
                stick.buttons.bits(),
                pc.has_focus(),
            );
            if state != printed {
                print_line(&state);
                printed = state;
            }
        }
    })
}
