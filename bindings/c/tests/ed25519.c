// What only Ed25519 has: signing a ready digest in Ed25519ph, rules, and conversion to X25519.
#include "check.h"

// SHA-512 of "abc".
#define DIGEST                                                                                     \
    "\xdd\xaf\x35\xa1\x93\x61\x7a\xba\xcc\x41\x73\x49\xae\x20\x41\x31"                             \
    "\x12\xe6\xfa\x4e\x89\xa9\x7e\xa2\x0a\x9e\xee\xe6\x4b\x55\xd3\x9a"                             \
    "\x21\x92\x99\x2a\x27\x4f\xc1\xa8\x36\xba\x3c\x23\xa3\xfe\xeb\xbd"                             \
    "\x45\x4d\x44\x23\x64\x3c\xe8\x0e\x2a\x9a\xc9\x4f\xa5\x4c\xa4\x9f"

static oddcurve_signing_key key;
static oddcurve_verifying_key pub;
static uint8_t bytes[ODDCURVE_KEY_SIZE];

static void start(void) {
    OK(oddcurve_signing_key_from_random(&key, oddcurve_ed25519_signing, ALL(ALICE)));
    OK(oddcurve_signing_key_public(ALL(bytes), &key));
    OK(oddcurve_verifying_key_from_bytes(&pub, oddcurve_ed25519_verifying, ALL(bytes), NULL));
}

static void test_digest(void) {
    oddcurve_options whole = {.mode = ODDCURVE_MODE_ED25519PH, .context = BOB, .context_len = 3};
    oddcurve_options ready = whole;
    ready.mode = ODDCURVE_MODE_ED25519PH_DIGEST;
    uint8_t signature[ODDCURVE_ED25519_SIGNATURE_SIZE], same[sizeof signature];
    start();
    OK(oddcurve_sign(ALL(signature), &key, TEXT("abc"), &whole));
    OK(oddcurve_sign(ALL(same), &key, TEXT(DIGEST), &ready));
    CHECK(!memcmp(signature, same, sizeof same));
    OK(oddcurve_verify(&pub, TEXT(DIGEST), ALL(signature), &ready));
    FAILS(BAD_SIGNATURE, oddcurve_verify(&pub, TEXT(DIGEST), ALL(signature), &whole));
    FAILS(LENGTH, oddcurve_sign(ALL(same), &key, TEXT("abc"), &ready));

    const oddcurve_signed_item items[] = {{{ALL(bytes)}, {TEXT(DIGEST)}, {ALL(signature)}},
                                          {{ALL(bytes)}, {TEXT("abc")}, {ALL(signature)}}};
    oddcurve_status verdicts[2];
    FAILS(LENGTH, oddcurve_verify_batch(verdicts, oddcurve_ed25519_verifying, items, 2, &ready, 0));
    OK(verdicts[0]);

    // A stream would hash the digest again.
    oddcurve_signer signer;
    oddcurve_verifier verifier;
    FAILS(UNSUPPORTED, oddcurve_signer_start(&signer, &key, &ready));
    FAILS(UNSUPPORTED, oddcurve_verifier_start(&verifier, &pub, ALL(signature), &ready));

    // With the identity as key and commitment, S = 0 is valid unless the call's rules are strict.
    const uint8_t odd[64] = {1};
    ready.rules = ODDCURVE_RULES_OPENSSL;
    OK(oddcurve_verifying_key_from_bytes(&pub, oddcurve_ed25519_verifying, odd, 32, &ready));
    OK(oddcurve_verify(&pub, TEXT(DIGEST), ALL(odd), &ready));
    ready.rules = ODDCURVE_RULES_STRICT;
    FAILS(SMALL_ORDER, oddcurve_verify(&pub, TEXT(DIGEST), ALL(odd), &ready));
    FAILS(SMALL_ORDER, oddcurve_verifying_key_to_x25519(ALL(bytes), &pub));
}

// With NULL, a key follows the rules that decoded it. Options name their own.
static void test_kept_rules(void) {
    const uint8_t odd[64] = {1};
    const oddcurve_options lax = {.rules = ODDCURVE_RULES_ZIP215}, strict = {0};
    oddcurve_prepared_key *keys[2];
    oddcurve_verifier verifier;
    start();
    OK(oddcurve_prepare(&keys[0], &pub, ODDCURVE_TABLE_SMALL));
    OK(oddcurve_verifying_key_from_bytes(&pub, oddcurve_ed25519_verifying, odd, 32, &lax));
    OK(oddcurve_prepare(&keys[1], &pub, ODDCURVE_TABLE_SMALL));
    OK(oddcurve_verify(&pub, NULL, 0, ALL(odd), NULL));
    FAILS(SMALL_ORDER, oddcurve_verify(&pub, NULL, 0, ALL(odd), &strict));
    OK(oddcurve_verifier_start(&verifier, &pub, ALL(odd), NULL));
    OK(oddcurve_verifier_finish(&verifier));
    OK(oddcurve_prepared_verify(keys[1], NULL, 0, ALL(odd), NULL));

    const oddcurve_prepared_item items[] = {{keys[0], {NULL, 0}, {ALL(odd)}},
                                            {keys[1], {NULL, 0}, {ALL(odd)}}};
    oddcurve_status verdicts[2];
    FAILS(BAD_SIGNATURE, oddcurve_prepared_verify_batch(verdicts, items, 2, NULL, 0));
    OK(verdicts[1]);
    FAILS(BAD_SIGNATURE, oddcurve_prepared_verify_batch(verdicts, items, 2, &strict, 0));
    FAILS(SMALL_ORDER, verdicts[1]);
    oddcurve_prepared_key_free(keys[0]), oddcurve_prepared_key_free(keys[1]);
}

static void test_conversion(void) {
    oddcurve_exchange_key converted;
    uint8_t derived[ODDCURVE_KEY_SIZE];
    EACH_NULL(2, oddcurve_signing_key_to_x25519(P(0, &converted), P(1, &key)));
    EACH_NULL(2, oddcurve_verifying_key_to_x25519(P(0, bytes), 32, P(1, &pub)));
    OK(oddcurve_signing_key_to_x25519(&converted, &key));
    OK(oddcurve_exchange_key_to_bytes(ALL(bytes), &converted));
    OK(oddcurve_exchange_key_from_bytes(&converted, oddcurve_x25519_exchange, ALL(bytes)));
    OK(oddcurve_exchange_key_public(ALL(derived), &converted));
    OK(oddcurve_verifying_key_to_x25519(ALL(bytes), &pub));
    CHECK(!memcmp(bytes, derived, sizeof bytes));

    OK(oddcurve_signing_key_from_random(&key, oddcurve_jq255e_signing, ALL(ALICE)));
    OK(oddcurve_signing_key_public(ALL(bytes), &key));
    OK(oddcurve_verifying_key_from_bytes(&pub, oddcurve_jq255e_verifying, ALL(bytes), NULL));
    FAILS(SCHEME_MISMATCH, oddcurve_signing_key_to_x25519(&converted, &key));
    FAILS(SCHEME_MISMATCH, oddcurve_verifying_key_to_x25519(ALL(bytes), &pub));
}

int main(void) {
    test_digest();
    test_kept_rules();
    test_conversion();
    return 0;
}
