/* Microsoft's and Watcom's name for dir.h. */
#include <dir.h>
