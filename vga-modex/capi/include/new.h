/* Making an object in memory that the program already has, and being told when memory runs out. */
#ifndef VGA_MODEX_NEW_H
#define VGA_MODEX_NEW_H
#include <stdlib.h>

#ifdef __cplusplus
inline void *operator new(size_t, void *place) { return place; }

inline void (*set_new_handler(void (*handler)()))()
{
    void (*old)() = _new_handler;
    _new_handler = handler;
    return old;
}
#endif

#endif
