/* DJGPP's software interrupts and interrupt handlers. */
#ifndef VGA_MODEX_DPMI_H
#define VGA_MODEX_DPMI_H
#include <dos.h>

/* A union REGS followed by a struct SREGS. */
typedef union {
    struct {
        VGA_MODEX_REGISTERS;
        unsigned short es, cs, ss, ds, fs, gs, sp;
    } x, d;
    struct BYTEREGS h;
} __dpmi_regs, _go32_dpmi_registers;

static __inline int __dpmi_int(int __number, __dpmi_regs *__registers)
{
    union REGS *__words = (union REGS *)__registers;
    int86x(__number, __words, __words, (struct SREGS *)&__registers->x.es);
    return 0;
}
#define _go32_dpmi_simulate_int __dpmi_int

typedef struct {
    unsigned long size, pm_offset;
    unsigned short pm_selector, rm_offset, rm_segment;
} _go32_dpmi_seginfo;

VGA_MODEX_BEGIN
int _go32_dpmi_get_protected_mode_interrupt_vector(int, _go32_dpmi_seginfo *);
/* The third argument is any address in the program. pm_offset may have lost its upper half to a cast. */
int vga_modex_set_dpmi_vector(int, const _go32_dpmi_seginfo *, void (*)(void));
int vga_modex_chain_dpmi_vector(int, const _go32_dpmi_seginfo *, void (*)(void));
VGA_MODEX_END

#define _go32_dpmi_set_protected_mode_interrupt_vector(number, handler) \
    vga_modex_set_dpmi_vector(number, handler, vga_modex_before_main)
#define _go32_dpmi_chain_protected_mode_interrupt_vector(number, handler) \
    vga_modex_chain_dpmi_vector(number, handler, vga_modex_before_main)

/* Handlers are ordinary functions, and no memory is ever paged out from under them. */
static __inline int vga_modex_needless(void) { return 0; }
#define _go32_dpmi_allocate_iret_wrapper(handler) vga_modex_needless()
#define _go32_dpmi_free_iret_wrapper(handler) vga_modex_needless()
#define _go32_dpmi_lock_code(start, bytes) vga_modex_needless()
#define _go32_dpmi_lock_data(start, bytes) vga_modex_needless()

#endif
