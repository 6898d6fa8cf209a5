/* The string instructions */

enum { DOS_MOVS, DOS_STOS, DOS_LODS, DOS_CMPS, DOS_SCAS, DOS_INS, DOS_OUTS };
enum { DOS_ONCE, DOS_WHILE_EQUAL, DOS_WHILE_UNEQUAL };

DOS_INLINE dos_u32 dos_asm_load(dos_u32 address, dos_u32 size, const char *position) {
    if (size == 1) return dos_read8_at(address, position);
    return size == 2 ? dos_read16_at(address, position) : dos_read32_at(address, position);
}

DOS_INLINE void dos_asm_store(dos_u32 address, dos_u32 size, dos_u32 value, const char *position) {
    if (size == 1) dos_write8_at(address, value, position);
    else if (size == 2) dos_write16_at(address, value, position);
    else dos_write32_at(address, value, position);
}

#define DOS_ADVANCE(name, step, mask) (dos.name.e = (dos.name.e & ~(mask)) | ((dos.name.e + (step)) & (mask)))

/* Moves or fills as many elements as are plain RAM and as there is time for, and gives how many. */
DOS_INLINE dos_u32 dos_asm_string_in_ram(int is_move, dos_u32 size, dos_u32 from, dos_u32 to, dos_u32 mask) {
    dos_u32 count = dos.c.e & mask, affordable = dos.budget > 0 ? dos.budget / 4 + 1 : 1;
    if (count > affordable) count = affordable;
    dos_u32 bytes = count * size;
    if (dos.flags & DOS_DIRECTION || bytes - 1 > mask - (dos.di.e & mask) || !dos_is_ram(to, bytes)) return 0;
    if (is_move && (bytes - 1 > mask - (dos.si.e & mask) || !dos_is_ram(from, bytes) || to - from < bytes)) return 0;
    if (is_move) __builtin_memmove(dos_memory + to, dos_memory + from, bytes);
    else for (dos_u32 done = 0, value = dos.a.e; done < bytes; done++) dos_memory[to + done] = value >> 8 * (done & (size - 1));
    return count;
}

/* `segment` is the source's. `mask` keeps as much of CX, SI and DI as the address size uses. */
DOS_INLINE void dos_asm_string(int operation, int repeat, dos_u32 size, dos_u32 segment, dos_u32 mask, const char *position) {
    dos_u32 bits = 8 * size, cycles = operation == DOS_MOVS ? 3 : operation == DOS_CMPS ? 7 : 4;
    dos.budget -= repeat ? 7 : 2;
    while (!repeat || dos.c.e & mask) {
        dos_u32 from = segment * 16 + (dos.si.e & mask), to = dos.es * 16u + (dos.di.e & mask);
        dos_u32 accumulator = dos.a.e & DOS_MASK(bits), count = 0, value;
        if (repeat && operation <= DOS_STOS) count = dos_asm_string_in_ram(operation == DOS_MOVS, size, from, to, mask);
        dos.position = position;
        if (!count) switch (count = 1, operation) {
        case DOS_MOVS: dos_asm_store(to, size, dos_asm_load(from, size, position), position); break;
        case DOS_STOS: dos_asm_store(to, size, accumulator, position); break;
        case DOS_LODS: value = dos_asm_load(from, size, position); dos.a.e = (dos.a.e & ~DOS_MASK(bits)) | value; break;
        case DOS_CMPS: accumulator = dos_asm_load(from, size, position); /* fall through */
        case DOS_SCAS: dos_asm_subtract(accumulator, dos_asm_load(to, size, position), 0, bits); break;
        case DOS_INS: dos_asm_store(to, size, dos_host.input(dos.d.x, size), position); break;
        case DOS_OUTS: dos_host.output(dos.d.x, size, dos_asm_load(from, size, position)); break;
        }
        dos_u32 step = count * (dos.flags & DOS_DIRECTION ? -size : size);
        if (operation != DOS_STOS && operation != DOS_SCAS && operation != DOS_INS) DOS_ADVANCE(si, step, mask);
        if (operation != DOS_LODS && operation != DOS_OUTS) DOS_ADVANCE(di, step, mask);
        dos.budget -= count * cycles;
        if (!repeat) return;
        DOS_ADVANCE(c, -count, mask);
        if ((operation == DOS_CMPS || operation == DOS_SCAS) && !(dos.flags & DOS_ZERO) == (repeat == DOS_WHILE_EQUAL)) return;
        if (dos.budget < 0) dos_host.catch_up();
    }
}

