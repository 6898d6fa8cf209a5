; A scrolling Mode X picture, for DOSBox to show: nasm -f bin scroll.asm -o scroll.com
; It draws once and then only moves the start address, which is the least a game could do.
        org 100h

ROW     equ 80                          ; addresses in a row of 320 pixels

        mov ax, 13h
        int 10h
        mov dx, 3C4h
        mov ax, 0604h                   ; chain-4 off
        out dx, ax
        mov dx, 3C2h
        mov al, 0E3h                    ; the sync polarity of 480 lines
        out dx, al
        mov dx, 3D4h
        mov si, timing
        mov cx, (timing_end - timing) / 2
set:    lodsw
        out dx, ax
        loop set

        mov ax, 0A000h                  ; noise in all of memory
        mov es, ax
        xor di, di
fill:   mov dx, 25173
        mul dx
        add ax, 13849
        mov [es:di], ah
        inc di
        jnz fill

        xor bx, bx
frame:  add bx, ROW
        and bh, 7Fh
        mov dx, 3D4h
        mov al, 0Ch                     ; start address, high byte and low
        mov ah, bh
        out dx, ax
        inc ax
        mov ah, bl
        out dx, ax
        mov dx, 3DAh
during: in al, dx
        test al, 8
        jnz during
before: in al, dx
        test al, 8
        jz before
        jmp frame

; CRTC registers: unprotect, 480 lines at 60 Hz, byte addressing.
timing: dw 2C11h, 0D06h, 3E07h, 0EA10h, 0DF12h, 0E715h, 0616h, 0014h, 0E317h
timing_end:
