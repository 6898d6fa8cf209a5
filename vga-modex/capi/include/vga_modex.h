/* What every other header begins with.

   A program may give any name in these headers a meaning of its own, unless it is a macro. So each
   header declares what any of the four compilers had in it, and avoids macros where it can. */
#ifndef VGA_MODEX_H
#define VGA_MODEX_H

typedef unsigned size_t;

#ifndef NULL
#ifdef __FAR_DATA__
#define NULL 0L
#else
#define NULL 0
#endif
#endif

#ifdef __cplusplus
#define VGA_MODEX_BEGIN extern "C" {
#define VGA_MODEX_END }
#else
#define VGA_MODEX_BEGIN
#define VGA_MODEX_END
#endif

/* Makes the PC a 386, a 486, or with 0 one whose video memory takes no time. */
void vga_modex_set_speed(int);

#ifndef __FLAT__
#define __MK_FP(segment, offset) ((void __seg *)(unsigned)(segment) + (void __near *)(unsigned)(offset))
#define __SEGMENT(pointer) ((unsigned)(void __seg *)(void __far *)(pointer))
#define __OFFSET(pointer) ((unsigned)(pointer))
#else
#define __MK_FP(segment, offset) ((void *)((unsigned short)(segment) * 16u + (unsigned)(offset)))
#if defined __WATCOMC__ || defined __DJGPP__
#define __SEGMENT(pointer) ((void)(pointer), (unsigned short)0)
#define __OFFSET(pointer) ((unsigned)(pointer))
#else
/* Video memory keeps its usual segments, and what real mode cannot reach is all offset. */
static unsigned __segment_at(unsigned address)
{
    if (address >= 0xA0000000) return address >> 16;
    if (address >= 0x100000) return 0;
    if (address >= 0xB8000 && address < 0xC0000) return 0xB800;
    return address >= 0xA0000 ? address >> 4 & 0xF000 : address >> 4;
}
static unsigned __offset_at(unsigned address)
{
    return address >= 0xA0000000 ? address & 0xFFFF : address - 16 * __segment_at(address);
}
#define __SEGMENT(pointer) __segment_at((unsigned)(pointer))
#define __OFFSET(pointer) __offset_at((unsigned)(pointer))
#endif
#endif

/* Borland's FP_SEG and FP_OFF took any pointer, and Microsoft's could be assigned to. */
#define __HALF(pointer, index) ((unsigned short __far *)&(pointer))[index]
#define _FP_SEG(pointer) __read_or_change(__SEGMENT(pointer), __HALF(pointer, 1))
#define _FP_OFF(pointer) __read_or_change(__OFFSET(pointer), __HALF(pointer, 0))
#define _MK_FP __MK_FP
#ifndef FP_SEG
#define FP_SEG(pointer) _FP_SEG(pointer)
#endif
#ifndef FP_OFF
#define FP_OFF(pointer) _FP_OFF(pointer)
#endif
#ifndef MK_FP
#define MK_FP(segment, offset) __MK_FP(segment, offset)
#endif

/* A pointer to a physical address in the first megabyte. */
#define VGA_MODEX_PHYSICAL(address) __MK_FP((unsigned long)(address) >> 4 & 0xF000, (address) & 0xFFFF)

#endif
