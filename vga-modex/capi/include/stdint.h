/* The host's stdint.h, with 64-bit constants that do not depend on the width of long. */
#include_next <stdint.h>

#undef INT64_C
#undef UINT64_C
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL
