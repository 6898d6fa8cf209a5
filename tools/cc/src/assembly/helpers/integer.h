/* The 386's arithmetic. Operands come cut to `bits`, and results are cut by where they are put.
   A flag that Intel leaves undefined mostly keeps its value. */

enum {
    DOS_TRAP = 0x100,
    DOS_RESULT_FLAGS = DOS_CARRY | DOS_PARITY | DOS_ADJUST | DOS_ZERO | DOS_SIGN | DOS_OVERFLOW,
    /* With the privilege level, the nested task and the alignment check: so tests find a 486. */
    DOS_LOADED_FLAGS = DOS_RESULT_FLAGS | DOS_TRAP | DOS_INTERRUPTS | DOS_DIRECTION | 0x47000
};

#define DOS_MASK(bits) (0xFFFFFFFFu >> (32 - (bits)))
#define DOS_SIGNED(value, bits) ((dos_i32)((dos_u32)(value) << (32 - (bits))) >> (32 - (bits)))
#define DOS_TOP_BIT(value, bits) ((value) >> ((bits) - 1) & 1)

DOS_INLINE void dos_asm_set(dos_u32 flags, dos_u32 is_set) {
    dos.flags = (dos.flags & ~flags) | (is_set ? flags : 0);
}

/* Sets every flag of a result: `flags`, and those that follow from its value. */
DOS_INLINE dos_u32 dos_asm_result(dos_u32 value, dos_u32 flags, dos_u32 bits) {
    value &= DOS_MASK(bits);
    flags |= (value == 0) * DOS_ZERO | DOS_TOP_BIT(value, bits) * DOS_SIGN;
    dos.flags = (dos.flags & ~DOS_RESULT_FLAGS) | flags | !__builtin_parity(value & 0xFF) * DOS_PARITY;
    return value;
}

DOS_INLINE dos_u32 dos_asm_logic(dos_u32 value, dos_u32 bits) { return dos_asm_result(value, 0, bits); }

DOS_INLINE dos_u32 dos_asm_add(dos_u32 a, dos_u32 b, dos_u32 carry, dos_u32 bits) {
    dos_u64 sum = (dos_u64)a + b + carry;
    dos_u32 overflow = DOS_TOP_BIT((a ^ sum) & (b ^ sum), bits) * DOS_OVERFLOW;
    return dos_asm_result(sum, (sum >> bits & 1) | ((a ^ b ^ sum) & DOS_ADJUST) | overflow, bits);
}

DOS_INLINE dos_u32 dos_asm_subtract(dos_u32 a, dos_u32 b, dos_u32 borrow, dos_u32 bits) {
    dos_u64 rest = (dos_u64)a - b - borrow;
    dos_u32 overflow = DOS_TOP_BIT((a ^ b) & (a ^ rest), bits) * DOS_OVERFLOW;
    return dos_asm_result(rest, (rest >> bits & 1) | ((a ^ b ^ rest) & DOS_ADJUST) | overflow, bits);
}

DOS_INLINE dos_u32 dos_asm_increment(dos_u32 a, dos_u32 bits) {
    dos_u32 carry = dos.flags & DOS_CARRY, sum = dos_asm_add(a, 1, 0, bits);
    dos_asm_set(DOS_CARRY, carry);
    return sum;
}

DOS_INLINE dos_u32 dos_asm_decrement(dos_u32 a, dos_u32 bits) {
    dos_u32 carry = dos.flags & DOS_CARRY, rest = dos_asm_subtract(a, 1, 0, bits);
    dos_asm_set(DOS_CARRY, carry);
    return rest;
}

/* Shifts and rotates. A count of 0 changes no flag. */

#define DOS_LEFT_OVERFLOW(value, carry, bits) (DOS_TOP_BIT(value, bits) ^ (carry))
#define DOS_RIGHT_OVERFLOW(value, bits) DOS_TOP_BIT((value) ^ (value) << 1, bits)

DOS_INLINE dos_u32 dos_asm_shld(dos_u32 a, dos_u32 fill, dos_u32 count, dos_u32 bits) {
    if (!(count &= 31)) return a;
    dos_u64 both = ((dos_u64)a << bits | fill) << (count - 1);
    dos_u32 carry = DOS_TOP_BIT(both, 2 * bits), value = both >> (bits - 1);
    return dos_asm_result(value, carry | DOS_LEFT_OVERFLOW(value, carry, bits) * DOS_OVERFLOW, bits);
}

