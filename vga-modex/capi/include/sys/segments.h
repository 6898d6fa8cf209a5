/* DJGPP's own selectors. */
#ifndef VGA_MODEX_SYS_SEGMENTS_H
#define VGA_MODEX_SYS_SEGMENTS_H

#define _my_cs() 0
#define _my_ds() 0
#define _my_ss() 0

#endif
