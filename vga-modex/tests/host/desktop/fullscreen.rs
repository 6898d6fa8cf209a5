//! Filling the screen, under a window manager.

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use super::*;

const SCREEN: (usize, usize) = (1280, 960);

fn under_openbox(test: impl FnOnce(&mut User)) {
    let start = || Desktop::start().with_window_manager();
    in_child(start, &[], || {
        let mut user = User::open();
        user.act("windowactivate --sync WINDOW");
        test(&mut user);
    });
}

impl User {
    fn geometry(&self) -> String {
        let said = output_of(&format!("xdotool getwindowgeometry {}", self.window));
        String::from_utf8(said).unwrap()
    }

    fn leave_fullscreen_by_task_bar(&self) {
        let (server, _) = x11rb::connect(None).unwrap();
        let atom = |name: &str| {
            let request = server.intern_atom(false, name.as_bytes());
            request.unwrap().reply().unwrap().atom
        };
        let window = self.window.parse().unwrap();
        let root = server.query_tree(window).unwrap().reply().unwrap().root;
        let removal = [0, atom("_NET_WM_STATE_FULLSCREEN"), 0, 2, 0];
        let message = ClientMessageEvent::new(32, window, atom("_NET_WM_STATE"), removal);
        let sent = server.send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT, message);
        sent.unwrap().check().unwrap();
    }

    fn fills_screen(&self) -> bool {
        let size = format!("{}x{}", SCREEN.0, SCREEN.1);
        self.geometry().contains(&size)
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Openbox"]
fn f11_fills_the_screen_and_goes_back_while_keys_stay_held() {
    under_openbox(|user| {
        let windowed = user.geometry();
        user.act("keydown Right keydown Control_L");
        user.run_until("the presses", |user| user.is_down(Key::Ctrl));
        let is_undisturbed = |user: &mut User| {
            let keys = [Key::Right, Key::Ctrl, Key::F11].map(|key| user.is_down(key));
            assert_eq!(keys, [true, true, false]);
            assert!(user.pc().has_focus());
        };
        for _ in 0..3 {
            user.act("key F11");
            user.run_until("fullscreen", |user| {
                is_undisturbed(user);
                user.fills_screen()
            });
            user.settle();
            assert!(user.pc().monitor().fullscreen);
            let (frame, monitor) = (user.pc().vga().frame().clone(), user.pc().monitor());
            let mut scaler = vga_modex::host::Scaler::default();
            assert!(pixels_of("root") == scaler.scale(&frame, SCREEN, monitor));

            user.act("key F11");
            user.run_until("the window as it was", |user| {
                is_undisturbed(user);
                user.geometry() == windowed
            });
            user.settle();
            assert!(!user.pc().monitor().fullscreen);
        }
        user.act("keyup Right");
        user.run_until("the release", |user| !user.is_down(Key::Right));
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and Openbox"]
fn the_program_can_ask_for_it_and_learns_what_the_desktop_does() {
    under_openbox(|user| {
        user.pc().monitor_mut().fullscreen = true;
        user.run_until("fullscreen", |user| user.fills_screen());
        user.settle();
        user.leave_fullscreen_by_task_bar();
        user.run_until("the news", |user| !user.pc().monitor().fullscreen);
        user.settle();
        assert!(!user.fills_screen());
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and Openbox"]
fn a_program_can_keep_f11() {
    under_openbox(|user| {
        user.pc().monitor_mut().keeps_f11 = true;
        user.act("keydown F11");
        user.run_until("the press", |user| user.is_down(Key::F11));
        user.act("keyup F11");
        user.run_until("the release", |user| !user.is_down(Key::F11));
        assert!(!user.pc().monitor().fullscreen);
    });
}