DOS_INLINE dos_u32 dos_asm_shrd(dos_u32 a, dos_u32 fill, dos_u32 count, dos_u32 bits) {
    if (!(count &= 31)) return a;
    dos_u64 both = ((dos_u64)fill << bits | a) >> (count - 1);
    dos_u32 value = both >> 1;
    return dos_asm_result(value, (both & 1) | DOS_RIGHT_OVERFLOW(value, bits) * DOS_OVERFLOW, bits);
}

DOS_INLINE dos_u32 dos_asm_shl(dos_u32 a, dos_u32 count, dos_u32 bits) { return dos_asm_shld(a, 0, count, bits); }
DOS_INLINE dos_u32 dos_asm_shr(dos_u32 a, dos_u32 count, dos_u32 bits) { return dos_asm_shrd(a, 0, count, bits); }
DOS_INLINE dos_u32 dos_asm_sar(dos_u32 a, dos_u32 count, dos_u32 bits) {
    return dos_asm_shrd(a, -DOS_TOP_BIT(a, bits), count, bits);
}

DOS_INLINE dos_u32 dos_asm_rotated(dos_u32 value, dos_u32 carry, dos_u32 is_left, dos_u32 bits) {
    dos_asm_set(DOS_CARRY, carry);
    dos_asm_set(DOS_OVERFLOW, is_left ? DOS_LEFT_OVERFLOW(value, carry, bits) : DOS_RIGHT_OVERFLOW(value, bits));
    return value;
}

DOS_INLINE dos_u32 dos_asm_rol(dos_u32 a, dos_u32 count, dos_u32 bits) {
    if (!(count & 31)) return a;
    dos_u32 value = ((dos_u64)a << bits | a) >> (bits - (count & (bits - 1)));
    return dos_asm_rotated(value, value & 1, 1, bits);
}

DOS_INLINE dos_u32 dos_asm_ror(dos_u32 a, dos_u32 count, dos_u32 bits) {
    if (!(count & 31)) return a;
    dos_u32 value = ((dos_u64)a << bits | a) >> (count & (bits - 1));
    return dos_asm_rotated(value, DOS_TOP_BIT(value, bits), 0, bits);
}

DOS_INLINE dos_u32 dos_asm_rotate_with_carry(dos_u32 a, dos_u32 count, dos_u32 is_left, dos_u32 bits) {
    if (!(count &= 31)) return a;
    count %= bits + 1;
    dos_u32 left = is_left ? count : bits + 1 - count;
    dos_u64 ring = (dos_u64)(dos.flags & DOS_CARRY) << bits | a;
    ring = ring << left | ring >> (bits + 1 - left);
    return dos_asm_rotated(ring, ring >> bits & 1, is_left, bits);
}

#define dos_asm_rcl(a, count, bits) dos_asm_rotate_with_carry(a, count, 1, bits)
#define dos_asm_rcr(a, count, bits) dos_asm_rotate_with_carry(a, count, 0, bits)

DOS_INLINE dos_u32 dos_asm_scan(dos_u32 old, dos_u32 value, dos_u32 is_reverse) {
    dos_asm_set(DOS_ZERO, !value);
    return !value ? old : is_reverse ? 31 - __builtin_clz(value) : __builtin_ctz(value);
}

/* Multiplying and dividing */

DOS_INLINE dos_u64 dos_asm_product(dos_u32 a, dos_u32 b, dos_u32 is_signed, dos_u32 bits) {
    dos_u64 product = is_signed ? (dos_u64)((dos_i64)DOS_SIGNED(a, bits) * DOS_SIGNED(b, bits)) : (dos_u64)a * b;
    dos_asm_set(DOS_CARRY | DOS_OVERFLOW, is_signed ? (dos_i64)product != DOS_SIGNED(product, bits) : product >> bits != 0);
    return product;
}

/* Sets AH:AL, DX:AX or EDX:EAX. */
DOS_INLINE void dos_asm_set_pair(dos_u32 high, dos_u32 low, dos_u32 bits) {
    if (bits == 8) dos.a.h = high, dos.a.l = low;
    else if (bits == 16) dos.d.x = high, dos.a.x = low;
    else dos.d.e = high, dos.a.e = low;
}

