/* The x87, whose registers hold doubles here */

#define DOS_ST(number) dos.st[(dos.top + (number)) & 7]

/* The condition bits of the status word. */
enum { DOS_C0 = 0x100, DOS_C1 = 0x200, DOS_C2 = 0x400, DOS_C3 = 0x4000 };

DOS_INLINE void dos_asm_conclude(dos_u32 conditions) {
    dos.float_status = (dos.float_status & ~(DOS_C0 | DOS_C1 | DOS_C2 | DOS_C3)) | conditions;
}

DOS_INLINE dos_u32 dos_asm_float_status(void) { return (dos.float_status & ~0x3800) | (dos.top & 7) << 11; }

DOS_INLINE void dos_asm_fninit(void) {
    dos.float_control = 0x37F;
    dos.float_status = dos.top = 0;
}

DOS_INLINE void dos_asm_compare(double other) {
    double top = DOS_ST(0);
    dos_asm_conclude(top > other ? 0 : top < other ? DOS_C0 : top == other ? DOS_C3 : DOS_C0 | DOS_C2 | DOS_C3);
}

DOS_INLINE void dos_asm_examine(void) {
    double top = DOS_ST(0);
    dos_u32 kind = top != top ? DOS_C0 : __builtin_isinf(top) ? DOS_C0 | DOS_C2 : top == 0 ? DOS_C3 : DOS_C2;
    dos_asm_conclude(kind | (__builtin_signbit(top) ? DOS_C1 : 0));
}

/* The conditions take the quotient's lowest bits. */
DOS_INLINE void dos_asm_remainder(double rest) {
    double low = __builtin_fmod(__builtin_rint(__builtin_fabs((DOS_ST(0) - rest) / DOS_ST(1))), 8);
    int quotient = low == low ? low : 0;
    dos_asm_conclude((quotient & 1 ? DOS_C1 : 0) | (quotient & 2 ? DOS_C3 : 0) | (quotient & 4 ? DOS_C0 : 0));
    DOS_ST(0) = rest;
}

DOS_INLINE double dos_asm_round(double value) {
    switch (dos.float_control >> 10 & 3) {
    case 0: return __builtin_rint(value);
    case 1: return __builtin_floor(value);
    case 2: return __builtin_ceil(value);
    default: return __builtin_trunc(value);
    }
}

DOS_INLINE dos_u64 dos_asm_load64(dos_u32 address, const char *position) {
    dos_u64 low = dos_read32_at(address, position);
    return low | (dos_u64)dos_read32_at(address + 4, position) << 32;
}

DOS_INLINE void dos_asm_store64(dos_u32 address, dos_u64 value, const char *position) {
    dos_write32_at(address, value, position);
    dos_write32_at(address + 4, value >> 32, position);
}

DOS_INLINE double dos_asm_load_integer(dos_u32 address, dos_u32 size, const char *position) {
    if (size < 8) return DOS_SIGNED(dos_asm_load(address, size, position), 8 * size);
    dos_i64 value = dos_asm_load64(address, position);
    if ((double)value >= 0x1p63 || (dos_i64)(double)value != value) {
        dos.position = position;
        dos_host.stop("this integer needs more than a double's 53 bits; run the program's executable with `modex run` instead");
    }
    return value;
}

/* What does not fit becomes the most negative integer. */
DOS_INLINE void dos_asm_store_integer(dos_u32 address, dos_u32 size, double value, const char *position) {
    double limit = 1ull << (8 * size - 1), whole = dos_asm_round(value);
    dos_i64 integer = whole >= -limit && whole < limit ? whole : -limit;
    if (size < 8) dos_asm_store(address, size, integer, position);
    else dos_asm_store64(address, integer, position);
}

DOS_INLINE double dos_asm_load_real(dos_u32 address, dos_u32 size, const char *position) {
    if (size == 4) return (union dos_single){.bits = dos_read32_at(address, position)}.value;
    dos_u64 bits = dos_asm_load64(address, position);
    if (size == 8) return (union dos_double){.bits = bits}.value;
    return dos_from_ten_bytes(bits, dos_read16_at(address + 8, position));
}

DOS_INLINE void dos_asm_store_real(dos_u32 address, dos_u32 size, double value, const char *position) {
    if (size == 4) return (void)dos_write32_at(address, (union dos_single){.value = value}.bits, position);
    if (size == 8) return dos_asm_store64(address, (union dos_double){.value = value}.bits, position);
    dos_asm_store64(address, dos_real_digits(value), position);
    dos_write16_at(address + 8, dos_real_top(value), position);
}

/* The saved state is seven words of the operand size, and then the registers. */

DOS_INLINE void dos_asm_fnsave(dos_u32 address, dos_u32 size, const char *position) {
    for (int n = 0; n < 7; n++)
        dos_asm_store(address + n * size, size, n == 0 ? dos.float_control : n == 1 ? dos_asm_float_status() : 0, position);
    for (int n = 0; n < 8; n++) dos_asm_store_real(address + 7 * size + 10 * n, 10, DOS_ST(n), position);
    dos_asm_fninit();
}

DOS_INLINE void dos_asm_frstor(dos_u32 address, dos_u32 size, const char *position) {
    dos.float_control = dos_read16_at(address, position);
    dos.float_status = dos_read16_at(address + size, position);
    dos.top = dos.float_status >> 11 & 7;
    for (int n = 0; n < 8; n++) DOS_ST(n) = dos_asm_load_real(address + 7 * size + 10 * n, 10, position);
}

