//! Programs written for DJGPP.

use crate::folder::colour::{BLUE, RED};
use crate::folder::passes;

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
