/* What a translated program and the library know of each other. src/abi mirrors it in Rust.

   Define DOS_FLAT first for the flat model. Addresses are linear: segment * 16 + offset.

   Every function is natively `void f(void)`. Its caller pushes the arguments and a return address,
   and it pops the return address. Results are in AL, AX, DX:AX, EAX, EDX:EAX or ST0. An interrupt
   pushes the flags, CS and IP, each the size of an `int`.

   In the flat model a far pointer or return address is linear too, and the segment registers start
   at 0. A selector is the paragraph that it begins at, so segment * 16 + offset holds there as well. */

typedef __UINT8_TYPE__ dos_u8;
typedef __UINT16_TYPE__ dos_u16;
typedef __UINT32_TYPE__ dos_u32;
typedef __UINT64_TYPE__ dos_u64;
typedef __INT8_TYPE__ dos_i8;
typedef __INT16_TYPE__ dos_i16;
typedef __INT32_TYPE__ dos_i32;
typedef __INT64_TYPE__ dos_i64;
typedef void (*dos_function)(void);

/* `modex cc` defines these, to compile the helpers by themselves where a debugger passes them by. */
#ifndef DOS_INLINE
#define DOS_INLINE static inline __attribute__((unused))
#define DOS_STATE static
#endif
#define DOS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DOS_TEXT_OF(number) #number
#define DOS_TEXT(number) DOS_TEXT_OF(number)
/* `#line` makes this the place in the program's own source. */
#define DOS_HERE __FILE__ ":" DOS_TEXT(__LINE__)

/* Memory */

/* The image begins here with the addresses of its code. Its data follows, with DGROUP last. */
#define DOS_LOAD_ADDRESS 0x8000u
#define DOS_VIDEO_ADDRESS 0xA0000u
/* A flat program's data goes here instead, unless it is small and needs real-mode addresses. */
#define DOS_FLAT_ADDRESS 0x1000000u
#ifdef DOS_FLAT
#define DOS_MEMORY_BYTES 0x5000000u
#else
#define DOS_MEMORY_BYTES 0x1000000u
#endif

DOS_STATE dos_u8 dos_memory[DOS_MEMORY_BYTES + 16] __attribute__((aligned(16)));

/* The register file */

typedef union {
    dos_u32 e;
    dos_u16 x;
    struct { dos_u8 l, h; };
} dos_register;

enum {
    DOS_CARRY = 0x001, DOS_PARITY = 0x004, DOS_ADJUST = 0x010, DOS_ZERO = 0x040, DOS_SIGN = 0x080,
    DOS_INTERRUPTS = 0x200, DOS_DIRECTION = 0x400, DOS_OVERFLOW = 0x800
};

DOS_STATE struct dos_cpu {
    dos_register a, c, d, b, sp, bp, si, di;
    dos_u16 es, cs, ss, ds, fs, gs;
    dos_u32 flags;
    /* The cycles of a 486 that may pass before the machine must catch up. */
    dos_i32 budget;
    /* ST0 is st[top & 7]. */
    dos_u32 top;
    dos_u16 float_status, float_control;
    const char *position;
    double st[8];
} dos;

/* Where a `longjmp` arrives. */
struct dos_landing { void *native[5]; };

/* The library fills this in. */
DOS_STATE struct dos_host {
    void (*catch_up)(void);
    void (*halt)(void);
    dos_u32 (*read)(dos_u32 address, dos_u32 bytes);
    void (*write)(dos_u32 address, dos_u32 bytes, dos_u32 value);
    void (*copy)(dos_u32 to, dos_u32 from, dos_u32 bytes);
    dos_u32 (*input)(dos_u32 port, dos_u32 bytes);
    void (*output)(dos_u32 port, dos_u32 bytes, dos_u32 value);
    void (*interrupt)(dos_u32 number);
    dos_function (*find)(dos_u32 address);
    void (*library)(dos_u32 routine, dos_u32 return_bytes);
    void (*set_jump)(struct dos_landing *, dos_u32 return_bytes);
    void (*forget_landing)(struct dos_landing *);
    void (*divide_error)(void);
    void (*stop)(const char *message);
} dos_host;

