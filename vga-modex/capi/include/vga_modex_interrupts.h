/* Software interrupts and handlers, which dos.h and bios.h both declare. */
#ifndef VGA_MODEX_INTERRUPTS_H
#define VGA_MODEX_INTERRUPTS_H
#include <vga_modex.h>

#pragma pack(push, 1)
#ifdef __FLAT__
/* Each register has 32 bits of room, so x.ax, w.ax and x.eax all name the same one. */
#define __REGISTER(name) union { unsigned short name; unsigned e##name; }
#define __HALVES(low, high) unsigned char low, high, __above_##high[2]
struct WORDREGS {
    __REGISTER(ax); __REGISTER(bx); __REGISTER(cx); __REGISTER(dx);
    __REGISTER(si); __REGISTER(di); __REGISTER(bp);
    unsigned cflag;
    __REGISTER(flags);
};
struct BYTEREGS { __HALVES(al, ah); __HALVES(bl, bh); __HALVES(cl, ch); __HALVES(dl, dh); };
struct SREGS { unsigned short es, cs, ss, ds, fs, gs; };
#else
struct WORDREGS { unsigned ax, bx, cx, dx, si, di, cflag, flags; };
struct BYTEREGS { unsigned char al, ah, bl, bh, cl, ch, dl, dh; };
struct SREGS { unsigned es, cs, ss, ds; };
#endif
union REGS {
    struct WORDREGS x, w, d;
    struct BYTEREGS h;
};
#ifndef __WATCOMC__
struct REGPACK { unsigned r_ax, r_bx, r_cx, r_dx, r_bp, r_si, r_di, r_ds, r_es, r_flags; };
#else
#ifndef __FLAT__
#define __REGISTER(name) unsigned name
#endif
union REGPACK {
    struct {
        __REGISTER(ax); __REGISTER(bx); __REGISTER(cx); __REGISTER(dx);
        __REGISTER(bp); __REGISTER(si); __REGISTER(di);
        unsigned ds, es, flags;
    } x, w;
    struct BYTEREGS h;
};
enum { INTR_CF = 0x01, INTR_ZF = 0x40 };
#endif
#pragma pack(pop)
#define _REGS REGS
#define _SREGS SREGS
#define _WORDREGS WORDREGS
#define _BYTEREGS BYTEREGS

int int86(int, union REGS *, union REGS *), _int86(int, union REGS *, union REGS *);
int int386(int, union REGS *, union REGS *);
int int86x(int, union REGS *, union REGS *, struct SREGS *);
int _int86x(int, union REGS *, union REGS *, struct SREGS *);
int int386x(int, union REGS *, union REGS *, struct SREGS *);
int intdos(union REGS *, union REGS *), _intdos(union REGS *, union REGS *);
int intdosx(union REGS *, union REGS *, struct SREGS *), _intdosx(union REGS *, union REGS *, struct SREGS *);
/* AH, DX, AL */
int bdos(int, unsigned, unsigned), _bdos(int, unsigned, unsigned), bdosptr(int, void *, unsigned);
void intr(int, void *), segread(struct SREGS *), _segread(struct SREGS *);

/* With Borland's pseudo-registers, such as _AX. */
void __int__(int);
#define geninterrupt(number) __int__(number)

#ifdef __cplusplus
typedef void (__interrupt __far *vga_modex_handler)(...);
#else
typedef void (__interrupt __far *vga_modex_handler)();
#endif
vga_modex_handler getvect(int), _dos_getvect(int);
void setvect(int, vga_modex_handler), _dos_setvect(int, vga_modex_handler);
void __chain(vga_modex_handler);
#define _chain_intr(handler) do { __chain(handler); return; } while (0)

#ifdef __DJGPP__
int enable(void), disable(void);
#else
void enable(void), disable(void);
#endif
void _enable(void), _disable(void);

#endif
