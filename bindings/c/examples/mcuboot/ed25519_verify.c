// MCUboot's ED25519_verify, on oddcurve. Build this file in place of ext/fiat/src/curve25519.c.
#include <oddcurve.h>

// Returns 1 if the signature is valid, and otherwise 0.
int ED25519_verify(const uint8_t *message, size_t message_len, const uint8_t signature[64],
                   const uint8_t public_key[32]) {
    return oddcurve_ed25519_verify(public_key, 32, message, message_len, signature, 64) ==
           ODDCURVE_OK;
}
