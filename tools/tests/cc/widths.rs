//! Types that had other sizes on DOS.

use crate::folder::{Folder, WAIT, passes};

#[test]
fn long_has_32_bits() {
    passes(
        r#"#include <assert.h>
        #include <bios.h>
        #include <limits.h>
        #include <stdint.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        typedef unsigned long dword;
        dword far *quads = (dword far *)0xA0000000L;
        char far *row = (char far *)(0xA0000000L + 320L);
        main() {
            long int a = -1L, pair[2] = {0, 7}; int long unsigned seed = 1; long long wide = 1LL << 40;
            char text[80], *aligned = (char *)(((unsigned long)text + 15) & ~15UL);
            union REGS r; r.x.ax = 0x13; int86(0x10, &r, &r);
            assert(sizeof a == 4 && sizeof seed == 4 && sizeof 1L == 4 && wide >> 39 == 2);
            assert(sizeof(long double) > 8 && sizeof 1.5L > 8);
            assert(a == 0xFFFFFFFFL && (dword)a == ULONG_MAX && LONG_MAX == 2147483647 && LONG_MIN < 0);
            seed = seed * 0x80000001UL * 6; assert(seed == 6);
            quads[80] = 0x04030201L; quads[81] = 5; assert(row[3] == 4 && row[4] == 5);
            *aligned = 0;
            sprintf(text, "%ld|%-4lx|%%ld|%.1lf|%Fs", a, 255L, 0.5, "old");
            assert(!strcmp(text, "-1|ff  |%" "ld|0.5|old"));
            assert(sscanf("-9", "%ld", pair) == 1 && pair[0] == -9 && pair[1] == 7 && atol("-3") == -3L);
            delay(120); _bios_timeofday(_TIME_GETCLOCK, pair); assert(pair[0] == biostime(0, 0L) && pair[1] == 7);
            return 42;
        }"#,
        WAIT,
    );
}

#[test]
fn the_time_may_be_kept_in_a_long() {
    passes(
        r#"#include <assert.h>
        #include <stdlib.h>
        #include <string.h>
        #include <time.h>
        main() {
            long time(), now[2] = {0, 7}; char *malloc(), *text = malloc(30); time_t same;
            assert(time(&now[0]) == time(&same) && now[0] == same && now[1] == 7);
            assert(localtime(&now[0])->tm_year == 94 && gmtime(&same)->tm_mon == 5);
            assert(strstr(strcpy(text, ctime(&now[0])), "1994"));
            return 42;
        }"#,
        WAIT,
    );
}

#[test]
fn a_pointer_fits_in_a_long() {
    passes(
        "main() { char answer = 42; long kept = (long)&answer; return *(char *)kept; }",
        WAIT,
    );
}

#[test]
fn structures_in_files_have_no_gaps() {
    let header = "typedef unsigned short word; typedef unsigned long dword;
        typedef struct { char tag; word count; } Part;
        typedef struct head Head;
        struct head { word magic; dword size; Part parts[2]; struct { char a; long b; } last; };
        struct picture { char name; Head head; };
        struct save { char level; long score; };";
    let main = r#"#include <assert.h>
        #include <fcntl.h>
        #include <stdio.h>
        #include "formats.h"
        struct picture shown;
        load(struct picture *into, FILE *file) { return fread((char *)&into->head, sizeof(Head), 1, file); }
        main() {
            struct save best, games[2], *game = games; int count, handle = open("A.DAT", O_RDONLY | O_BINARY);
            assert(load(&shown, fopen("A.DAT", "rb")) && shown.head.size == 0x06050403 && last_count() == 0x0C0B);
            assert(sizeof shown.head == 17 && shown.head.last.b == 0x11100F0E);
            assert(lseek(handle, -2L, SEEK_END) == 15 && read(handle, &count, 2) == 2 && count == 0x1110);
            _fmode = O_BINARY;
            return write(creat("B.DAT", 0), game, 2 * sizeof *game) + 32;
        }"#;
    let other = "#include \"formats.h\"\nextern struct picture shown;\n\
        last_count() { return shown.head.parts[1].count; }";
    let folder = Folder::with(&[("FORMATS.H", header), ("A.C", main), ("B.C", other)]);
    folder.write("A.DAT", Vec::from_iter(1..=17));
    folder.build("A.C B.C").passes(WAIT);
}
