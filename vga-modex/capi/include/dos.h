/* Memory, interrupts, time and files, in Borland's, Microsoft's and Watcom's spellings. */
#ifndef VGA_MODEX_DOS_H
#define VGA_MODEX_DOS_H
#include <vga_modex.h>
#include <vga_modex_interrupts.h>
#include <vga_modex_ports.h>

extern int errno, _doserrno, _argc, _8087;
extern char **_argv, **environ;
extern unsigned _psp, _version, _stklen, _heaplen;
extern unsigned char _osmajor, _osminor;
unsigned getpsp(void);

/* Memory by segment and offset */

int peek(unsigned, unsigned);
char peekb(unsigned, unsigned);
void poke(unsigned, unsigned, int), pokeb(unsigned, unsigned, int);
/* One byte at an offset from A000:0000. */
int vga_peek(unsigned);
void vga_poke(unsigned, int);

/* Blocks of so many 16-byte paragraphs. allocmem and setblock give -1 for success. */
int allocmem(unsigned, unsigned *), setblock(unsigned, unsigned), freemem(unsigned);
unsigned _dos_allocmem(unsigned, void *), _dos_setblock(unsigned, unsigned, void *), _dos_freemem(unsigned);

/* Handlers */

/* Calls INT 1Ch that many times as often, and keeps the BIOS's clock right. */
void set_rate(int);
/* There is no Ctrl-Break and no drive that is not ready, so their handlers never run. */
int getcbrk(void), setcbrk(int);
void ctrlbrk(int (*)(void)), harderr(int (*)()), _harderr(void (__far *)());
void hardresume(int), _hardresume(int), hardretn(int), _hardretn(int);
enum { _HARDERR_IGNORE, _HARDERR_RETRY, _HARDERR_ABORT, _HARDERR_FAIL };
/* No program follows this one, so to stay resident is to end. */
void keep(unsigned char, unsigned), _dos_keep(unsigned, unsigned);

/* Time and the speaker */

#pragma pack(push, 1)
struct time { unsigned char ti_min, ti_hour, ti_hund, ti_sec; };
struct date { short da_year; char da_day, da_mon; };
struct dostime_t { unsigned char hour, minute, second, hsecond; };
struct dosdate_t { unsigned char day, month; unsigned short year; unsigned char dayofweek; };
#pragma pack(pop)
#define _dostime_t dostime_t
#define _dosdate_t dosdate_t

void delay(unsigned), sound(unsigned), nosound(void);
unsigned sleep(unsigned), usleep(unsigned long);
void gettime(struct time *), settime(struct time *), getdate(struct date *), setdate(struct date *);
void _dos_gettime(struct dostime_t *), _dos_getdate(struct dosdate_t *);
unsigned _dos_settime(struct dostime_t *), _dos_setdate(struct dosdate_t *);
long dostounix(struct date *, struct time *);
void unixtodos(long, struct date *, struct time *);

/* Files */

#define _A_NORMAL 0x00
#define _A_RDONLY 0x01
#define _A_HIDDEN 0x02
#define _A_SYSTEM 0x04
#define _A_VOLID 0x08
#define _A_SUBDIR 0x10
#define _A_ARCH 0x20
#define FA_NORMAL _A_NORMAL
#define FA_RDONLY _A_RDONLY
#define FA_HIDDEN _A_HIDDEN
#define FA_SYSTEM _A_SYSTEM
#define FA_LABEL _A_VOLID
#define FA_DIREC _A_SUBDIR
#define FA_ARCH _A_ARCH

#pragma pack(push, 1)
struct find_t {
    char reserved[21], attrib;
    unsigned short wr_time, wr_date;
    long size;
    char name[13];
};
struct dfree { unsigned df_avail, df_total, df_bsec, df_sclus; };
struct diskfree_t { unsigned total_clusters, avail_clusters, sectors_per_cluster, bytes_per_sector; };
#pragma pack(pop)
#define _find_t find_t
#define _diskfree_t diskfree_t

unsigned _dos_findfirst(const char *, unsigned, struct find_t *), _dos_findnext(struct find_t *);
unsigned _dos_findclose(struct find_t *);
unsigned _dos_open(const char *, unsigned, int *), _dos_close(int);
unsigned _dos_creat(const char *, unsigned, int *), _dos_creatnew(const char *, unsigned, int *);
unsigned _dos_read(int, void __far *, unsigned, unsigned *);
unsigned _dos_write(int, const void __far *, unsigned, unsigned *);
unsigned _dos_getfileattr(const char *, unsigned *), _dos_setfileattr(const char *, unsigned);
unsigned _dos_getftime(int, void *, void *), _dos_setftime(int, unsigned, unsigned);
unsigned _dos_getdiskfree(unsigned, struct diskfree_t *);
void _dos_getdrive(unsigned *), _dos_setdrive(unsigned, unsigned *), getdfree(int, struct dfree *);
char __far *getdta(void);
void setdta(char __far *);
int unlink(const char *);

#ifdef __DJGPP__
#include <pc.h>
#endif

#endif
