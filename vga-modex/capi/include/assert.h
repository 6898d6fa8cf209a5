/* Assertions. Each inclusion looks at NDEBUG again. */
void __assert_failed(const char *, const char *, int);

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __assert_failed(#condition, __FILE__, __LINE__))
#endif
