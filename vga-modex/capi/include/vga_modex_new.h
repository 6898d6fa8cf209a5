/* What every C++ file begins with. A program's own operators take the place of these in all files. */
extern "C" {
void *malloc(unsigned);
void free(void *);
}

void (*_new_handler)();

inline void *operator new(unsigned size)
{
    void *block;
    while (!(block = malloc(size ? size : 1)) && _new_handler) _new_handler();
    return block;
}

inline void operator delete(void *block) { free(block); }
