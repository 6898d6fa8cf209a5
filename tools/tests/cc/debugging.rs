//! A built program in gdb and in the inspector.

use crate::folder::{Folder, Outcome, WAIT};

const GAME: &str = r#"#include "SHIP.H"
struct ship fleet[2] = { { 1, 70000L, "Argo", 5, -2 }, { 2, 9, "Hope" } };
int index = -3;
main() {
    struct ship spare;
    int turn;
    spare.x = 11; spare.next = &fleet[1];
    for (turn = 0; turn < 3; turn++)
        steer(&spare, "hard", turn, 1.5);
    return 0;
}"#;
const SHIP: &str = "struct ship { char x; long score; char name[5]; unsigned crew:3; int tilt:4; struct ship *next; };";
const STEER: &str = r#"#include "SHIP.H"
steer(struct ship *ship, char *order, int turn, double speed) {
    static unsigned calls;
    int path[3];
    calls++;
    path[1] = turn * 100;
    ship->x += turn;
}"#;

#[test]
#[ignore = "needs gdb"]
fn lines_backtraces_and_variables_are_the_programs_own() {
    let folder = Folder::with(&[
        ("GAME.C", GAME),
        ("SHIP.H", SHIP),
        ("STEER.C", STEER),
        ("keys.txt", WAIT),
    ]);
    folder.build("GAME.C STEER.C");
    let session = [
        ("set breakpoint pending on", ""),
        ("set filename-display basename", ""),
        ("break STEER.C:7 if turn == 2", ""),
        ("run", "7\t    ship->x += turn;"),
        ("backtrace 2", "\"hard\", turn=2, speed=1.5) at STEER.C:7"),
        ("print ship->x", "= 12 '"),
        ("print path[1]", "= 200"),
        ("print calls", "= 3"),
        ("print index", "= -3"),
        (
            "print fleet[0]",
            "score = 70000, name = \"Argo\", crew = 5, tilt = -2, next = 0}",
        ),
        ("print ((struct ship *)far(ship->next))->name", "= \"Hope\""),
        ("up", "main () at GAME.C:9"),
        ("print spare.x + turn", "= 14"),
        ("delete", ""),
        ("break steer", ""),
        ("run", "turn=0, speed=1.5) at STEER.C:"),
        ("until 5", "5\t    calls++;"),
        ("step", "6\t    path[1] = turn * 100;"),
    ];
    let mut gdb = folder.command("gdb");
    gdb.args(["-nx", "-batch", "./game"])
        .env("MODEX_SCRIPT", "keys.txt");
    for (command, _) in session {
        gdb.args(["-ex", r"echo @@\n", "-ex", command]);
    }
    let outcome = Outcome::of(&mut gdb).exits_with(0);
    let answers = Vec::from_iter(outcome.output.split("@@\n").skip(1));
    assert_eq!(answers.len(), session.len());
    for ((command, expected), answer) in session.into_iter().zip(answers) {
        assert!(
            answer.contains(expected),
            "{command}: {answer}\n{}",
            outcome.messages
        );
    }
}

#[test]
fn the_inspector_names_the_line_that_wrote_a_pixel() {
    let game = r"#include <dos.h>
        #include <string.h>
        char far *screen = MK_FP(0xA000, 0);
        void interrupt tick() { screen[4] = 5; }
        main() {
            _AX = 0x13; geninterrupt(0x10); setvect(0x1C, tick);
            screen[0] = 1;
            memset(screen + 1, 2, 1);
            plot();
            asm { les di, screen
                mov byte ptr es:[di + 3], 4 }
            getch();
        }";
    let plot = "extern char far *screen;\nplot() { screen[2] = 3; }";
    let folder = Folder::with(&[("GAME.C", game), ("PLOT.C", plot)]);
    let questions = (0..5).map(|x| format!("\ninspect point {x} 0\ninspect print pixel"));
    let script = format!("wait 200{}", String::from_iter(questions));
    let outcome = folder.build("GAME.C PLOT.C").run(&script).exits_with(0);
    let writes = outcome.output.split("written: by ").skip(1);
    assert_eq!(
        Vec::from_iter(writes.filter_map(|write| write.split(' ').next())),
        ["GAME.C:7", "GAME.C:8", "PLOT.C:2", "GAME.C:11", "GAME.C:4"]
    );
}
