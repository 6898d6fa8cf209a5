/* DJGPP's real-mode calls, conventional memory and interrupt handlers. */
#ifndef VGA_MODEX_DPMI_H
#define VGA_MODEX_DPMI_H
#include <vga_modex.h>
#include <dos.h>
#include <go32.h>

#pragma pack(push, 1)
#define __WHOLE(name) union { unsigned short name; unsigned long e##name; }
#define __BYTES(low, high) unsigned char low, high, __above_##high[2]
typedef union {
    struct {
        __WHOLE(di); __WHOLE(si); __WHOLE(bp);
        unsigned long res;
        __WHOLE(bx); __WHOLE(dx); __WHOLE(cx); __WHOLE(ax);
        unsigned short flags, es, ds, fs, gs, ip, cs, sp, ss;
    } x, d;
    struct {
        unsigned long __pointers[4];
        __BYTES(bl, bh); __BYTES(dl, dh); __BYTES(cl, ch); __BYTES(al, ah);
    } h;
} __dpmi_regs, _go32_dpmi_registers;
#pragma pack(pop)

typedef struct { unsigned long offset32; unsigned short selector; } __dpmi_paddr;
typedef struct { unsigned long handle, size, address; } __dpmi_meminfo;
typedef struct {
    unsigned long size, pm_offset;
    unsigned short pm_selector, rm_offset, rm_segment;
} _go32_dpmi_seginfo;
typedef struct {
    unsigned long largest_available_free_block_in_bytes, maximum_unlocked_page_allocation_in_pages;
    unsigned long maximum_locked_page_allocation_in_pages, linear_address_space_size_in_pages;
    unsigned long total_number_of_unlocked_pages, total_number_of_free_pages, total_number_of_physical_pages;
    unsigned long free_linear_address_space_in_pages, size_of_paging_file_partition_in_pages, reserved[3];
} __dpmi_free_mem_info;
typedef struct {
    unsigned long available_memory, available_pages, available_lockable_pages, linear_space, unlocked_pages;
    unsigned long available_physical_pages, total_physical_pages, free_linear_space;
    unsigned long max_pages_in_paging_file, reserved[3];
} _go32_dpmi_meminfo;

int __dpmi_int(int, __dpmi_regs *), _go32_dpmi_simulate_int(int, __dpmi_regs *);
int __dpmi_simulate_real_mode_interrupt(int, __dpmi_regs *);
void __dpmi_yield(void);
#define __dpmi_get_and_disable_virtual_interrupt_state disable
#define __dpmi_get_and_enable_virtual_interrupt_state enable
#define __dpmi_get_and_set_virtual_interrupt_state(state) ((state) ? enable() : disable())

int __dpmi_get_protected_mode_interrupt_vector(int, __dpmi_paddr *);
int __dpmi_set_protected_mode_interrupt_vector(int, __dpmi_paddr *);
int _go32_dpmi_get_protected_mode_interrupt_vector(int, _go32_dpmi_seginfo *);
int _go32_dpmi_set_protected_mode_interrupt_vector(int, _go32_dpmi_seginfo *);
int _go32_dpmi_chain_protected_mode_interrupt_vector(int, _go32_dpmi_seginfo *);
int _go32_dpmi_allocate_iret_wrapper(_go32_dpmi_seginfo *), _go32_dpmi_free_iret_wrapper(_go32_dpmi_seginfo *);

int __dpmi_allocate_dos_memory(int, int *), __dpmi_free_dos_memory(int);
int _go32_dpmi_allocate_dos_memory(_go32_dpmi_seginfo *), _go32_dpmi_free_dos_memory(_go32_dpmi_seginfo *);
int __dpmi_get_free_memory_information(__dpmi_free_mem_info *);
int _go32_dpmi_get_free_memory_information(_go32_dpmi_meminfo *);
unsigned long _go32_dpmi_remaining_physical_memory(void), _go32_dpmi_remaining_virtual_memory(void);
int _go32_dpmi_lock_code(void *, unsigned long), _go32_dpmi_lock_data(void *, unsigned long);
int __dpmi_lock_linear_region(__dpmi_meminfo *), __dpmi_unlock_linear_region(__dpmi_meminfo *);

/* A selector is the paragraph at which its segment begins. */
static int __dpmi_segment_to_descriptor(int segment) { return segment; }
static int __dpmi_get_segment_base_address(int selector, unsigned long *base)
{
    *base = 16ul * selector;
    return 0;
}

#endif
