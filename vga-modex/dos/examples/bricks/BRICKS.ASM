; Bricks: the DOS game that docs/porting-an-executable.md takes to Rust.
; The arrows move, Space serves and Esc leaves.
;
;   nasm BRICKS.ASM -o BRICKS.COM

        [map symbols BRICKS.MAP]
        cpu 286
        org 0x100

ESC     equ 0x01                ; scan codes
SPACE   equ 0x39
LEFT    equ 0x4B
RIGHT   equ 0x4D

COLUMNS equ 12
ROWS    equ 6
STEEL   equ 6                   ; hues, after those of the rows
GOLD    equ 7
SHADES  equ 32                  ; from this colour on, each hue has a light, a middle and a dark one

; Calls a routine as C does. Such a routine keeps SI, DI and BP.
%macro invoke 2-*
  %rep %0 - 1
    %rotate -1
        push word %1
  %endrep
    %rotate -1
        call %1
        add sp, 2 * (%0 - 1)
%endmacro

start:  mov ax, 0x3509
        int 0x21
        push es
        push bx
        mov ax, 0x2509
        mov dx, on_key
        int 0x21
        mov ax, 0x13
        int 0x10
        mov dx, 0x3C6           ; the screen stays dark until it is drawn
        mov al, 0
        out dx, al
        call set_palette
        call draw_court
        call build_wall
        call draw_score
        call flip_ball
        call wait_frame
        mov dx, 0x3C6
        mov al, 0xFF
        out dx, al
.play:  call play_frame
        call wait_frame
        cmp byte [held + ESC], 0
        je .play
        xor ax, ax
        call set_tone
        mov ax, 3
        int 0x10
        pop dx
        pop ds
        mov ax, 0x2509
        int 0x21
        mov ax, 0x4C00
        int 0x21

play_frame:
        call flip_ball
        invoke draw_sky, [paddle], 184, 40, 6
        call move_paddle
        invoke draw_block, [paddle], 184, 40, 6, STEEL
        call move_ball
        mov bx, ax
        xor ax, ax
        test bx, bx
        js .sound
        push bx
        call draw_brick
        inc word [score]
        call draw_score
        mov ax, [score]
        xor dx, dx
        mov cx, COLUMNS * ROWS
        div cx
        test dx, dx
        jnz .struck
        call build_wall
.struck:
        pop ax
        imul ax, 16
        add ax, 1200
.sound: call set_tone
        call flip_ball
        ret

move_paddle:
        mov ax, [paddle]
        cmp byte [held + LEFT], 0
        je .right
        sub ax, 4
.right: cmp byte [held + RIGHT], 0
        je .check
        add ax, 4
.check: cmp ax, 8
        jl .done
        cmp ax, 272
        jg .done
        mov [paddle], ax
.done:  ret

; Returns the number of the brick that it has knocked out, or -1.
move_ball:
        cmp word [ball.dy], 0
        jne .across
        mov ax, [paddle]
        add ax, 18
        mov [ball.x], ax
        mov word [ball.y], 180
        cmp byte [held + SPACE], 0
        je .none
        mov word [ball.dx], 1
        mov word [ball.dy], -2
        jmp .none
.across:
        mov ax, [ball.x]
        add ax, [ball.dx]
        mov [ball.x], ax
        sub ax, 8
        cmp ax, 300
        jbe .down
        neg word [ball.dx]
        mov ax, [ball.dx]
        add [ball.x], ax
.down:  mov ax, [ball.dy]
        add [ball.y], ax
        mov ax, [ball.y]
        cmp ax, 196
        jne .roof
        mov word [ball.dy], 0
.roof:  cmp ax, 24
        jne .paddle
        mov word [ball.dy], 2
.paddle:
        cmp ax, 180
        jne .wall
        mov bx, [ball.x]
        add bx, 4
        sub bx, [paddle]
        cmp bx, 44
        ja .wall
        shr bx, 3
        mov al, [bounces + bx]
        cbw
        mov [ball.dx], ax
        mov word [ball.dy], -2
.wall:  mov ax, [ball.y]
        sub ax, 40 - 2
        cmp ax, ROWS * 10
        jae .none
        mov cl, 10
        div cl
        cbw
        imul bx, ax, COLUMNS
        mov ax, [ball.x]
        sub ax, 16 - 2
        cmp ax, COLUMNS * 24
        jae .none
        mov cl, 24
        div cl
        add bl, al
        cmp byte [bricks + bx], 0
        je .none
        mov byte [bricks + bx], 0
        neg word [ball.dy]
        mov ax, bx
        ret
.none:  mov ax, -1
        ret

build_wall:
        xor bx, bx
.next:  mov byte [bricks + bx], 1
        push bx
        call draw_brick
        pop bx
        inc bx
        cmp bx, COLUMNS * ROWS
        jb .next
        ret

draw_court:
        invoke draw_sky, 0, 0, 320, 200
        invoke draw_block, 0, 16, 320, 8, STEEL
        invoke draw_block, 0, 24, 8, 176, STEEL
        invoke draw_block, 312, 24, 8, 176, STEEL
        ret

