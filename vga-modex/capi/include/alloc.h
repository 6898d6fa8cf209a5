/* The near and far heaps. */
#ifndef VGA_MODEX_ALLOC_H
#define VGA_MODEX_ALLOC_H
#include <vga_modex.h>

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t);
void free(void *);
size_t _msize(void *);
/* Room on the stack, until the function returns. */
void *alloca(size_t), *_alloca(size_t);

/* Borland's */
void __far *farmalloc(unsigned long);
void __far *farcalloc(unsigned long, unsigned long);
void __far *farrealloc(void __far *, unsigned long);
void farfree(void __far *);
unsigned long farcoreleft(void);
#if defined __FAR_DATA__ || defined __FLAT__
unsigned long coreleft(void);
#else
unsigned coreleft(void);
#endif

/* Microsoft's and Watcom's */
void __far *_fmalloc(size_t);
void __far *_fcalloc(size_t, size_t);
void __far *_frealloc(void __far *, size_t);
void __near *_nmalloc(size_t);
void __near *_ncalloc(size_t, size_t);
void __near *_nrealloc(void __near *, size_t);
void __huge *halloc(long, size_t);
void __huge *_halloc(long, size_t);
void _ffree(void __far *), _nfree(void __near *), hfree(void __huge *), _hfree(void __huge *);
size_t _fmsize(void __far *), _memavl(void), _memmax(void), stackavail(void), _stackavail(void);

/* A program cannot reach the heaps' records, so they are always sound. */
#ifdef __TURBOC__
enum { _HEAPCORRUPT = -1, _HEAPEMPTY = 1, _HEAPOK = 2 };
#else
enum { _HEAPEMPTY = -1, _HEAPOK = -2, _HEAPBADBEGIN = -3, _HEAPBADNODE = -4 };
#endif
int heapcheck(void), farheapcheck(void), _heapchk(void), _fheapchk(void), _nheapchk(void);
int _heapmin(void), _fheapmin(void), _heapshrink(void);
void _heapgrow(void), _nheapgrow(void), _fheapgrow(void);

#endif