#define DOS_MARKED(call) (dos.position = DOS_HERE, dos_host.call)

/* Time. Interrupt handlers run only in the library, so every loop and function must spend some. */

#define dos_spend(cycles) (DOS_LIKELY((dos.budget -= (cycles)) >= 0) ? (void)0 : dos_catch_up())
/* Lets the machine catch up now: after `sti` or `popf`, so that a waiting interrupt is served. */
#define dos_catch_up() DOS_MARKED(catch_up())
/* `hlt`, or one turn of a loop that only a handler can end. */
#define dos_halt() DOS_MARKED(halt())

/* Loads and stores */

/* Whether `dos_memory + address` is all there is to these bytes. */
DOS_INLINE int dos_is_ram(dos_u32 address, dos_u32 bytes) {
#ifdef DOS_FLAT
    if (address >= DOS_FLAT_ADDRESS) return (dos_u64)address + bytes <= DOS_MEMORY_BYTES;
#endif
    return (dos_u64)address + bytes <= DOS_VIDEO_ADDRESS;
}

#define DOS_ACCESSORS(bits) \
    typedef dos_u##bits __attribute__((may_alias, aligned(1))) dos_cell##bits; \
    DOS_INLINE dos_u##bits dos_read##bits##_at(dos_u32 address, const char *position) { \
        if (DOS_LIKELY(dos_is_ram(address, bits / 8))) return *(dos_cell##bits *)(dos_memory + address); \
        dos.position = position; \
        return dos_host.read(address, bits / 8); \
    } \
    DOS_INLINE dos_u##bits dos_write##bits##_at(dos_u32 address, dos_u##bits value, const char *position) { \
        if (DOS_LIKELY(dos_is_ram(address, bits / 8))) return *(dos_cell##bits *)(dos_memory + address) = value; \
        dos.position = position; \
        dos_host.write(address, bits / 8, value); \
        return value; \
    }
DOS_ACCESSORS(8)
DOS_ACCESSORS(16)
DOS_ACCESSORS(32)

#define dos_read8(address) dos_read8_at(address, DOS_HERE)
#define dos_read16(address) dos_read16_at(address, DOS_HERE)
#define dos_read32(address) dos_read32_at(address, DOS_HERE)
/* Each gives the value that it stored. */
#define dos_write8(address, value) dos_write8_at(address, value, DOS_HERE)
#define dos_write16(address, value) dos_write16_at(address, value, DOS_HERE)
#define dos_write32(address, value) dos_write32_at(address, value, DOS_HERE)
/* Copies a structure, anywhere in memory, and takes the time for it. */
#define dos_copy(to, from, bytes) DOS_MARKED(copy(to, from, bytes))

/* The stack, which is always RAM */

#ifdef DOS_FLAT
#define DOS_SP dos.sp.e
/* A stray ESP reaches the vector table, and never the host. */
#define DOS_STACK_TOP (dos.sp.e < DOS_MEMORY_BYTES ? dos.sp.e : 0)
#else
#define DOS_SP dos.sp.x
#define DOS_STACK_TOP (dos.ss * 16u + dos.sp.x)
#endif

#define DOS_STACK(bits) \
    DOS_INLINE void dos_push##bits(dos_u##bits value) { \
        DOS_SP -= bits / 8; \
        *(dos_cell##bits *)(dos_memory + DOS_STACK_TOP) = value; \
    } \
    DOS_INLINE dos_u##bits dos_pop##bits(void) { \
        dos_u##bits value = *(dos_cell##bits *)(dos_memory + DOS_STACK_TOP); \
        DOS_SP += bits / 8; \
        return value; \
    }
DOS_STACK(16)
DOS_STACK(32)

DOS_INLINE void dos_push_float(double value) { dos.st[--dos.top & 7] = value; }
DOS_INLINE double dos_pop_float(void) { return dos.st[dos.top++ & 7]; }

/* Ports, interrupts and calls */

