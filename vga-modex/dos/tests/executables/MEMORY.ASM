; Blocks of memory and the PSP.
%include "CHECK.INC"
        same word [2], 0A000h
        mov ax, cs
        same [16h], ax                  ; its own parent
        shrink
        largest
        mov bp, bx

        calls 5200h                     ; the chain leads from the list of lists to the top
        mov ax, [es:bx-2]
.walk:  mov es, ax
        stc
        adc ax, [es:3]
        cmp byte [es:0], "M"
        je .walk
        same byte [es:0], "Z"
        same ax, 0A000h

        mov bx, 20h                     ; holes of 20h and 10h paragraphs
        works 4800h
        mov si, ax
        works 4800h
        mov bx, 10h
        works 4800h
        mov di, ax
        works 4800h
        mov es, si
        works 4900h
        mov es, di
        works 4900h
%macro takes 2                          ; a strategy, and the segment that it gives
        mov bx, %1
        works 5801h
        works 5800h
        same ax, %1
        mov bx, 8
        works 4800h
        same ax, %2
        mov es, ax
        works 4900h
%endmacro
        takes 1, di
        takes 2, 0A000h - 8
        takes 0, si

        mov bx, 8                       ; a block that cannot grow enough takes what there is
        works 4800h
        mov es, ax
        mov bx, 100h
        fails 4A00h, 8
        same bx, 20h
        dec si
        mov es, si
        same word [es:3], 20h

        mov byte [es:0], 0
        fails 4800h, 7
        inc si
        mov es, si
        fails 4900h, 9
        say "done"
        ret
