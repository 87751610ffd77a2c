// A driver lets `oddcurve-ct --driver` run the calls of a built library. It is a shared object,
// made of heap.c and one file that defines ct_each.
#ifndef DRIVER_H
#define DRIVER_H

#include <stddef.h>
#include <stdint.h>

// Runs `call` as often as it likes. The name must last as long as the process.
typedef void ct_visit(void *context, const char *name, void (*call)(void));
typedef void ct_freed(void *block, size_t size);

// Derives operands from the secret, and visits each call of a list:
//
//   "operations"  the library's calls on secrets
//   "in_traces"   two planted leaks, named "branch" and "address"
//   "in_residue"  two more, named "stack" and "heap"
//
// The residue check leaves out a call whose name ends with "(traced only)".
void ct_each(const char *list, const uint8_t secret[64], ct_visit *visit, void *context,
             ct_freed *freed);

// If set, it sees each block before it is freed.
extern ct_freed *ct_before_free;

#endif
