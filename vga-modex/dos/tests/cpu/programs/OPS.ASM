; OPS.COM: what a 386 adds to a 286, and the 387. Each line is an instruction's name and a hash of
; what it leaves, from 300 sets of operands. Flags that Intel leaves undefined are not hashed.
;   nasm -f bin OPS.ASM -o OPS.COM
; OPS.expected is what a real processor (an AMD EPYC) gives in a 16-bit segment, but for 'fs gs' and
; 'strings', which depend on real mode and on addresses, and are DOSBox's. DOSBox 0.74-3 agrees on
; the other integer lines but 'imul into', and on only two of the 387's.
        cpu 386
        org 100h

ARITHMETIC equ 08D5h
LOGIC   equ 08C5h
SHIFTED equ 00C5h
CF_OF   equ 0801h
CF      equ 0001h
ZF      equ 0040h

%macro TRY 3-*                          ; name, flags, instructions
        call begin
        dw %%end, %2
        db %1, '$'
  %rep %0 - 2
        %3
    %rotate 1
  %endrep
        ret
%%end:
%endmacro
%macro REAL 2-*                         ; name, instructions: from two numbers on the stack to one
        call begin
        dw %%end, 0
        db %1, '$'
        call two_reals
  %rep %0 - 1
        %2
    %rotate 1
  %endrep
        fstp tword [cells]
        ret
%%end:
%endmacro
%macro EACH 2-*                         ; flags, instructions with two operands
  %xdefine %%flags %1
  %rep %0 - 1
    %defstr %%name %2
        TRY %%name, %%flags, {%2 eax, ebx}, {%2 dword [cells], -3}, {%2 edx, [cells]}
    %undef %%name
    %rotate 1
  %endrep
%endmacro
%macro SHIFTS 2-*
  %xdefine %%flags %1
  %rep %0 - 1
    %defstr %%name %2
        TRY %%name, %%flags, {%2 eax, cl}, {%2 dword [cells], 7}, {%2 ebx, cl}
        TRY %%name, %%flags | CF_OF, {%2 edx, 1}
    %undef %%name
    %rotate 1
  %endrep
%endmacro

        cld
        EACH ARITHMETIC, add, adc, sub, sbb, cmp
        EACH LOGIC, and, or, xor, test
        SHIFTS SHIFTED, shl, shr, sar, rol, ror, rcl, rcr
        TRY 'inc dec neg not', ARITHMETIC, {neg ebx}, {not ecx}, {dec dword [cells]}, {inc eax}
        TRY 'mul', CF_OF, {mul ebx}
        TRY 'imul', CF_OF, {imul dword [cells]}
        TRY 'imul into', CF_OF, {imul edx, ecx, -77}, {imul si, cx}, {imul eax, ebx}
        TRY 'div', 0, {or ebx, 2}, {and edx, 1}, {div ebx}
        TRY 'idiv', 0, {and bl, 0FCh}, {or bl, 2}, {cdq}, {idiv ebx}
        TRY 'shld', SHIFTED, {shld dx, si, 11}, {shld [cells], edx, 1}, {shld eax, ebx, cl}
        TRY 'shrd', SHIFTED, {shrd dx, si, 11}, {shrd eax, ebx, 16}, {shrd [cells], ebx, cl}
        TRY 'movsx movzx cwde', 0, {movsx ecx, bh}, {movzx edx, word [cells]}, {movsx si, bl}, {movzx bx, ah}, {cwde}
        TRY 'bsf', ZF, {or cx, 8000h}, {bsf dx, cx}, {bsf eax, ebx}, {jnz $+5}, {xor eax, eax}
        TRY 'bsr', ZF, {or cx, 1}, {bsr dx, cx}, {bsr eax, ebx}, {jnz $+5}, {xor eax, eax}
        TRY 'bit in register', CF, {bts eax, ebx}, {btr dx, cx}, {btc esi, 45}, {bt ebx, ecx}
        TRY 'bit in memory', CF, {movsx ebx, bl}, {sar ebx, 2}, {btc [cells+4], ebx}, {bts word [cells+6], bx}, {btr word [cells], 19}
        TRY 'set', 0, {cmp eax, ebx}, {seto al}, {setb ah}, {sete bl}, {setbe bh}, {sets cl}, {setp ch}, {setl dl}, {setg [cells]}
        TRY 'near branch', 0, {cmp eax, ebx}, {jle near $+6}, {inc ecx}
        TRY 'lea', 0, {lea eax, [ebx+ecx*4-9]}, {lea dx, [esi*8+70000]}, {lea ebx, [bx+si+5]}
        TRY 'long address', 0, {and ecx, 3}, {mov edi, cells}, {add [edi+ecx*2], eax}, {mov bx, [cells+ecx*2]}
        TRY 'loop jecxz', 0, {and ecx, 10001h}, {jecxz $+4}, {inc ax}, {a32 loop $+4}, {inc bx}
        TRY 'push pop xchg', 0, {push eax}, {push dword -2}, {pop dword [cells]}, {pop ebx}, {xchg ecx, [cells+4]}, {xchg eax, edx}
        TRY 'pushad', 0, {pushad}, {mov bp, sp}, {add [bp+28], ebx}, {xor ecx, ecx}, {popad}
        TRY 'fs gs', 0, {lfs si, [cells]}, {push fs}, {pop gs}, {mov ax, gs}, {lgs edx, [cells+2]}, {mov bx, gs}
        TRY 'enter', 0, {mov bp, cells+4}, {mov di, sp}, {enter 6, 3}, {mov ax, [bp-2]}, {mov bx, [bp-4]}, {sub di, sp}, {mov cx, di}, {leave}
        TRY 'strings', ARITHMETIC, {mov si, cells}, {mov di, cells+4}, {movsd}, {stosd}, {std}, {lodsd}, {cmpsd}, {cld}, {sub si, cells}

        REAL 'fadd', faddp
        REAL 'fsub', fsubp
        REAL 'fsubr', {fsubr st0, st1}
        REAL 'fmul', fmulp
        REAL 'fdiv', fdivp
        REAL 'fdivr', {fdivr st1, st0}, {fxch}
        REAL 'fsqrt', fabs, fsqrt
        REAL 'frndint', frndint
        REAL 'fprem', fprem, {fnstsw ax}, {and ax, 4700h}
        REAL 'fprem1', fprem1, {fnstsw ax}, {and ax, 4700h}
        REAL 'fscale', {movsx ax, al}, {mov [cells], ax}, {fild word [cells]}, fxch, fscale
        REAL 'fxtract', fxtract, fsubp
        REAL 'fcom', {fcom st1}, {fnstsw ax}, {and ax, 4500h}, ftst, {fnstsw [cells]}, {mov bx, [cells]}, {and bx, 4500h}
        REAL 'fxam', fchs, fxam, {fnstsw ax}, {and ax, 4700h}
        REAL 'single', {fst dword [cells]}, {fmul dword [cells]}
        REAL 'double', {fst qword [cells]}, {fsubr qword [cells]}
        REAL 'fist', {fist word [cells]}, {mov ax, [cells]}, {fist dword [cells]}, {mov ebx, [cells]}, {fiadd dword [cells]}
        REAL 'fistp qword', {fistp qword [cells]}, {fild qword [cells]}
        REAL 'decimal', {fbstp [cells]}, {mov eax, [cells]}, {fbld [cells]}
        REAL 'fsave', {fnsave [saved]}, fld1, {frstor [saved]}, fsubp
        REAL 'fsincos', {call small}, fsincos, fsubp, {call coarse}
        REAL 'fptan', {call small}, fptan, faddp, {call coarse}
        REAL 'fpatan', fpatan, {call coarse}
        REAL 'fyl2x', fabs, fld1, faddp, fldln2, fxch, fyl2x, {call coarse}
        REAL 'f2xm1', {call small}, f2xm1, {call coarse}
        mov ax, 4C00h
        int 21h

