/* A part of Microsoft's iostream.h. */
#include <iostream.h>
