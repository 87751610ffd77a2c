/* A program at the address START, on QEMU's MPS2 board. */
ENTRY(reset)
SECTIONS {
    .text START : {
        LONG(0x20004000) /* The first stack pointer. */
        LONG(reset | 1)
        *(.text .text.* .rodata .rodata.*)
    }
    .data 0x20000000 : { *(.data .data.* .bss .bss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
ASSERT(SIZEOF(.data) == 0, "nothing here initialises mutable statics")
