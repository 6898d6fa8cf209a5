/* What a DOS compiler gave every source file. Each of our headers includes this one first. */
#ifndef MODEX_H
#define MODEX_H

/* Keep POSIX out of the host's standard headers: DOS programs use names like y1 and index freely. */
#undef _GNU_SOURCE
#undef _FORTIFY_SOURCE
#ifndef __STRICT_ANSI__
#define __STRICT_ANSI__ 1
#endif

#ifdef __cplusplus
#define MODEX_BEGIN extern "C" {
#define MODEX_END }
#else
#define MODEX_BEGIN
#define MODEX_END
#endif

/* Memory models and calling conventions mean nothing here. */
#define far
#define _far
#define __far
#define near
#define _near
#define __near
#define huge
#define _huge
#define __huge
#define cdecl
#define _cdecl
#define __cdecl
#define _Cdecl
#define pascal
#define _pascal
#define __pascal
#define _fastcall
#define __fastcall
#define interrupt
#define _interrupt
#define __interrupt
#define _loadds
#define __loadds
#define _saveregs
#define __saveregs
#define _seg
#define _Packed
#define _inline __inline

/* Functions that the host's C library also has, but that must act as on DOS. */
#define access modex_access
#define chdir modex_chdir
#define clock modex_clock
#define creat modex_creat
#define fflush modex_fflush
#define fopen modex_fopen
#define fread modex_fread
#define freopen modex_freopen
#define ftime modex_ftime
#define fwrite modex_fwrite
#define getdate modex_getdate
#define gettext modex_gettext
#define getw modex_getw
#define memcpy modex_memcpy
#define memmove modex_memmove
#define memset modex_memset
#define mkdir modex_mkdir
#define open modex_open
#define putw modex_putw
#define rand modex_rand
#define random modex_random
#define read modex_read
#define remove modex_remove
#define rename modex_rename
#define sleep modex_sleep
#define srand modex_srand
#define system modex_system
#define time modex_time
#define unlink modex_unlink
#define write modex_write

/* Where the PC's first megabyte lies in this process. */
#define MODEX_MEMORY 0x70000000UL

MODEX_BEGIN
void modex_start(void);
int modex_turn(void);
/* How a program built by `modex cc` has its loads and stores put through the card. */
extern char modex_watching;
void modex_will_announce(void), modex_announce(void *, unsigned long, int);
MODEX_END

__attribute__((constructor(101))) static void modex_before_main(void) { modex_start(); }

/* Every turn of a loop takes a little of the PC's time, so interrupts arrive while a program spins.
   The compiler cannot see into modex_turn, so it also reads again whatever a handler may have changed. */
#define while(...) while (modex_turn(), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (modex_turn()) {} else
#define goto if (modex_turn()) {} else goto

#endif
