//! Segments, vectors, EMS and XMS: the program's memory is the machine's.

use crate::folder::{Folder, WAIT, passes};

/// `fetch` and `store` reach a physical address as a device does, through the BIOS's block move.
const PRELUDE: &str = r"#include <alloc.h>
    #include <assert.h>
    #include <dos.h>
    #include <fcntl.h>
    #include <io.h>
    #include <stdio.h>
    #include <string.h>
    #define LINEAR(p) (((long)FP_SEG(p) << 4) + FP_OFF(p))
    union REGS r; struct SREGS s;
    void move(long from, long to, int words) {
        int i;
        for (i = 0; i < 3; i++) { pokeb(0x60, 0x12 + i, from >> 8 * i); pokeb(0x60, 0x1A + i, to >> 8 * i); }
        r.h.ah = 0x87; r.x.cx = words; s.es = 0x60; r.x.si = 0; int86x(0x15, &r, &r, &s);
    }
    int fetch(long address) { move(address, 0x700, 1); return peek(0x70, 0); }
    void store(long address, int word) { poke(0x70, 0, word); move(0x700, address, 1); }
    ";

#[track_caller]
fn check(source: &str) {
    let folder = Folder::with(&[("GAME.C", &format!("{PRELUDE}{source}"))]);
    assert_eq!(folder.build("GAME.C").passes(WAIT).messages, "");
}

#[test]
fn every_kind_of_buffer_is_at_its_physical_address() {
    check(
        r"char global[50000]; const char constant[3000] = { 1, 2 };
        void try(char huge *buffer, long length) {
            long address = LINEAR(buffer);
            assert(address + length <= 0xA0000L && LINEAR(buffer + 999) == address + 999);
            buffer[length - 2] = 5; store(address + 100, 0x0706);
            assert(fetch(address + length - 2) == 5 && buffer[100] == 6 && buffer[101] == 7);
        }
        main() {
            char local[20000]; unsigned segment;
            try(global + 3, 49997); try(local, 20000); try(farmalloc(140000L), 140000L);
            try(realloc(malloc(9), 2000), 2000); allocmem(100, &segment); try(MK_FP(segment, 0), 1600);
            assert(fetch(LINEAR(constant)) == 0x0201);
            return 42;
        }",
    );
}

#[test]
fn a_buffer_can_be_aligned_to_a_dma_page() {
    check(
        r"main() {
            char huge *block = farmalloc(0x20000L), huge *aligned; long address = LINEAR(block);
            long page = (address + 0xFFFF) & ~0xFFFFL;
            aligned = MK_FP(page >> 4, 0);
            assert(aligned == block + (page - address) && (char huge *)MK_FP(address >> 16 << 12, address & 0xFFFF) == block);
            aligned[0xFFFE] = 42;
            return fetch(page + 0xFFFE);
        }",
    );
}

#[test]
fn a_freed_block_gives_up_its_place_and_leaves_its_bytes() {
    check(
        r"main() {
            int i; long address;
            for (i = 1; i < 200; i++) {
                char huge *block = farmalloc(300000L);
                address = LINEAR(block); block[299998L] = i; farfree(block);
                assert(fetch(address + 299998L) == i);
            }
            store(address, 42);
            return fetch(address);
        }",
    );
}

#[test]
fn freeing_a_segment_twice_harms_nothing() {
    check(
        r"main() {
            unsigned segment; int i, results[4];
            allocmem(100, &segment);
            results[0] = freemem(segment); results[1] = freemem(segment);
            results[2] = _dos_freemem(segment); results[3] = freemem(0x50);
            for (i = 0; i < 200; i++) free(malloc(9));
            assert(results[0] == 0 && results[1] == 0 && results[2] == 0 && results[3] == -1);
            return 42;
        }",
    );
}

#[test]
fn the_heap_ends_at_640_kib_and_all_of_it_comes_back() {
    check(
        r"main() {
            char *blocks[30]; int count = 0; unsigned long room = farcoreleft();
            while ((blocks[count] = malloc(64000)) != NULL) assert(LINEAR(blocks[count]) + 64000 <= 0xA0000L), count++;
            assert(count == room / 64016 && errno == 8 && FP_OFF(blocks[0]) == 4);
            while (count--) free(blocks[count]);
            return 42 + (farcoreleft() != room);
        }",
    );
}

