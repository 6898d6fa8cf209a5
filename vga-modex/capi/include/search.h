/* Sorting and searching. */
#ifndef VGA_MODEX_SEARCH_H
#define VGA_MODEX_SEARCH_H
#include <vga_modex.h>

typedef int (*__comparison)(const void *, const void *);

void qsort(void *, size_t, size_t, __comparison);
void *bsearch(const void *, const void *, size_t, size_t, __comparison);
void *lfind(const void *, const void *, size_t *, size_t, __comparison);
void *_lfind(const void *, const void *, size_t *, size_t, __comparison);
void *lsearch(const void *, void *, size_t *, size_t, __comparison);
void *_lsearch(const void *, void *, size_t *, size_t, __comparison);

#endif
