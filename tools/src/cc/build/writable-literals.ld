/* DOS programs write into their string literals, so those go among the variables. */
SECTIONS { .literals : { *(.rodata .rodata.*) } } INSERT AFTER .data;
