/* DJGPP's selectors. Each begins at address 0, so an offset is a physical address. */
#ifndef VGA_MODEX_GO32_H
#define VGA_MODEX_GO32_H
#include <vga_modex.h>
#include <sys/movedata.h>
#include <sys/segments.h>

#define _dos_ds 0
#define _go32_conventional_mem_selector() 0
#define _go32_my_cs _my_cs
#define _go32_my_ds _my_ds
#define _go32_my_ss _my_ss

/* Conventional memory for the BIOS's tables and strings. */
#define __tb 0x4000
#define __tb_size 0x1000
#define __tb_segment (__tb >> 4)
#define __tb_offset 0

static const struct {
    unsigned long linear_address_of_primary_screen, linear_address_of_secondary_screen;
    unsigned long linear_address_of_transfer_buffer, size_of_transfer_buffer;
    unsigned short selector_for_linear_memory;
} _go32_info_block = { 0xB8000, 0xB0000, __tb, __tb_size, _dos_ds };

void _go32_want_ctrl_break(int);
int __djgpp_set_ctrl_c(int);

#endif
