/* The other compilers' name for alloc.h. */
#include <alloc.h>
