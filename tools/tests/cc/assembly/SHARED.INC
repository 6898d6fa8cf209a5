        global  shared:word, twice:proc, unused:byte
macro   clear   places
        irp     place, <places>
        mov     place, 0
        endm
endm
