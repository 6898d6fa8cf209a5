//! Keys go by their place, and text and key names by the layout.
//!
//! Keys are pressed by the server's key codes, which Linux makes the PC's make codes plus 8.

use std::cell::RefCell;
use std::rc::Rc;

use vga_modex::pc::{Handler, port, vector};
use x11rb::protocol::xkb::{ConnectionExt, Group, ID};

use super::*;

const ALT_GR: &str = "108";
const MENU: &str = "135";

/// Turns names such as `left-shift+7` into key codes. Longer numbers are codes already.
fn key_codes(keys: &str) -> String {
    let code = |name: &str| {
        name.parse().map_or(name.into(), |key: Key| {
            format!("{:03}", key.scan_code() + 8)
        })
    };
    let chord = |chord: &str| {
        chord
            .split('+')
            .map(code)
            .collect::<Vec<String>>()
            .join("+")
    };
    keys.split(' ').map(chord).collect::<Vec<_>>().join(" ")
}

/// Switches layout as a desktop's indicator does. xdotool would switch back after its key.
fn lock_second_group() {
    let (server, _) = x11rb::connect(None).unwrap();
    server.xkb_use_extension(1, 0).unwrap().reply().unwrap();
    let (keyboard, none) = (ID::USE_CORE_KBD.into(), Default::default());
    let request =
        server.xkb_latch_lock_state(keyboard, none, none, true, Group::M2, none, false, 0);
    request.unwrap().check().unwrap();
}

impl User {
    fn choose_layout(&mut self, arguments: &str) {
        output_of(&format!("setxkbmap {arguments}"));
    }

    /// Taps the keys and then Enter, and gives the text and the BIOS's bytes before that.
    fn type_keys(&mut self, keys: &str) -> (String, Vec<u8>) {
        self.fg.set_key_handler(false);
        self.act(&format!("key {} Return", key_codes(keys)));
        let mut bytes = Vec::new();
        self.run_until("Enter", |user| {
            bytes.extend(std::iter::from_fn(|| user.pc().poll_key().unwrap()).map(|key| key.ascii));
            bytes.pop_if(|&mut last| last == b'\r').is_some()
        });
        (
            self.pc().take_typed_text().trim_end_matches('\r').into(),
            bytes,
        )
    }

