/* Linked into every program.

   Programs are compiled with -fsanitize=thread, but only for the calls that it puts before each
   load and store. These are those functions. While the card is in a planar mode they announce
   accesses to the library, which passes them through the planes and latches. */

#include <conio.h> /* defines cprintf, for programs that call it undeclared */
#include <stdlib.h>
#include <string.h>

static void announce(void *address, unsigned long length, int is_store)
{
    /* The PC's memory is in the first 4 GiB, and the program's own is not. */
    if ((unsigned long)address >> 32 == 0 && vga_modex_watching)
        vga_modex_announce(address, length, is_store);
}

#define ACCESSES(bytes) \
    void __tsan_read##bytes(void *address) { announce(address, bytes, 0); } \
    void __tsan_write##bytes(void *address) { announce(address, bytes, 1); } \
    void __tsan_unaligned_read##bytes(void *address) { announce(address, bytes, 0); } \
    void __tsan_unaligned_write##bytes(void *address) { announce(address, bytes, 1); }

ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)

void __tsan_read_range(void *address, unsigned long length) { announce(address, length, 0); }
void __tsan_write_range(void *address, unsigned long length) { announce(address, length, 1); }
void __tsan_init(void) { vga_modex_will_announce(); }

void __tsan_func_entry(void *caller) {}
void __tsan_func_exit(void *unused) {}
void __tsan_vptr_read(void **place) {}
void __tsan_vptr_update(void **place, void *table) {}

/* Clang copies and clears structures through these. */
void *__tsan_memcpy(void *to, const void *from, unsigned long length) { return memmove(to, from, length); }
void *__tsan_memmove(void *to, const void *from, unsigned long length) { return memmove(to, from, length); }
void *__tsan_memset(void *to, int value, unsigned long length) { return memset(to, value, length); }

/* C++'s new, new[], delete and delete[], on the heap that forgives what DOS's did. */
__attribute__((weak)) void *_Znwm(size_t bytes) { return malloc(bytes); }
__attribute__((weak)) void *_Znam(size_t bytes) { return _Znwm(bytes); }
__attribute__((weak)) void _ZdlPv(void *block) { free(block); }
__attribute__((weak)) void _ZdaPv(void *block) { _ZdlPv(block); }
