/* exit, abort and system. No other program can be started. */
#include <stdlib.h>
