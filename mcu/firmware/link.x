/* No start-up code: the emulator calls the entry points directly. */
SECTIONS {
    . = 0x1000;
    .text : { KEEP(*(.entry.*)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    . = 0x20000000;
    .data : { *(.data .data.*) }
    .bss : { *(.bss .bss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
_start = 0;
