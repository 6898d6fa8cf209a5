/* C99's truth values. */
#ifndef VGA_MODEX_STDBOOL_H
#define VGA_MODEX_STDBOOL_H

#ifndef __cplusplus
#define bool _Bool
#define true 1
#define false 0
#endif

#endif
