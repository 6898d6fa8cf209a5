/* DJGPP's start-up options, which change nothing: memory never moves and is never paged out. */
#ifndef VGA_MODEX_CRT0_H
#define VGA_MODEX_CRT0_H

extern int _crt0_startup_flags;

#define _CRT0_FLAG_FILL_SBRK_MEMORY 0x0008
#define _CRT0_FLAG_NEARPTR 0x0080
#define _CRT0_FLAG_NONMOVE_SBRK 0x0000
#define _CRT0_FLAG_UNIX_SBRK 0x0800
#define _CRT0_FLAG_LOCK_MEMORY 0x1000

#endif
