/* Microsoft's and Watcom's name for alloc.h. */
#include <alloc.h>
