/* What Borland's own headers began with. */
#include <vga_modex.h>
