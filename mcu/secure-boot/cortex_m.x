/* Fits the micro:bit (256 KiB of flash, 16 KiB of RAM), and so the larger MPS2 board too. */
ENTRY(reset)

SECTIONS {
    .text START : {
        LONG(0x20004000)        /* The first stack pointer. */
        LONG(reset | 1)
        LONG(fault | 1)         /* NMI */
        LONG(fault | 1)         /* HardFault */
        LONG(0) LONG(0) LONG(0)
        LONG(END - START)       /* The image's length, in a vector that Arm leaves unused. */
        *(.text .text.* .rodata .rodata.*)
        END = .;
    }
    .data 0x20000000 : { *(.data .data.* .bss .bss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.data) == 0, "nothing here initialises mutable statics")
