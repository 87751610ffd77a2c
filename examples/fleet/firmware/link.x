/* The nRF51822 has 256 KiB of flash and 16 KiB of RAM. The last 4 KiB of flash hold the keys. */
ENTRY(reset)

SECTIONS {
    .text 0 : {
        LONG(0x20004000)        /* The first stack pointer. */
        LONG(reset | 1)
        LONG(restart | 1)       /* NMI */
        LONG(restart | 1)       /* HardFault */
        *(.text .text.* .rodata .rodata.*)
    }
    .data 0x20000000 : { *(.data .data.* .bss .bss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

OWN_KEY = 0x3f000;
GATEWAY_KEY = 0x3f800;

ASSERT(SIZEOF(.data) == 0, "nothing here initialises mutable statics")
