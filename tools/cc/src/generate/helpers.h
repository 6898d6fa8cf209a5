/* What translated C is written in, on top of the library's header. */

/* The 8087 kept ten bytes of every intermediate result. */
typedef long double dos_real;

#ifdef DOS_FLAT
#define DOS_BP dos.bp.e
#define dos_push_word dos_push32
#define dos_pop_word dos_pop32
#else
#define DOS_BP dos.bp.x
#define dos_push_word dos_push16
#define dos_pop_word dos_pop16
#endif

/* Pointers. Each of the first two gives the linear address of so many bytes past one. */

DOS_INLINE dos_u32 dos_near(dos_u32 pointer, dos_u32 bytes) { return dos.ds * 16u + (dos_u16)(pointer + bytes); }
DOS_INLINE dos_u32 dos_far(dos_u32 pointer, dos_u32 bytes) { return (pointer >> 16) * 16 + (dos_u16)(pointer + bytes); }
DOS_INLINE dos_u32 dos_far_add(dos_u32 pointer, dos_u32 bytes) { return (pointer & 0xFFFF0000u) | (dos_u16)(pointer + bytes); }
DOS_INLINE dos_u32 dos_normalised(dos_u32 address) { return address >> 4 << 16 | (address & 15); }
DOS_INLINE dos_u32 dos_huge_add(dos_u32 pointer, dos_u32 bytes) { return dos_normalised(dos_far(pointer, 0) + bytes); }

/* Where pointers lead in the host's memory, for the debugger and for native functions. */

DOS_INLINE void *dos_flat_view(dos_u32 pointer) { return pointer ? dos_memory + pointer : 0; }
DOS_INLINE void *dos_near_view(dos_u32 pointer) { return pointer ? dos_memory + dos_near(pointer, 0) : 0; }
DOS_INLINE void *dos_far_view(dos_u32 pointer) { return dos_flat_view(dos_far(pointer, 0)); }

DOS_INLINE void *dos_to_native(void *view, const char *position) {
    dos.position = position;
    if (view && !dos_is_ram((dos_u8 *)view - dos_memory, 1))
        dos_host.stop("a native function cannot be given a pointer into video memory, EMS or the ROM");
    return view;
}

/* The distance of a native function's result from `base`, which may be at most `limit`. */
DOS_INLINE dos_u32 dos_from_native(void *view, dos_u32 base, dos_u32 limit, const char *position) {
    __UINTPTR_TYPE__ distance = (__UINTPTR_TYPE__)view - (__UINTPTR_TYPE__)(dos_memory + base);
    dos.position = position;
    if (view && distance > limit)
        dos_host.stop("a native function returned a pointer outside the program's memory; pass it a buffer to fill");
    return view ? distance : 0;
}

/* Frames */

DOS_INLINE dos_u8 *dos_top(void) { return dos_memory + DOS_STACK_TOP; }

/* `push bp`, `mov bp,sp` and `sub sp,bytes`. Gives the frame's address as a far or flat pointer. */
DOS_INLINE dos_u32 dos_enter(dos_u32 bytes, int clears, const char *position) {
    dos_push_word(DOS_BP);
    DOS_BP = DOS_SP;
    dos.position = position;
    if (DOS_SP < bytes || !dos_is_ram(DOS_STACK_TOP, 1)) dos_host.stop("stack overflow");
    DOS_SP -= bytes;
    if (clears) __builtin_memset(dos_top(), 0, bytes);
    if ((dos.budget -= 3) < 0) dos_host.catch_up();
#ifdef DOS_FLAT
    return DOS_BP;
#else
    return (dos_u32)dos.ss << 16 | DOS_BP;
#endif
}

/* `mov sp,bp` and `pop bp`, and then drops so many bytes. */
DOS_INLINE void dos_leave(dos_u32 frame, dos_u32 bytes) {
    DOS_SP = frame;
    DOS_BP = dos_pop_word();
    DOS_SP += bytes;
}

/* Stops if the program has written over what stands in for a function's machine code. */
DOS_INLINE void dos_check_code(dos_u32 address, dos_u32 bytes, dos_u8 unpatched, const char *position) {
    while (bytes && dos_memory[address + bytes - 1] == unpatched) bytes--;
    if (!bytes) return;
    dos.position = position;
    dos_host.stop("the program has changed this function, and code that modifies itself cannot be translated; "
                  "run the program's executable with `modex run` instead");
}

