/* No start-up code: the emulator calls the entry points directly. */
SECTIONS {
    . = 0x1000;
    .text : { KEEP(*(.entry.*)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
    . = 0x20000000;
    .data : { *(.data .data.* .sdata .sdata.*) }
    .bss : { *(.bss .bss.* .sbss .sbss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .eh_frame) }
}
_start = 0;
