// A heap that shows what is freed. No block is used twice, so a new one holds nothing but zeros.
#include "driver.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

ct_freed *ct_before_free;

static char heap[(size_t)1 << 30];
static atomic_size_t used;

// A block's size is in the word before it.
static size_t *size_of(void *block) {
    return (size_t *)block - 1;
}

void *aligned_alloc(size_t alignment, size_t size) {
    if (size > sizeof heap || alignment > sizeof heap) return NULL;
    size_t room = sizeof(size_t) + alignment + size, start = atomic_fetch_add(&used, room);
    if (start + room > sizeof heap) return NULL;
    char *block = heap + start + sizeof(size_t);
    block += -(uintptr_t)block & (alignment - 1);
    *size_of(block) = size;
    return block;
}

void *malloc(size_t size) {
    return aligned_alloc(16, size);
}

void *calloc(size_t count, size_t size) {
    return size && count > SIZE_MAX / size ? NULL : aligned_alloc(16, count * size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}

void free(void *block) {
    if (block && ct_before_free) ct_before_free(block, *size_of(block));
}

void *realloc(void *old, size_t size) {
    void *block = malloc(size);
    if (!block || !old) return block;
    memcpy(block, old, size < *size_of(old) ? size : *size_of(old));
    free(old);
    return block;
}
