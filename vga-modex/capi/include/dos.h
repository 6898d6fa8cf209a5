/* Memory, interrupts, time and files, in Borland's, Microsoft's and Watcom's spellings. */
#ifndef MODEX_DOS_H
#define MODEX_DOS_H
#include <modex.h>
#include <modex_ports.h>

/* ---- Segments and offsets ---- */

MODEX_BEGIN
void *modex_pointer(unsigned, unsigned);
unsigned modex_segment(const volatile void *), modex_offset(const volatile void *);
/* What `modex cc` makes of an assignment to FP_SEG or FP_OFF. */
void modex_set_segment(const void *, unsigned), modex_set_offset(const void *, unsigned);
int peek(unsigned, unsigned), peekb(unsigned, unsigned);
void poke(unsigned, unsigned, int), pokeb(unsigned, unsigned, int);
/* One byte at an offset from A000:0000, through the card's planes and latches. */
int vga_peek(unsigned);
void vga_poke(unsigned, int);
MODEX_END

/* With constant arguments it is a constant, so it can initialise a global. */
#define MK_FP(segment, offset) \
    (__builtin_constant_p((segment) + (offset)) \
         ? (void *)(MODEX_MEMORY + (unsigned short)(segment) * 16UL + (unsigned short)(offset)) \
         : modex_pointer(segment, offset))
#define FP_SEG(pointer) modex_segment((const void *)(pointer))
#define FP_OFF(pointer) modex_offset((const void *)(pointer))
#define _MK_FP MK_FP
#define _FP_SEG FP_SEG
#define _FP_OFF FP_OFF

/* ---- Software interrupts ---- */

/* Each register has 32 bits of room, so x.ax, w.ax and Watcom's x.eax all name the same one. */
#define MODEX_REGISTER(name) union { unsigned short name; unsigned e##name; }
#define MODEX_HALVES(low, high) unsigned char low, high, low##_spare[2]

struct WORDREGS {
    MODEX_REGISTER(ax); MODEX_REGISTER(bx); MODEX_REGISTER(cx); MODEX_REGISTER(dx);
    MODEX_REGISTER(si); MODEX_REGISTER(di); MODEX_REGISTER(bp);
    unsigned cflag, flags;
};
struct BYTEREGS {
    MODEX_HALVES(al, ah); MODEX_HALVES(bl, bh); MODEX_HALVES(cl, ch); MODEX_HALVES(dl, dh);
};
union REGS {
    struct WORDREGS x, w;
    struct BYTEREGS h;
};
struct SREGS {
    unsigned short es, cs, ss, ds, fs, gs;
};
struct REGPACK {
    unsigned r_ax, r_bx, r_cx, r_dx, r_bp, r_si, r_di, r_ds, r_es, r_flags;
};
#define _REGS REGS
#define _SREGS SREGS

/* Borland's pseudo-registers, which geninterrupt reads and writes. */
__attribute__((weak)) union REGS modex_registers;
__attribute__((weak)) struct SREGS modex_segments;
#define _AX modex_registers.x.ax
#define _BX modex_registers.x.bx
#define _CX modex_registers.x.cx
#define _DX modex_registers.x.dx
#define _SI modex_registers.x.si
#define _DI modex_registers.x.di
#define _BP modex_registers.x.bp
#define _FLAGS modex_registers.x.flags
#define _AL modex_registers.h.al
#define _AH modex_registers.h.ah
#define _BL modex_registers.h.bl
#define _BH modex_registers.h.bh
#define _CL modex_registers.h.cl
#define _CH modex_registers.h.ch
#define _DL modex_registers.h.dl
#define _DH modex_registers.h.dh
#define _CS modex_segments.cs
#define _DS modex_segments.ds
#define _ES modex_segments.es
#define _SS modex_segments.ss
#define geninterrupt(number) ((void)int86x(number, &modex_registers, &modex_registers, &modex_segments))

MODEX_BEGIN
int int86(int, union REGS *, union REGS *), _int86(int, union REGS *, union REGS *);
int int386(int, union REGS *, union REGS *);
int int86x(int, union REGS *, union REGS *, struct SREGS *);
int _int86x(int, union REGS *, union REGS *, struct SREGS *);
int int386x(int, union REGS *, union REGS *, struct SREGS *);
int intdos(union REGS *, union REGS *), intdosx(union REGS *, union REGS *, struct SREGS *);
int bdos(int, unsigned, unsigned); /* AH, DX, AL */
void intr(int, struct REGPACK *);
void segread(struct SREGS *), _segread(struct SREGS *);
MODEX_END

/* ---- Interrupt handlers ---- */

#ifdef __cplusplus
typedef void (*modex_handler)(...);
#else
typedef void (*modex_handler)();
#endif

MODEX_BEGIN
modex_handler getvect(int), _dos_getvect(int);
void setvect(int, modex_handler), _dos_setvect(int, modex_handler);
void enable(void), _enable(void), disable(void), _disable(void);
void set_rate(int); /* calls INT 1Ch that many times as often, and keeps the BIOS clock right */
MODEX_END

#define _chain_intr(handler) do { ((modex_handler)(handler))(); return; } while (0)

/* ---- Time and the speaker ---- */

struct time {
    unsigned char ti_min, ti_hour, ti_hund, ti_sec;
};
struct date {
    int da_year;
    char da_day, da_mon;
};
struct dostime_t {
    unsigned char hour, minute, second, hsecond;
};
struct dosdate_t {
    unsigned char day, month;
    unsigned short year;
    unsigned char dayofweek;
};
#define _dostime_t dostime_t
#define _dosdate_t dosdate_t

MODEX_BEGIN
void delay(unsigned);
unsigned sleep(unsigned);
void sound(unsigned), nosound(void);
void gettime(struct time *), _dos_gettime(struct dostime_t *);
void getdate(struct date *), _dos_getdate(struct dosdate_t *);
MODEX_END

/* ---- Files ---- */

#define FA_NORMAL 0x00
#define FA_RDONLY 0x01
#define FA_HIDDEN 0x02
#define FA_SYSTEM 0x04
#define FA_LABEL 0x08
#define FA_DIREC 0x10
#define FA_ARCH 0x20
#define _A_NORMAL FA_NORMAL
#define _A_RDONLY FA_RDONLY
#define _A_HIDDEN FA_HIDDEN
#define _A_SYSTEM FA_SYSTEM
#define _A_VOLID FA_LABEL
#define _A_SUBDIR FA_DIREC
#define _A_ARCH FA_ARCH

struct find_t {
    unsigned reserved[4];
    long size;
    unsigned short wr_time, wr_date;
    char attrib;
    char name[13];
};
#define _find_t find_t

MODEX_BEGIN
unsigned _dos_findfirst(const char *, unsigned, struct find_t *), _dos_findnext(struct find_t *);
unsigned _dos_open(const char *, unsigned, int *), _dos_creat(const char *, unsigned, int *);
unsigned _dos_read(int, void *, unsigned, unsigned *), _dos_write(int, const void *, unsigned, unsigned *);
unsigned _dos_close(int);
MODEX_END

#endif
