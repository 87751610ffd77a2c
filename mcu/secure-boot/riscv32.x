/* For QEMU's virt board. Its first 256 KiB stand for flash, and the next 16 KiB for RAM. */
ENTRY(start)
STACK = 0x80044000;

SECTIONS {
    .text START : {
        KEEP(*(.start))
        . = START + 28;
        LONG(END - START)       /* The image's length. */
        *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
        END = .;
    }
    .data 0x80040000 : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) }
    /DISCARD/ : { *(.eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "nothing here initialises mutable statics")
