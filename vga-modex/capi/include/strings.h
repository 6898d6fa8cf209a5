/* Another name for string.h. */
#include <string.h>
