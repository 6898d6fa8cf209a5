#include <strstrea.h>
