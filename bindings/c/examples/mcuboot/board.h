// What both programs need of the board. They talk to QEMU, or to a debugger, by semihosting.
#pragma once

#include <stdint.h>

static inline void semihost(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static inline void print(const char *text) {
    semihost(0x04, text); // SYS_WRITE0
}

// Prints, and ends the emulation with an exit status.
static inline _Noreturn void finish(const char *text, uint32_t status) {
    const uint32_t reason[] = {0x20026, status}; // ADP_Stopped_ApplicationExit
    print(text);
    for (;;) semihost(0x20, reason); // SYS_EXIT_EXTENDED
}
