// What the test programs share.
#ifndef CHECK_H
#define CHECK_H

#include <oddcurve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OK(call) expect(call, ODDCURVE_OK, __FILE__, __LINE__)
#define FAILS(cause, call) expect(call, ODDCURVE_ERROR_##cause, __FILE__, __LINE__)

// An array, or a string without its terminator, as a pointer and a length.
#define ALL(array) (array), sizeof(array)
#define TEXT(string) (const uint8_t *)(string), sizeof(string) - 1

// Makes the call with each pointer that P marks set to NULL in turn, each after `start`.
#define EACH_NULL(count, call)                                                                     \
    for (int chosen = 0; chosen < (count); chosen++) {                                             \
        start();                                                                                   \
        FAILS(NULL_POINTER, call);                                                                 \
    }
#define P(position, pointer) (chosen == (position) ? NULL : (pointer))

static inline void expect(oddcurve_status found, oddcurve_status wanted, const char *file,
                          int line) {
    if (found == wanted) return;
    fprintf(stderr, "%s:%d: \"%s\" instead of \"%s\"\n", file, line, oddcurve_status_message(found),
            oddcurve_status_message(wanted));
    exit(1);
}

static inline int is_zero(const void *memory, size_t len) {
    const uint8_t *bytes = (const uint8_t *)memory;
    while (len > 0 && bytes[len - 1] == 0) len--;
    return len == 0;
}

// Stand-ins for random bytes.
static const uint8_t ALICE[ODDCURVE_RANDOM_SIZE] = {1, 2, 3}, BOB[ODDCURVE_RANDOM_SIZE] = {4, 5, 6};

#endif
