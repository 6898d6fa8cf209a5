; Starts CHILD.COM in each way that there is.
%include "CHECK.INC"
%macro starts 3.nolist                         ; function, name and arguments
        %strlen length %3
        text ax, length, %3, 13
        mov [block+2], ax
        text dx, %2
        mov bx, block
        works %1
%endmacro
        mov [block+4], cs
        same dx, 0192h                  ; where DOSBox loads a program
        text dx, "child.com"
        mov bx, block
        fails 4B00h, 8
        shrink
        largest
        mov bp, bx
        text dx, "none.com"
        mov bx, block
        fails 4B00h, 2

        text dx, "shared.txt"           ; handle 5
        xor cx, cx
        works 3C00h
        mov si, 1234h
        starts 4B00h, "child.com", " one"
        same si, 1234h
        mov ax, sp
        same ax, 0FFFEh
        works 4D00h
        same ax, 7
        works 4D00h
        same ax, 0
        largest                         ; its memory is back
        same bx, bp
        mov bx, 6                       ; its own file is closed, and ours is not
        fails 3E00h, 6
        mov bx, 5
        xor cx, cx
        xor dx, dx
        works 4201h
        same ax, 4
        calls 3524h                     ; its handler is gone
        check ne, bx, 0BADh
        push cs
        pop es

        starts 4B00h, "c:\command.com", " /c child two"
        starts 4B00h, "c:\command.com", " /c echo three"
        starts 4B00h, "c:\command.com", " /c rename \stale.a stale.b"
        text dx, "stale.b"
        works 4300h
        starts 4B00h, "c:\command.com", " /c del stale.*"
        text dx, "stale.b"
        fails 4300h, 2

        starts 4B01h, "child.com", " four"
        calls 6200h
        mov es, bx
        mov word [es:0Ah], .back
        lss sp, [block+0Eh]
        pop ax
        mov ds, bx
        jmp far [cs:block+12h]
.back:  mov ax, sp
        same ax, 0FFFEh

        starts 4B00h, "child.com", " resident"
        works 4D00h
        same ax, 0309h
        int 60h
        same ax, 600Dh
        largest
        check b, bx, bp

        mov bx, 100h                    ; an overlay's segments count from the number that we give
        works 4800h
        mov [block], ax
        mov [overlay+2], ax
        starts 4B03h, "overlay.exe", ""
        call far [overlay]
        sub ax, [block+2]
        same ax, 5

        mov dx, [block]                 ; a PSP of our own making
        mov si, 0A000h
        calls 5500h
        mov es, dx
        mov word [es:0Ah], .ended
        mov [es:0Ch], cs
        push ax
        int 20h
.ended: mov ax, sp
        same ax, 0FFFEh
        calls 6200h
        mov ax, cs
        same bx, ax
        say "done"
        calls 4C2Ah
block:  dw 0, 0, 0, 5Ch, 0, 6Ch, 0, 0, 0, 0, 0
overlay: dw 0, 0
