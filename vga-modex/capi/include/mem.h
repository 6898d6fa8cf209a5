/* Borland's header for the memory functions. */
#include <string.h>