DOS_INLINE void dos_asm_multiply(dos_u32 factor, dos_u32 is_signed, dos_u32 bits) {
    dos_u64 product = dos_asm_product(dos.a.e & DOS_MASK(bits), factor, is_signed, bits);
    dos_asm_set_pair(product >> bits, product, bits);
}

/* Gives 0 for a divide error. */
DOS_INLINE int dos_asm_divide(dos_u32 divisor, dos_u32 is_signed, dos_u32 bits) {
    dos_u32 high = bits == 8 ? dos.a.h : dos.d.e & DOS_MASK(bits);
    dos_u32 is_negative = is_signed && DOS_TOP_BIT(high, bits), by_negative = is_signed && DOS_TOP_BIT(divisor, bits);
    dos_u64 dividend = (dos_u64)(is_negative ? high | ~DOS_MASK(bits) : high) << bits | (dos.a.e & DOS_MASK(bits));
    if (!divisor) return 0;
    if (is_negative) dividend = -dividend & ~0ull >> (64 - 2 * bits);
    if (by_negative) divisor = -DOS_SIGNED(divisor, bits);
    dos_u64 quotient = dividend / divisor, rest = dividend % divisor;
    dos_u32 is_below_zero = is_negative != by_negative;
    if (quotient > (DOS_MASK(bits) >> is_signed) + is_below_zero) return 0;
    dos_asm_set_pair(is_negative ? -rest : rest, is_below_zero ? -quotient : quotient, bits);
    return 1;
}

/* Decimal digits. `sign` is 1 after adding and -1 after subtracting. */

DOS_INLINE void dos_asm_adjust_packed(int sign) {
    int low = (dos.a.l & 15) > 9 || dos.flags & DOS_ADJUST, high = dos.a.l > 0x99 || dos.flags & DOS_CARRY;
    int carry = high || (low && sign < 0 && dos.a.l < 6);
    dos.a.l = dos_asm_result(dos.a.l + sign * (low * 6 + high * 0x60), carry | low * DOS_ADJUST, 8);
}

DOS_INLINE void dos_asm_adjust_unpacked(int sign) {
    int carry = (dos.a.l & 15) > 9 || dos.flags & DOS_ADJUST;
    dos.a.x = (dos.a.x + sign * carry * 0x106) & 0xFF0F;
    dos_asm_set(DOS_CARRY | DOS_ADJUST, carry);
}

DOS_INLINE int dos_asm_split_digits(dos_u32 base) {
    if (base) dos_asm_set_pair(dos.a.l / base, dos_asm_logic(dos.a.l % base, 8), 8);
    return base;
}

/* The flags */

/* Whether the condition that an opcode numbers so is true. */
DOS_INLINE int dos_asm_holds(dos_u32 condition) {
    dos_u32 flags = dos.flags, is_less = !(flags & DOS_SIGN) != !(flags & DOS_OVERFLOW), tested;
    switch (condition >> 1) {
    case 0: tested = flags & DOS_OVERFLOW; break;
    case 1: tested = flags & DOS_CARRY; break;
    case 2: tested = flags & DOS_ZERO; break;
    case 3: tested = flags & (DOS_CARRY | DOS_ZERO); break;
    case 4: tested = flags & DOS_SIGN; break;
    case 5: tested = flags & DOS_PARITY; break;
    case 6: tested = is_less; break;
    default: tested = is_less | (flags & DOS_ZERO);
    }
    return !tested == (condition & 1);
}

DOS_INLINE dos_u32 dos_asm_flags(void) { return dos.flags | 2; }

DOS_INLINE void dos_asm_restore_flags(dos_u32 flags, dos_u32 bits) {
    dos_u32 loaded = DOS_LOADED_FLAGS & DOS_MASK(bits);
    dos.flags = (dos.flags & ~loaded) | (flags & loaded);
}

/* The same, and an interrupt that was held back is served. */
DOS_INLINE void dos_asm_load_flags(dos_u32 flags, dos_u32 bits, const char *position) {
    dos_u32 old = dos.flags;
    dos_asm_restore_flags(flags, bits);
    dos.position = position;
    if (dos.flags & DOS_TRAP) dos_host.stop("single steps cannot be translated; run the program's executable with `modex run` instead");
    if (dos.flags & ~old & DOS_INTERRUPTS) dos_host.catch_up();
}