; Runs the routine whose description follows the call, prints its line and goes on after it.
begin:  pop si
        lodsw
        push ax
        lodsw
        mov [mask], ax
        mov dx, si
        mov ah, 9
        int 21h
.name:  lodsb
        cmp al, '$'
        jne .name
        mov [routine], si
        mov word [rounds], 300
        mov dword [hash], 0
.round: mov di, cells
        mov cx, 8
.fill:  call operand
        stosd
        loop .fill
        call random
        shr eax, 16
        and ax, ARITHMETIC
        push ax
        popf
        mov eax, [cells+12]
        mov ebx, [cells+16]
        mov ecx, [cells+20]
        mov edx, [cells+24]
        mov esi, [cells+28]
        call [routine]
        pushf
        mov [cells+12], eax
        mov [cells+16], ebx
        mov [cells+20], ecx
        mov [cells+24], edx
        mov [cells+28], esi
        pop ax
        and ax, [mask]
        movzx edx, ax
        add edx, [hash]
        mov si, cells
        mov cx, 8
.mix:   lodsd
        xor edx, eax
        imul edx, 01000193h
        rol edx, 13
        loop .mix
        mov [hash], edx
        dec word [rounds]
        jnz .round
        mov di, line + 3
        mov cx, 8
.digit: rol edx, 4
        mov al, dl
        and al, 15
        cmp al, 10
        sbb al, 69h
        das
        stosb
        loop .digit
        mov dx, line
        mov ah, 9
        int 21h
        ret

random: imul eax, [seed], 1664525
        add eax, 1013904223
        mov [seed], eax
        ret

operand:                                ; one in four is at an edge
        call random
        test eax, 0C0000000h
        jnz .plain
        shr eax, 24
        and eax, 7
        mov eax, [edges+eax*4]
        ret
.plain: rol eax, 11
        ret

two_reals:                              ; with any rounding and precision
        fninit
        call random
        shr eax, 28
        mov ah, al
        test ah, 3
        jp .exact                       ; precision 1 is reserved
        and ah, 0Ch
        or ah, 2
.exact: mov al, 7Fh
        mov [saved], ax
        call .one
        call .one
        fldcw [saved]
        ret
.one:   call operand
        mov [cells], eax
        call operand
        or eax, 80000000h
        mov [cells+4], eax
        call random
        shr eax, 16
        and ax, 9F00h
        mov al, ah
        and ax, 801Fh
        add ax, 3FF8h
        mov [cells+8], ax
        fld tword [cells]
        ret

small:  fld1                            ; below 1
        fxch
        fprem
        ret

coarse: fldcw [nearest]                 ; to 24 bits
        fstp dword [cells]
        fld dword [cells]
        ret

edges   dd 0, 1, -1, 7FFFFFFFh, 80000000h, 8000h, 0FFFFh, 20h
seed    dd 1
nearest dw 037Fh
line    db ' = ........', 13, 10, '$'
        section .bss
routine resw 1
rounds  resw 1
mask    resw 1
hash    resd 1
cells   resd 8
saved   resb 94