; Draws brick BX, or the sky where it was.
draw_brick:
        mov ax, bx
        mov cl, COLUMNS
        div cl
        mov cl, ah
        mov ch, 0
        cbw
        imul cx, 24
        add cx, 16
        imul dx, ax, 10
        add dx, 40
        cmp byte [bricks + bx], 0
        je .gone
        invoke draw_block, cx, dx, 23, 9, ax
        ret
.gone:  invoke draw_sky, cx, dx, 23, 9
        ret

draw_score:
        pusha
        invoke draw_sky, 8, 3, 32, 10
        mov ax, [score]
        mov di, 32
.digit: xor dx, dx
        mov cx, 10
        div cx
        push ax
        imul bx, dx, 2
        mov si, [digits + bx]
        xor bp, bp
.dot:   shl si, 1               ; a digit is five rows of three bits
        jns .blank
        mov ax, bp
        mov cl, 3
        div cl
        mov cl, ah
        mov ch, 0
        cbw
        imul cx, 2
        add cx, di
        imul ax, 2
        add ax, 3
        invoke fill, cx, ax, 2, 2, SHADES + 3 * GOLD + 1
.blank: inc bp
        cmp bp, 15
        jb .dot
        pop ax
        sub di, 8
        jnz .digit
        popa
        ret

; Draws the ball, or takes it away: every colour from 128 on is white.
flip_ball:
        push 0xA000
        pop es
        imul bx, [ball.y], 320
        add bx, [ball.x]
        xor word [es:bx + 1], 0x8080
        xor word [es:bx + 320], 0x8080
        xor word [es:bx + 322], 0x8080
        xor word [es:bx + 640], 0x8080
        xor word [es:bx + 642], 0x8080
        xor word [es:bx + 961], 0x8080
        ret

; draw_block(x, y, width, height, hue)
draw_block:
        enter 0, 0
        push si
        imul si, [bp + 12], 3
        add si, SHADES + 2
        invoke fill, [bp + 4], [bp + 6], [bp + 8], [bp + 10], si
        dec word [bp + 8]
        dec word [bp + 10]
        sub si, 2
        invoke fill, [bp + 4], [bp + 6], [bp + 8], [bp + 10], si
        inc word [bp + 4]
        inc word [bp + 6]
        dec word [bp + 8]
        dec word [bp + 10]
        inc si
        invoke fill, [bp + 4], [bp + 6], [bp + 8], [bp + 10], si
        pop si
        leave
        ret

; draw_sky(x, y, width, height)
draw_sky:
        enter 0, 0
.row:   mov ax, [bp + 6]
        shr ax, 3
        invoke fill, [bp + 4], [bp + 6], [bp + 8], 1, ax
        inc word [bp + 6]
        dec word [bp + 10]
        jnz .row
        leave
        ret

; fill(x, y, width, height, colour)
fill:   enter 0, 0
        push di
        push 0xA000
        pop es
        imul bx, [bp + 6], 320
        add bx, [bp + 4]
        mov al, [bp + 12]
.row:   mov di, bx
        mov cx, [bp + 8]
        rep stosb
        add bx, 320
        dec word [bp + 10]
        jnz .row
        pop di
        leave
        ret

set_palette:
        push si
        mov dx, 0x3C8
        mov al, 0
        out dx, al
        inc dx
        mov bl, 0
.sky:   mov al, bl
        shr al, 1
        out dx, al
        shr al, 1
        out dx, al
        mov al, bl
        out dx, al
        inc bl
        cmp bl, SHADES
        jb .sky
        mov si, hues
.hue:   mov bx, 0x013F          ; add BL, and shift by BH
        call write_shade
        xor bx, bx
        call write_shade
        mov bh, 1
        call write_shade
        add si, 3
        cmp si, hues + 3 * (GOLD + 1)
        jb .hue
        mov cx, 3 * (256 - SHADES - 3 * (GOLD + 1))
        mov al, 63
.white: out dx, al
        loop .white
        pop si
        ret

write_shade:
        mov cl, bh
  %rep 3
        lodsb
        add al, bl
        shr al, cl
        out dx, al
  %endrep
        sub si, 3
        ret

; Sounds the speaker with the timer's divisor in AX, or with 0 silences it.
set_tone:
        mov bx, ax
        test ax, ax
        jz .gate
        mov al, 0xB6
        out 0x43, al
        mov al, bl
        out 0x42, al
        mov al, bh
        out 0x42, al
        mov al, 3
.gate:  out 0x61, al
        ret

wait_frame:
        mov dx, 0x3DA
.end:   in al, dx
        test al, 8
        jnz .end
.begin: in al, dx
        test al, 8
        jz .begin
        ret

on_key: push ax
        push bx
        in al, 0x60
        mov bx, ax
        and bx, 0x7F
        test al, al
        mov byte [cs:held + bx], 0
        js .done
        inc byte [cs:held + bx]
.done:  mov al, 0x20
        out 0x20, al
        pop bx
        pop ax
        iret

hues:   db 58, 12, 14,  60, 30, 8,  58, 50, 10,  14, 48, 18,  10, 40, 56,  34, 20, 58
        db 30, 33, 40,  63, 52, 20
digits: dw 0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717
bounces:
        db -3, -2, -1, 1, 2, 3

paddle: dw 140
ball:
.x:     dw 158
.y:     dw 180
.dx:    dw 0
.dy:    dw 0
score:  dw 0
bricks: times COLUMNS * ROWS db 0
held:   times 128 db 0
