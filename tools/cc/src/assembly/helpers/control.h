/* Calls and returns

   A function of assembly notes the return address that it came with. Returning there is a native
   return. Returning anywhere else is a jump: to a label of its own, to another function, or, when
   it has dropped its return address, out through the assembly that called it. */

struct dos_asm_frame {
    /* The return address, read as a near one and as a far one. */
    dos_u32 near_return, far_return;
    /* Whether the caller is assembly, and whether `target` may be an address that it knows. */
    int is_nested, may_unwind;
    /* Where the function is going, and from which line. */
    dos_u32 target;
    const char *position;
};

DOS_STATE struct {
    /* What assembly is about to call or jump to, and the frame that a jump hands on. */
    dos_u32 callee;
    const struct dos_asm_frame *inherited;
    /* A return that is looking for its frame. */
    int is_unwinding;
    dos_u32 target;
    const char *position;
} dos_asm;

#define DOS_ASM_AIM(address) (asm_frame.target = (address), asm_frame.position = DOS_HERE)

DOS_INLINE void dos_asm_announce(dos_u32 callee) {
    dos_asm.callee = callee;
    dos_asm.inherited = 0;
}

/* `address` is the function's own, or 0 for one of C's. */
DOS_INLINE void dos_asm_enter(struct dos_asm_frame *frame, dos_u32 address, dos_u32 segment) {
    int is_announced = address && dos_asm.callee == address;
    dos_asm.callee = 0;
    if (is_announced && dos_asm.inherited) {
        *frame = *dos_asm.inherited;
        return;
    }
    dos_u32 top = DOS_STACK_TOP, offset = *(dos_cell32 *)(dos_memory + top) & DOS_MASK(8 * sizeof DOS_SP);
    frame->near_return = segment * 16 + offset;
    frame->far_return = *(dos_cell16 *)(dos_memory + top + sizeof DOS_SP) * 16u + offset;
    frame->is_nested = is_announced;
}

DOS_INLINE int dos_asm_is_back(const struct dos_asm_frame *frame) {
    return frame->target == frame->near_return || frame->target == frame->far_return;
}

DOS_INLINE void dos_asm_transfer(const struct dos_asm_frame *frame, int is_jump) {
    dos.position = frame->position;
    dos_function function = dos_host.find(frame->target);
    dos_asm.callee = frame->target;
    dos_asm.inherited = is_jump ? frame : 0;
    function();
    dos_asm.callee = 0;
}

#define dos_asm_call(frame) dos_asm_transfer(frame, 0)

/* Goes to a target that is not in the function. */
DOS_INLINE void dos_asm_leave(const struct dos_asm_frame *frame) {
    if (dos_asm_is_back(frame)) return;
    if (!frame->is_nested || !frame->may_unwind) return dos_asm_transfer(frame, 1);
    dos_asm.is_unwinding = 1;
    dos_asm.target = frame->target;
    dos_asm.position = frame->position;
}

/* After a call: whether it returned to somewhere other than `next`. */
DOS_INLINE int dos_asm_unwinds(struct dos_asm_frame *frame, dos_u32 next) {
    if (!dos_asm.is_unwinding) return 0;
    dos_asm.is_unwinding = 0;
    frame->target = dos_asm.target;
    frame->position = dos_asm.position;
    return frame->target != next;
}

/* Stops if the code is no longer what was translated. */
DOS_INLINE void dos_asm_check(dos_u32 address, const char *bytes, dos_u32 count, const char *position) {
    if (!__builtin_memcmp(dos_memory + address, bytes, count)) return;
    dos.position = position;
    dos_host.stop("the program has changed this code, and code that modifies itself cannot be translated; "
                  "run the program's executable with `modex run` instead");
}

/* ENTER */
DOS_INLINE void dos_asm_open_frame(dos_u32 bytes, dos_u32 level, dos_u32 bits) {
    dos_u32 mask = DOS_MASK(bits), frame = (dos.sp.e - bits / 8) & mask;
    for (dos_u32 n = 0; n <= (level & 31); n++) {
        dos_u32 outer = dos.ss * 16u + ((dos.bp.e - n * bits / 8) & mask);
        dos_u32 value = n == 0 ? dos.bp.e : n == (level & 31) ? frame : dos_asm_load(outer, bits / 8, dos.position);
        if (bits == 16) dos_push16(value);
        else dos_push32(value);
    }
    dos.bp.e = (dos.bp.e & ~mask) | frame;
    DOS_SP -= bytes;
}
