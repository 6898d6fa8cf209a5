; Each trial starts with EAX = a, EBX = ECX = b and EDX = a rotated.
        .model  large, c
        .486
        public  trials, trial_count, attempt

CARRY   equ     001h
ZERO    equ     040h
WIDE    equ     801h            ; carry and overflow
RESULT  equ     0C5h            ; carry, parity, zero and sign
LOGIC   equ     8C5h
DECIMAL equ     0D5h
ALL     equ     8D5h

Trial   struc
title_  db      32 dup (' ')
run     dd      ?
mask_   dw      ?
Trial   ends

count = 0
        .data
cell    dd      3 dup (?)
trials  label   Trial

try     macro   flags, last, first, second
        local   start
        .code
start:  first
        second
        last
        retf
        .data
        Trial   <'&last', start, flags>
count = count + 1
        endm

        irp     op, <add, adc, sub, sbb, cmp>
        try     ALL, <op al, bl>
        try     ALL, <op ax, bx>
        try     ALL, <op eax, ebx>
        endm
        irp     op, <and, or, xor, test>
        try     LOGIC, <op ah, bl>
        try     LOGIC, <op eax, -3>
        endm
        irp     op, <inc, dec, neg, not>
        try     ALL, <op al>
        try     ALL, <op eax>
        endm
        irp     op, <shl, shr, sar, rol, ror, rcl, rcr>
        try     LOGIC, <op ax, 1>
        try     RESULT, <op al, cl>, <and cl, 7>
        try     RESULT, <op eax, cl>
        endm
        irp     op, <shld, shrd>
        try     RESULT, <op ax, dx, cl>, <and cl, 15>
        try     RESULT, <op eax, edx, cl>
        endm
        irp     op, <mul, imul>
        try     WIDE, <op bl>
        try     WIDE, <op bx>
        try     WIDE, <op ebx>
        endm
        try     WIDE, <imul ax, bx>, <lea bx, [ebx * 8 + 3]> ; DOSBox takes a product of 32767 for an overflow
        try     WIDE, <imul eax, ebx, -70>
        try     0, <div bl>, <or bl, 1>, <mov ah, 0>
        try     0, <div ebx>, <or bl, 1>, <lea edx, [ebx - 1]>
        try     0, <idiv bx>, <lea bx, [ebx * 8 + 3]>, cwd
        try     0, <idiv ebx>, <lea ebx, [ebx * 8 + 3]>, cdq
        irp     op, <bt, bts, btr, btc>
        try     CARRY, <op eax, ebx>
        endm
        try     CARRY, <btc word ptr cell + 4, bx>, <and bx, 63>, <sub bx, 32>
        try     ZERO, <bsf eax, ebx>
        try     ZERO, <bsr ax, bx>
        try     DECIMAL, daa, <add al, bl>
        try     DECIMAL, das, <sub al, bl>
        try     011h, aaa, <and al, 7Fh>, <add al, 9>
        try     0C4h, aam
        try     0C4h, aad
        irp     op, <cbw, cwde, cdq, <bswap eax>, <movsx eax, bl>, <movzx eax, bx>, <xchg ah, dl>, cmc>
        try     ALL, <op>
        endm
        irp     condition, <o, b, e, be, s, p, l, le, ge, a>
        try     ALL, <set&condition al>, <cmp ax, bx>
        endm
        try     ALL, <sbb cell + 4, ebx>
        try     0, <fistp cell>, <fild cell + 4>, <fidiv three>
        try     0, <fistp cell + 4>, <fld half>, <fimul word ptr cell>
        try     0, <call floating>

three   dw      3
half    dq      0.5
trial_count dw  count

        .code
floating proc   near
        fild    word ptr cell
        fild    three
        fsub    st, st(1)
        fsubr   st(1), st
        fabs
        fsqrt
        fld1
        fdivr
        fxch
        fstp    tbyte ptr cell
        fld     tbyte ptr cell
        fcom
        fstsw   ax
        and     ax, 4500h
        fsubp   st(1), st
        fstp    cell + 4
        mov     cell, 0
        mov     cell + 8, 0
        ret
floating endp

attempt proc    uses si, code_:dword, a:dword, b:dword, flags:word, carry_:word
        mov     eax, a
        mov     ebx, b
        mov     ecx, ebx
        mov     edx, eax
        rol     edx, 13
        irp     offset_, <0, 4, 8>
        mov     cell + offset_, eax
        endm
        push    carry_
        or      word ptr [bp - 4], 200h
        popf
        call    code_
        pushf
        pop     si
        and     si, flags
        imul    edx, 77
        add     eax, edx
        irp     offset_, <0, 4, 8>
        rol     eax, 5
        add     eax, cell + offset_
        endm
        add     ax, si
        shld    edx, eax, 16
        ret
attempt endp
        end
