/* Blocks of memory, video memory among them. */
#ifndef VGA_MODEX_MEM_H
#define VGA_MODEX_MEM_H
#include <vga_modex.h>

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t), *memchr(const void *, int, size_t);
void *memccpy(void *, const void *, int, size_t), *_memccpy(void *, const void *, int, size_t);
int memcmp(const void *, const void *, size_t), bcmp(const void *, const void *, size_t);
int memicmp(const void *, const void *, size_t), _memicmp(const void *, const void *, size_t);
void movmem(const void *, void *, size_t), bcopy(const void *, void *, size_t);
void setmem(void *, size_t, int), bzero(void *, size_t);
/* From a segment and offset, to a segment and offset, so many bytes. */
void movedata(unsigned, unsigned, unsigned, unsigned, size_t);
void _movedata(unsigned, unsigned, unsigned, unsigned, size_t);

void __far *_fmemcpy(void __far *, const void __far *, size_t);
void __far *_fmemmove(void __far *, const void __far *, size_t);
void __far *_fmemset(void __far *, int, size_t);
void __far *_fmemchr(const void __far *, int, size_t);
void __far *_fmemccpy(void __far *, const void __far *, int, size_t);
int _fmemcmp(const void __far *, const void __far *, size_t);
int _fmemicmp(const void __far *, const void __far *, size_t);
void _fmovmem(const void __far *, void __far *, size_t), _fsetmem(void __far *, size_t, int);

#endif
