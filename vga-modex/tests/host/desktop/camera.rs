//! Screenshots and animations from a key.

use super::*;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn f12_with_shift_or_ctrl_saves_the_screen_and_replaces_nothing() {
    on_desktop(|user| {
        let folder = tempfile::tempdir().unwrap();
        std::env::set_current_dir(&folder).unwrap();
        std::fs::write("pattern-001.png", "mine").unwrap();
        let mut screen = vec![0; 320 * 200];
        user.settle();
        user.pc().vga().frame().write_rgb(&mut screen);

        user.act("key shift+F12 key ctrl+F12");
        user.settle();
        let title = output_of(&format!("xdotool getwindowname {}", user.window));
        assert_eq!(title, b"Pattern (recording until Ctrl+F12)\n");
        assert!(!user.pc().is_inspected());
        user.pc().delay(Duration::from_secs(1)).unwrap();
        let so_far = std::fs::read("pattern-001.gif").unwrap();
        assert!(so_far.ends_with(b"\0;") && vga_modex::picture::decode(&so_far).is_ok());
        // An animation that is still running is saved as the program ends.
        user.pc().close();

        assert_eq!(std::fs::read("pattern-001.png").unwrap(), b"mine");
        for name in ["pattern-002.png", "pattern-001.gif"] {
            let saved = vga_modex::picture::decode(&std::fs::read(name).unwrap()).unwrap();
            let word = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
            assert!(
                saved
                    .picture
                    .to_rgb()
                    .into_iter()
                    .map(word)
                    .eq(screen.clone()),
                "{name}"
            );
        }
    });
}
