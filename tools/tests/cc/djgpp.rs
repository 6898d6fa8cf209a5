//! Programs written for DJGPP.

use crate::folder::colour::{BLUE, RED};
use crate::folder::{Folder, WAIT, passes};

const HEADERS: &str = "#include <assert.h>\n#include <dpmi.h>\n#include <go32.h>\n#include <pc.h>\n\
    #include <sys/farptr.h>\n#include <sys/nearptr.h>\n#include <time.h>\n#include <unistd.h>\n";

#[test]
fn memory_by_selector_and_by_near_pointer() {
    let main = r"unsigned char *screen = (unsigned char *)0xA0000;
        int main(void) {
            __dpmi_regs r = {0}; char blue[3] = {0, 0, 42}, row[4] = {9, 9, 9, 9};
            unsigned short *ticks = (unsigned short *)(__djgpp_conventional_base + 0x46C), start = *ticks;
            r.x.ax = 0x13; __dpmi_int(0x10, &r);
            dosmemput(blue, 3, __tb);
            r.d.eax = 0x1012; r.x.bx = 9; r.x.cx = 1; r.x.es = __tb >> 4; r.x.dx = __tb & 15; __dpmi_int(0x10, &r);
            assert(__djgpp_nearptr_enable());
            screen += __djgpp_conventional_base;
            screen[320] = 4;
            _farpokew(_dos_ds, 0xA0000 + 321, 0x0404);
            dosmemput(row, 4, 0xA0000 + 640);
            while (*ticks == start);
            usleep(100000);
            assert(_farpeekb(_dos_ds, 0xA0000 + 320) == 4 && _farpeekw(_dos_ds, 0x46C) == *ticks);
            assert(uclock() > UCLOCKS_PER_SEC / 10 && uclock() < UCLOCKS_PER_SEC / 4);
            return getkey() == 0x14B ? 42 : 1;
        }";
    let script = "wait 500\nscreenshot a.png\npress left\nwait 500";
    let picture = passes(&format!("{HEADERS}{main}"), script).picture("a.png");
    assert_eq!(picture.extent(RED), Some([0, 2, 1, 1]));
    assert_eq!(picture.extent(BLUE), Some([0, 3, 2, 2]));
}

#[test]
fn handlers_replace_the_old_one_or_chain_to_it() {
    let main = r"int ticks, code;
        void tick(void) { ticks++; }
        void key(void) { code = inportb(0x60); outportb(0x20, 0x20); }
        int main(void) {
            _go32_dpmi_seginfo old, timer, keyboard; unsigned start = _farpeekl(_dos_ds, 0x46C);
            _go32_dpmi_lock_data(&ticks, sizeof ticks);
            timer.pm_offset = (int)tick; timer.pm_selector = _go32_my_cs();
            _go32_dpmi_chain_protected_mode_interrupt_vector(8, &timer);
            while (ticks < 3);
            assert(_farpeekl(_dos_ds, 0x46C) == start + 3);
            _go32_dpmi_get_protected_mode_interrupt_vector(9, &old);
            keyboard.pm_offset = (unsigned long)key;
            _go32_dpmi_allocate_iret_wrapper(&keyboard);
            _go32_dpmi_set_protected_mode_interrupt_vector(9, &keyboard);
            while (code != 0x81);
            _go32_dpmi_set_protected_mode_interrupt_vector(9, &old);
            return getkey() - 'a' + 42;
        }";
    let script = "wait 500\npress esc\nwait 200\npress a\nwait 200";
    passes(&format!("{HEADERS}{main}"), script);
}

#[test]
fn selectors_copy_and_the_text_screen_is_reached() {
    let main = r#"#include <string.h>
        int main(void) {
            char text[4] = "abc", back[4]; int selector, segment = __dpmi_allocate_dos_memory(1, &selector);
            movedata(_my_ds(), (unsigned)text, selector, 2, 4);
            dosmemget(segment * 16 + 2, 4, back);
            assert(!strcmp(back, "abc") && ScreenCols() == 80 && ScreenRows() == 25);
            ScreenPutString(text, 0x1E, 78, 1);
            _farsetsel(_dos_ds);
            assert(_farnspeekw(ScreenPrimary + 318) == 0x1E62 && _farnspeekb(ScreenPrimary + 320) == ' ');
            assert(disable() && !enable());
            return 42;
        }"#;
    passes(&format!("{HEADERS}{main}"), "wait 500");
}

#[test]
fn functions_inside_functions_share_their_variables() {
    let main = r#"#include <stdlib.h>
        struct pair { int low, high, spare; };
        int twice(int n) { return -1; }
        int triangle(int n) {
            int sum = 0;
            void add(int more) { sum += more; }
            add(n);
            if (n) add(triangle(n - 1));
            return sum;
        }
        int main(void) {
            int total = 0, steps[] = {3, 1, 2}, length = 2, varying[length];
            char *word = "ab"; float scale = 1.5;
            int twice(int total) { return 2 * total; }
            int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
            void count(n) char n; { if (n) { total += steps[n - 1]; count(n - 1); } }
            struct pair both(void) {
                int own = sizeof steps;
                void inner(void) { count(3); own++; varying[1] = *++word; scale *= 2; }
                inner();
                return (struct pair){own, total};
            }
            qsort(steps, 3, sizeof *steps, order);
            for (;;) { int total = 100; count(1); assert(total == 100); break; }
            struct pair got = both();
            assert(got.low == 13 && got.high == 7 && varying[1] == 'b' && scale == 3);
            return twice(triangle(6));
        }"#;
    passes(&format!("{HEADERS}{main}"), WAIT);
}

#[test]
fn what_a_nested_function_cannot_do_is_refused() {
    for (body, words) in [
        (
            "int n; int get(void) { return n; } void *p = get;",
            "A.C:3: error: `get` can only be called, because it names `n`",
        ),
        (
            "void leave(void) { goto out; } out:;",
            "A.C:3: error: this function has no label `out`",
        ),
        (
            "for (;;) { void leave(void) { break; } }",
            "A.C:3: error: `break`",
        ),
        (
            "auto int late(void); int late(void) { return 1; }",
            "A.C:3: error: `late` is already declared",
        ),
    ] {
        let source = format!("#include <pc.h>\nmain() {{\n{body} }}");
        Folder::with(&[("A.C", &source)])
            .cc("A.C")
            .fails_with(words);
    }
}