    fn key_names(&mut self) -> String {
        let keys = [
            Key::Z,
            Key::Q,
            Key::Digit1,
            Key::Semicolon,
            Key::Equals,
            Key::Enter,
        ];
        keys.map(|key| self.pc().key_name(key)).join(" ")
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_scan_code_names_the_place_in_every_layout() {
    on_desktop(|user| {
        let codes = Rc::new(RefCell::new(Vec::new()));
        let log = Rc::clone(&codes);
        let handler = Handler::new(move |pc| {
            log.borrow_mut().push(pc.inb(port::KEYBOARD_DATA).unwrap());
            pc.end_of_interrupt();
        });
        user.pc().set_vector(vector::KEYBOARD, handler);
        // Left out are the lock keys, F11 and F12, and the Alt that makes other keys the server's own.
        let makes: Vec<u8> = (0x01..=0x56)
            .filter(|code| ![0x38, 0x3A, 0x45, 0x46, 0x54, 0x55].contains(code))
            .collect();
        let breaks = makes.iter().map(|code| code | Key::RELEASED);
        let expected: Vec<u8> = makes.iter().copied().chain(breaks).collect();
        let keys: Vec<String> = makes
            .iter()
            .map(|code| format!("{:03}", code + 8))
            .collect();
        let keys = keys.join(" ");
        for layout in ["us", "ru", "gr", "il", "de", "fr", "us dvorak"] {
            user.choose_layout(layout);
            user.act(&format!("keydown --delay 0 {keys} keyup --delay 0 {keys}"));
            user.run_until(layout, |_| codes.borrow().last() == expected.last());
            assert_eq!(codes.take(), expected, "{layout}");
        }
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn text_and_key_names_follow_the_layout() {
    let keys = "z left-shift+q 1 left-shift+7 semicolon";
    let layouts: [(&str, &str, &[u8], &str); 7] = [
        ("us", "zQ1&;", b"zQ1&;", "z q 1 semicolon equals enter"),
        ("de", "yQ1/ö", b"yQ1/\x94", "y q 1 ö ´ enter"),
        ("fr", "wA&7m", b"wA&7m", "w a 1 m equals enter"),
        ("ru", "яЙ1?ж", b"zQ1?;", "я й 1 ж equals enter"),
        ("il", "זQ1&ף", b"zQ1&;", "ז slash 1 ף equals enter"),
        ("gr", "ζ:1&", b"z:1&", "ζ semicolon 1 ´ equals enter"),
        (
            "us dvorak",
            ";\"1&s",
            b";\"1&s",
            "semicolon apostrophe 1 s right-bracket enter",
        ),
    ];
    on_desktop(|user| {
        for (layout, text, bytes, names) in layouts {
            user.choose_layout(layout);
            assert_eq!(
                user.type_keys(keys),
                (text.into(), bytes.into()),
                "{layout}"
            );
            assert_eq!(user.key_names(), names, "{layout}");
        }
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn dead_keys_alt_gr_and_the_other_modifiers_type_what_they_should() {
    let cases: [(&str, &str, &str, &[u8]); 8] = [
        (
            "de",
            "equals e backquote left-shift+o equals space",
            "éÔ'",
            b"\x82?'",
        ),
        (
            "de",
            &format!("{ALT_GR}+q {ALT_GR}+e iso-backslash"),
            "@€<",
            b"@?<",
        ),
        ("de", "ctrl+y alt+x", "", b"\x1a\0"),
        (
            "de",
            "caps-lock semicolon z 1 caps-lock z",
            "ÖY1y",
            b"\x99Y1y",
        ),
        (
            "fr",
            "left-bracket e left-shift+left-bracket i 2",
            "êïé",
            b"\x88\x8b\x82",
        ),
        ("gr", "semicolon a a", "άα", b"a\xe0"),
        (
            "ru",
            "ctrl+c keypad-1 num-lock keypad-1 num-lock",
            "1",
            b"\x03\x001",
        ),
        (
            "us -option compose:menu",
            &format!("{MENU} s s"),
            "ß",
            b"\xe1",
        ),
    ];
    on_desktop(|user| {
        for (layout, keys, text, bytes) in cases {
            user.choose_layout(layout);
            assert_eq!(
                user.type_keys(keys),
                (text.into(), bytes.into()),
                "{layout}: {keys}"
            );
        }
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn the_layout_is_known_from_the_start_and_follows_a_change_of_group() {
    in_child(Desktop::start, &[], || {
        output_of("setxkbmap de,ru");
        assert_eq!(
            vga_modex::host::open("First").unwrap().key_name(Key::Z),
            "y"
        );

        let mut user = User::focused();
        user.act(&format!("keydown {}", key_codes("z")));
        user.run_until("the press", |user| user.is_down(Key::Z));
        lock_second_group();
        user.run_until("the new name", |user| user.pc().key_name(Key::Z) == "я");
        user.act(&format!("keyup {}", key_codes("z")));
        user.run_until("the release", |user| !user.is_down(Key::Z));
        user.pc().clear_keys();
        assert_eq!(user.type_keys("Cyrillic_ya"), ("я".into(), b"z".into()));
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn the_inspector_takes_its_keys_and_passes_on_the_rest_in_any_layout() {
    on_desktop(|user| {
        user.choose_layout("ru");
        user.act("key F12");
        user.run_until("the inspector", |user| user.pc().is_inspected());
        user.act(&format!("windowfocus --sync {}", find_window("inspector")));
        assert_eq!(user.type_keys("f7 z"), ("я".into(), b"z".into()));
        user.act("key F12");
        user.run_until("its end", |user| !user.pc().is_inspected());
        assert_eq!(user.type_keys("f7 z"), ("я".into(), b"\0z".into()));
    });
}

/// What INT 16h's function 10h gives for these keys of the server's.
fn keystrokes(user: &mut User, keys: &str) -> Vec<u16> {
    user.fg.set_key_handler(false);
    user.act(&format!("key {keys} Escape"));
    let next = || {
        let mut registers = vga_modex::pc::Registers {
            ax: 0x1000,
            ..Default::default()
        };
        user.pc().call_bios(0x16, &mut registers, &mut []).unwrap();
        Some(registers.ax).filter(|&keystroke| keystroke != 0x011B)
    };
    std::iter::from_fn(next).collect()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_keypad_follows_the_desktops_num_lock_wherever_that_was_pressed() {
    in_child(Desktop::start, &[], || {
        let (num_lock, keypad) = (key_codes("num-lock"), key_codes("keypad-1 keypad-2"));
        output_of(&format!("xdotool key {num_lock}"));
        let user = &mut User::focused();
        assert_eq!(user.pc().keyboard_lights(), 2);
        assert_eq!(keystrokes(user, &keypad), [0x4F31, 0x5032]);
        assert_eq!(keystrokes(user, "Down KP_Enter"), [0x50E0, 0xE00D]);
        assert_eq!(
            keystrokes(user, &format!("{num_lock} {keypad}")),
            [0x4F00, 0x5000]
        );
        user.act(&format!(
            "windowunmap --sync WINDOW key {num_lock} windowmap --sync WINDOW"
        ));
        user.act("windowfocus --sync WINDOW");
        assert_eq!(keystrokes(user, &keypad), [0x4F31, 0x5032]);
        assert_eq!(keystrokes(user, "KP_1 KP_2"), [0x4F31, 0x5032]);
    });
}
