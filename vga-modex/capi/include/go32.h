/* DJGPP's selectors. Every one reaches the PC's first megabyte, by physical address. */
#ifndef VGA_MODEX_GO32_H
#define VGA_MODEX_GO32_H
#include <sys/movedata.h>

#define _dos_ds 0
#define _go32_conventional_mem_selector() 0
#define _go32_my_cs() 0
#define _go32_my_ds() 0
#define _my_cs() 0
#define _my_ds() 0
/* Free memory for the BIOS's tables and strings. */
#define __tb 0x8000

#endif
