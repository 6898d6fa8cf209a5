/* Making an object in memory that the program already has. */
#ifndef VGA_MODEX_NEW_H
#define VGA_MODEX_NEW_H
#include <stdlib.h>

#ifdef __cplusplus
inline void *operator new(size_t, void *place) { return place; }
#endif

#endif