#[test]
fn vectors_are_read_written_and_called_through_the_table() {
    check(
        r"void interrupt (*old)(); int ticks;
        void interrupt tick() { ticks++; _AX = 0; (*old)(); }
        main() {
            long saved = *(long far *)MK_FP(0, 32);
            assert(*(unsigned char far *)getvect(0x33) != 0xCF && *(unsigned char far *)getvect(0x1C) == 0xCF);
            assert(!getvect(0x60) && peekb(0xF000, 0xFFFE) == (char)0xFC && peek(0x40, 0x13) == 640);
            old = MK_FP(peek(0, 34), peek(0, 32));
            assert(old == getvect(8));
            poke(0, 32, FP_OFF(tick)); poke(0, 34, FP_SEG(tick));
            assert(getvect(8) == tick);
            delay(1000);
            assert(ticks == 18 && peek(0x40, 0x6C) == 18);
            *(long far *)MK_FP(0, 32) = saved; delay(500);
            r.x.ax = 0x251C; r.x.dx = FP_OFF(tick); s.ds = FP_SEG(tick); intdosx(&r, &r, &s);
            assert(getvect(0x1C) == tick); setvect(0x60, NULL);
            return ticks + 24;
        }",
    );
}

#[test]
fn a_hook_on_the_bios_sees_the_call_and_passes_it_on() {
    passes(
        r"#include <dos.h>
        void interrupt (*old)(); int asked;
        void interrupt video(bp, di, si, ds, es, dx, cx, bx, ax) { asked = ax >> 8; _chain_intr(old); }
        main() {
            union REGS r; static char colour[3];
            r.x.ax = 0x13; int86(0x10, &r, &r);
            old = getvect(0x10); setvect(0x10, video);
            r.x.ax = 0x1017; r.x.bx = 1; r.x.cx = 1; r.x.dx = FP_OFF(colour); int86(0x10, &r, &r);
            r.h.ah = 0x0F; int86(0x10, &r, &r);
            return asked == 0x0F && r.h.al == 0x13 ? colour[2] : 1;
        }",
        WAIT,
    );
}

#[test]
fn expanded_memory_is_found_and_used_through_a_pointer() {
    check(
        r#"int ems(int ax, int bx, int dx) { r.x.ax = ax; r.x.bx = bx; r.x.dx = dx; int86(0x67, &r, &r); return r.h.ah; }
        main() {
            char far *frame; int handle, page, file = open("EMMXXXX0", O_RDONLY);
            assert(!memcmp(MK_FP(FP_SEG(getvect(0x67)), 10), "EMMXXXX0", 8));
            assert(ioctl(file, 0) & 0x80 && ioctl(file, 7) == 0xFF && !close(file));
            r.x.ax = 0x3D00; r.x.dx = FP_OFF("EMMXXXX0"); intdos(&r, &r); assert(!r.x.cflag);
            ems(0x4100, 0, 0); frame = MK_FP(r.x.bx, 0);
            assert(!ems(0x4300, 200, 0)); handle = r.x.dx;
            for (page = 0; page < 200; page++) { ems(0x4400, page, handle); memset(frame, page, 16384); }
            ems(0x4401, 21, handle); ems(0x4402, 21, handle); frame[0x4001] = 0;
            assert(frame[0] == (char)199 && frame[0x8001] == 0);
            return fetch(0xE8000L) + frame[0x7FFF];
        }"#,
    );
}

#[test]
fn extended_memory_is_called_through_its_entry() {
    check(
        r#"#pragma pack(1)
        struct { long length; short from_handle; long from; short to_handle; long to; } job;
        #pragma pack()
        void far (*xms)(void);
        int transfer(int from_handle, long from, int to_handle, long to) {
            job.length = 6; job.from_handle = from_handle; job.from = from; job.to_handle = to_handle; job.to = to;
            _SI = FP_OFF(&job); _AH = 0x0B; (*xms)(); return _AX;
        }
        main() {
            char text[] = "sprite", far *screen = MK_FP(0xA000, 0); int handle;
            r.x.ax = 0x13; int86(0x10, &r, &r); screen[6] = 9;
            r.x.ax = 0x4310; int86x(0x2F, &r, &r, &s); xms = MK_FP(s.es, r.x.bx);
            _DX = 1000; _AH = 9; (*xms)(); handle = _DX;
            assert(transfer(0, (long)FP_SEG(text) << 16 | FP_OFF(text), handle, 900000L));
            assert(transfer(handle, 900000L, 0, 0xA0000000L) && !memcmp(screen, "sprite\t", 7));
            assert(!transfer(handle + 1, 0, 0, 0) && _BL == 0xA3);
            return 42;
        }"#,
    );
}
