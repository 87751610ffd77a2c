// One use of one scheme, on bytes that the host computed: the macros KEY, INPUT and RESULT.
#include <oddcurve.h>

#define ALL(array) (array), sizeof(array)

static const uint8_t key[] = {KEY}, input[] = {INPUT}, result[] = {RESULT};

int passes(void);

static inline int is_result(const uint8_t *bytes) {
    for (size_t i = 0; i < sizeof result; i++) {
        if (bytes[i] != result[i]) return 0;
    }
    return 1;
}

int passes(void) {
#if defined USE_verifying
    oddcurve_verifying_key pub;
    return !oddcurve_verifying_key_from_bytes(&pub, SCHEME, ALL(key), NULL) &&
           !oddcurve_verify(&pub, ALL(input), ALL(result), NULL) &&
           oddcurve_verify(&pub, input, 1, ALL(result), NULL) == ODDCURVE_ERROR_BAD_SIGNATURE;
#elif defined USE_verify
    return !SCHEME(ALL(key), ALL(input), ALL(result)) &&
           SCHEME(ALL(key), input, 1, ALL(result)) == ODDCURVE_ERROR_BAD_SIGNATURE;
#elif defined USE_signing
    oddcurve_signing_key own;
    uint8_t signature[sizeof result];
    return oddcurve_signing_key_generate(&own, SCHEME) == ODDCURVE_ERROR_NO_RANDOMNESS &&
           !oddcurve_signing_key_from_bytes(&own, SCHEME, ALL(key)) &&
           !oddcurve_sign(ALL(signature), &own, ALL(input), NULL) && is_result(signature);
#elif defined USE_exchange
    oddcurve_exchange_key own;
    uint8_t secret[sizeof result];
    return !oddcurve_exchange_key_from_bytes(&own, SCHEME, ALL(key)) &&
           !oddcurve_exchange(ALL(secret), &own, ALL(input)) && is_result(secret);
#elif defined USE_ibs_verifying
    // The input is both the identity and the message.
    oddcurve_ibs_public_key pub;
    return !oddcurve_ibs_public_key_from_bytes(&pub, SCHEME, ALL(key)) &&
           !oddcurve_ibs_verify(&pub, ALL(input), ALL(input), ALL(result)) &&
           oddcurve_ibs_verify(&pub, ALL(input), input, 1, ALL(result)) ==
               ODDCURVE_ERROR_BAD_SIGNATURE;
#elif defined USE_sealing
    // The key is the recipient's, and the input is both the randomness and the plaintext.
    uint8_t sealed[sizeof result];
    return oddcurve_seal(ALL(sealed), SCHEME, ALL(key), ALL(input), NULL) ==
               ODDCURVE_ERROR_NO_RANDOMNESS &&
           !oddcurve_seal_from_random(ALL(sealed), SCHEME, ALL(input), ALL(key), ALL(input),
                                      NULL) &&
           is_result(sealed);
#elif defined USE_opening
    oddcurve_exchange_key own;
    uint8_t opened[sizeof result];
    size_t len;
    return !oddcurve_exchange_key_from_bytes(&own, EXCHANGE, ALL(key)) &&
           oddcurve_open(ALL(opened), &len, SCHEME, &own, input, sizeof input - 1, NULL) ==
               ODDCURVE_ERROR_CANNOT_OPEN &&
           !oddcurve_open(ALL(opened), &len, SCHEME, &own, ALL(input), NULL) && is_result(opened);
#elif defined USE_guide
    oddcurve_status check_image(const uint8_t *, const uint8_t *, size_t, const uint8_t *);
    return check_image(key, ALL(input), result) == ODDCURVE_OK &&
           check_image(key, input, sizeof input - 1, result) == ODDCURVE_ERROR_BAD_SIGNATURE;
#endif
}
