; Prints its arguments and its name, and leaves things for DOS to tidy up.
%include "CHECK.INC"
        cmp byte [82h], "r"
        je resident
        shrink
        works 4800h
        movzx cx, byte [80h]
        mov dx, 81h
        mov bx, 1
        works 4000h
        mov bx, 5
        works 4000h
        mov es, [2Ch]
        same dword [es:0], "COMS"
        xor di, di
.find:  inc di
        cmp word [es:di], 0
        jne .find
.name:  mov dl, [es:di+4]
        calls 0200h
        inc di
        cmp byte [es:di+4], 0
        jne .name
        text dx, "child.com"
        works 3D00h
        mov bx, 5
        works 3E00h
        mov dx, 0BADh
        calls 2524h
        calls 4C07h
resident:
        mov dx, handler
        calls 2560h
        mov dx, 100h
        calls 3109h
handler: mov ax, 600Dh
        iret
