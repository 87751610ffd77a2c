// SHA-256 (FIPS 180-4), which MCUboot has of its own.
#pragma once

#include <stddef.h>
#include <stdint.h>

void sha256(uint8_t digest[32], const uint8_t *data, uint32_t size);