/* Results of 32 bits, which a 16-bit program has in DX:AX, and of 64. */

DOS_INLINE dos_u32 dos_result32(void) { return (dos_u32)dos.d.x << 16 | dos.a.x; }
DOS_INLINE void dos_return32(dos_u32 value) { dos.a.x = value, dos.d.x = value >> 16; }
DOS_INLINE dos_u64 dos_result64(void) { return (dos_u64)dos.d.e << 32 | dos.a.e; }
DOS_INLINE void dos_return64(dos_u64 value) { dos.a.e = value, dos.d.e = value >> 32; }

/* Division. A quotient of minus `least` is too large, unless `least` is 0. */

DOS_INLINE dos_i64 dos_divisor(dos_i64 dividend, dos_i64 divisor, dos_i64 least, const char *position) {
    if (DOS_LIKELY(divisor && !(least && divisor == -1 && dividend == least))) return divisor;
    dos.position = position;
    dos_host.divide_error();
    return 1;
}

DOS_INLINE dos_i64 dos_quotient(dos_i64 dividend, dos_i64 divisor, dos_i64 least, const char *position) {
    return dividend / dos_divisor(dividend, divisor, least, position);
}

DOS_INLINE dos_i64 dos_remainder(dos_i64 dividend, dos_i64 divisor, dos_i64 least, const char *position) {
    return dividend % dos_divisor(dividend, divisor, least, position);
}

/* Floating point */

union dos_single { dos_u32 bits; float value; };
union dos_double { dos_u64 bits; double value; };

DOS_INLINE dos_real dos_from_single(dos_u32 bits) { return (union dos_single){.bits = bits}.value; }
DOS_INLINE dos_real dos_from_double(dos_u64 bits) { return (union dos_double){.bits = bits}.value; }
DOS_INLINE dos_u32 dos_single_bits(dos_real value) { return (union dos_single){.value = value}.bits; }
DOS_INLINE dos_u64 dos_double_bits(dos_real value) { return (union dos_double){.value = value}.bits; }

enum { DOS_REAL_BIAS = 0x3FFF, DOS_REAL_INFINITE = 0x7FFF, DOS_REAL_SIGN = 0x8000 };

DOS_INLINE dos_real dos_from_ten_bytes(dos_u64 digits, dos_u16 top) {
    int exponent = top & ~DOS_REAL_SIGN;
    dos_real size = exponent != DOS_REAL_INFINITE ? __builtin_ldexpl(digits, exponent - DOS_REAL_BIAS - 63)
                    : digits << 1 ? __builtin_nanl("") : __builtin_infl();
    return top & DOS_REAL_SIGN ? -size : size;
}

DOS_INLINE dos_u64 dos_real_digits(dos_real value) {
    int exponent;
    if (!__builtin_isfinite(value)) return (dos_u64)(value == value ? 2 : 3) << 62;
    return __builtin_ldexpl(__builtin_frexpl(__builtin_fabsl(value), &exponent), 64);
}

DOS_INLINE dos_u16 dos_real_top(dos_real value) {
    int exponent;
    __builtin_frexpl(value, &exponent);
    exponent = !__builtin_isfinite(value) ? DOS_REAL_INFINITE : value ? exponent - 1 + DOS_REAL_BIAS : 0;
    return exponent | (__builtin_signbit(value) ? DOS_REAL_SIGN : 0);
}

/* What is out of range becomes the 8087's "indefinite", whose low half is 0. */
DOS_INLINE dos_i64 dos_truncate(dos_real value) {
    return __builtin_fabsl(value) < 0x1p63L ? (dos_i64)value : -__INT64_MAX__ - 1;
}

/* Tells a debugger where one of the program's variables is. */
#ifdef __ELF__
#define DOS_NAME(name, address, bytes) __asm__(".set " #name ", dos_memory + " #address "; .size " #name ", " #bytes)
#else
#define DOS_NAME(name, address, bytes) __asm__(".set " #name ", dos_memory + " #address)
#endif

/* In a debugger, `print *(struct node *)far(list->next)` follows a pointer that is in memory. */
#ifdef DOS_FLAT
static __attribute__((used)) void *far(dos_u32 pointer) { return dos_flat_view(pointer); }
#else
static __attribute__((used)) void *far(dos_u32 pointer) { return dos_far_view(pointer); }
#endif
static __attribute__((used)) void *near(dos_u32 pointer) { return dos_near_view(pointer); }
