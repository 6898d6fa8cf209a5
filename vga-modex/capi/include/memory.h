/* The other compilers' name for mem.h. */
#include <mem.h>