/* `bytes` is 1, 2 or 4. */
#define dos_in(port, bytes) DOS_MARKED(input(port, bytes))
#define dos_out(port, bytes, value) DOS_MARKED(output(port, bytes, value))
/* The whole of `int`, through the vector table and back. */
#define dos_interrupt(number) DOS_MARKED(interrupt(number))
/* Runs the code at an address, whose return frame is on the stack already: the program's, or a
   vector or driver of the machine's. If there is none, the program stops with advice. */
#define dos_call(address) DOS_MARKED(find(address))()
/* Runs `routines[index]` of the descriptor, which pops a return address of that size and leaves
   the arguments. */
#define dos_call_library(index, return_bytes) DOS_MARKED(library(index, return_bytes))
/* Does what the processor and the compiler's handler did. It returns if the program's handler does. */
#define dos_divide_error() DOS_MARKED(divide_error())
/* Ends the program with its position and a message. */
#define dos_stop(message) (DOS_MARKED(stop(message)), __builtin_unreachable())

/* Each call of `setjmp` has a DOS_LANDING of its own at the top of its function, and uses
   dos_setjmp in place of dos_call_library. `longjmp` is an ordinary routine. */
DOS_INLINE void dos_forget_landing(struct dos_landing *landing) { dos_host.forget_landing(landing); }
#define DOS_LANDING(name) struct dos_landing name __attribute__((cleanup(dos_forget_landing)))
#define dos_setjmp(landing, return_bytes) ({ \
    DOS_MARKED(set_jump(&landing, return_bytes)); \
    if (__builtin_setjmp(landing.native)) __asm__ volatile("" ::: "memory"); \
})

/* The descriptor. Each list ends with an element of zeros. */

enum { DOS_BORLAND, DOS_MICROSOFT, DOS_WATCOM, DOS_DJGPP };
enum { DOS_TINY, DOS_SMALL, DOS_MEDIUM, DOS_COMPACT, DOS_LARGE, DOS_HUGE, DOS_FLAT_MODEL };

/* Bytes that are in memory when the program starts. The rest are zero. */
struct dos_data { const void *bytes; dos_u32 address, length; };
/* A function or a label, and the address that pointers to it hold. */
struct dos_entry { dos_function function; dos_u32 address; };
/* Where the program has one of the library's variables. */
struct dos_variable { const char *name; dos_u32 address; };

struct dos_program {
    dos_u32 compiler, model;
    /* The segment of near functions and that of near data. Both are 0 in the flat model. */
    dos_u32 code_segment, data_segment;
    /* Where the image ends below 640 KiB, and above DOS_FLAT_ADDRESS (or 0). The library puts the
       stack and the heaps after it. */
    dos_u32 end, flat_end;
    const struct dos_data *data;
    const struct dos_entry *entries;
    const char *const *routines;
    const struct dos_variable *variables;
    /* Called as functions of the model's own kind: `main` with its three arguments, and before and
       after it those that run constructors and destructors, which may be null. */
    dos_function main, before_main, after_main;

    /* DOS_PROGRAM fills in the rest. */
    struct dos_cpu *cpu;
    struct dos_host *host;
    dos_u8 *memory;
    __SIZE_TYPE__ memory_bytes;
    void (*run)(dos_function, struct dos_landing *);
    void (*jump)(struct dos_landing *);
};

/* The library calls the program through this, so that a `longjmp` can stop short of its frames. */
static __attribute__((noinline, unused)) void dos_run(dos_function function, struct dos_landing *landing) {
    if (!__builtin_setjmp(landing->native)) function();
}

static __attribute__((noinline, unused)) void dos_jump(struct dos_landing *landing) {
    __builtin_longjmp(landing->native, 1);
}

#ifdef _WIN32
#define DOS_EXPORT __declspec(dllexport)
#else
#define DOS_EXPORT __attribute__((visibility("default")))
#endif

/* Ends the file: DOS_PROGRAM(.compiler = DOS_BORLAND, .model = DOS_LARGE, ...); */
#define DOS_PROGRAM(...) \
    DOS_EXPORT const struct dos_program dos_program = { \
        .cpu = &dos, .host = &dos_host, .memory = dos_memory, .memory_bytes = DOS_MEMORY_BYTES, \
        .run = dos_run, .jump = dos_jump, __VA_ARGS__}
