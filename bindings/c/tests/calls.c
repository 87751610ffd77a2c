// Each scheme's single calls and streams. The Go tests take the published vectors through them.
#include "check.h"
#include "schemes.h"

static oddcurve_status verify_in_pieces(oddcurve_verifier *verifier, const char *last) {
    OK(oddcurve_verifier_update(verifier, TEXT("da")));
    OK(oddcurve_verifier_update(verifier, NULL, 0));
    // A copy goes on by itself, at either alignment that its type allows.
    struct {
        _Alignas(16) uint64_t padding;
        oddcurve_verifier verifier;
    } moved = {0, *verifier};
    OK(oddcurve_verifier_update(verifier, (const uint8_t *)last, 2));
    OK(oddcurve_verifier_update(&moved.verifier, (const uint8_t *)last, 2));
    oddcurve_status verdict = oddcurve_verifier_finish(verifier);
    CHECK(oddcurve_verifier_finish(&moved.verifier) == verdict);
    FAILS(UNINITIALIZED, oddcurve_verifier_finish(verifier));
    return verdict;
}

static int has_mode(scheme s, uint32_t mode) {
    int variant = mode == ODDCURVE_MODE_ED25519CTX || mode == ODDCURVE_MODE_ED25519PH;
    if (s.name[0] == 'e') return mode <= ODDCURVE_MODE_RAW || variant;
    return !variant && (s.name[0] == 'j' || mode < ODDCURVE_MODE_DIGEST_BLAKE2S);
}

static oddcurve_options in_mode(uint32_t mode) {
    oddcurve_options options = {.mode = mode};
    if (mode == ODDCURVE_MODE_DIGEST_NAMED) options.hash_name = "1.2", options.hash_name_len = 3;
    if (mode == ODDCURVE_MODE_ED25519CTX) options.context = BOB, options.context_len = sizeof BOB;
    return options;
}

// The length of the data in each mode: that of "data", or of the digest.
static const size_t LENGTHS[] = {4, 4, 4, 4, 4, 28, 32, 48, 64, 28, 32, 28, 32, 48, 64, 32, 64, 32};

static void test_mode(scheme s, const oddcurve_signing_key *key, const oddcurve_verifying_key *pub,
                      uint32_t mode) {
    const oddcurve_options options = in_mode(mode);
    const size_t size = oddcurve_signature_size(key);
    uint8_t signature[size], streamed[size];
    if (!has_mode(s, mode)) {
        FAILS(UNSUPPORTED, oddcurve_sign(ALL(signature), key, TEXT("data"), &options));
        FAILS(UNSUPPORTED, oddcurve_verify(pub, TEXT("data"), ALL(signature), &options));
        return;
    }
    const size_t len = LENGTHS[mode];
    const uint8_t data[64] = "data", other_data[64] = "date";
    OK(oddcurve_sign(ALL(signature), key, data, len, &options));
    OK(oddcurve_verify(pub, data, len, ALL(signature), &options));
    FAILS(BAD_SIGNATURE, oddcurve_verify(pub, other_data, len, ALL(signature), &options));

    const int ed25519 = s.name[0] == 'e';
    for (uint32_t other = 0; other < mode; other++) {
        const oddcurve_options wrong = in_mode(other);
        if (!has_mode(s, other) || (ed25519 && mode == ODDCURVE_MODE_RAW)) continue;
        if (other > ODDCURVE_MODE_DIGEST_NAMED && LENGTHS[other] != len) {
            FAILS(LENGTH, oddcurve_verify(pub, data, len, ALL(signature), &wrong));
        } else {
            FAILS(BAD_SIGNATURE, oddcurve_verify(pub, data, len, ALL(signature), &wrong));
        }
    }

    oddcurve_verifier verifier;
    if (mode >= ODDCURVE_MODE_DIGEST_NAMED) {
        FAILS(UNSUPPORTED, oddcurve_verifier_start(&verifier, pub, ALL(signature), &options));
    } else {
        OK(oddcurve_verifier_start(&verifier, pub, ALL(signature), &options));
        OK(verify_in_pieces(&verifier, "ta"));
        OK(oddcurve_verifier_start(&verifier, pub, ALL(signature), &options));
        FAILS(BAD_SIGNATURE, verify_in_pieces(&verifier, "te"));
    }

    oddcurve_signer signer;
    if (mode != (ed25519 ? ODDCURVE_MODE_ED25519PH : ODDCURVE_MODE_DEFAULT)) {
        FAILS(UNSUPPORTED, oddcurve_signer_start(&signer, key, &options));
        return;
    }
    OK(oddcurve_signer_start(&signer, key, &options));
    OK(oddcurve_signer_update(&signer, TEXT("d")));
    OK(oddcurve_signer_update(&signer, TEXT("ata")));
    OK(oddcurve_signer_finish(ALL(streamed), &signer));
    CHECK(!memcmp(streamed, signature, size) && is_zero(&signer, sizeof signer));

    oddcurve_signing_key copy = *key;
    OK(oddcurve_signer_start(&signer, &copy, &options));
    oddcurve_signing_key_wipe(&copy);
    FAILS(UNINITIALIZED, oddcurve_signer_finish(ALL(streamed), &signer));
    CHECK(is_zero(ALL(streamed)));

    copy = *key;
    OK(oddcurve_signer_start(&signer, &copy, &options));
    oddcurve_signing_key_wipe(&copy);
    FAILS(UNINITIALIZED, oddcurve_signer_update(&signer, TEXT("data")));
    CHECK(is_zero(&signer, sizeof signer));
}

static void test_signatures(scheme s) {
    oddcurve_signing_key key, other;
    oddcurve_verifying_key pub;
    uint8_t secret[ODDCURVE_KEY_SIZE], bytes[ODDCURVE_KEY_SIZE], again[ODDCURVE_KEY_SIZE];
    OK(oddcurve_signing_key_generate(&key, s.signing));
    OK(oddcurve_signing_key_generate(&other, s.signing));
    OK(oddcurve_signing_key_public(ALL(bytes), &key));
    OK(oddcurve_signing_key_public(ALL(again), &other));
    CHECK(memcmp(bytes, again, sizeof bytes));

    OK(oddcurve_signing_key_from_random(&other, s.signing, ALL(ALICE)));
    OK(oddcurve_signing_key_to_bytes(ALL(secret), &other));
    OK(oddcurve_signing_key_from_bytes(&key, s.signing, ALL(secret)));
    OK(oddcurve_signing_key_public(ALL(bytes), &other));
    OK(oddcurve_verifying_key_from_bytes(&pub, s.verifying, ALL(bytes), NULL));
    OK(oddcurve_verifying_key_to_bytes(ALL(again), &pub));
    CHECK(!memcmp(bytes, again, sizeof bytes));

    const size_t size = oddcurve_signature_size(&key);
    CHECK(size == (s.name[0] == 'j'   ? ODDCURVE_JQ255_SIGNATURE_SIZE
                   : s.name[0] == 'd' ? ODDCURVE_DO255_SIGNATURE_SIZE
                                      : ODDCURVE_ED25519_SIGNATURE_SIZE));
    for (uint32_t mode = 0; mode <= ODDCURVE_MODE_DIGEST_BLAKE3; mode++) {
        test_mode(s, &key, &pub, mode);
    }

    uint8_t plain[size], signature[size];
    OK(oddcurve_sign(ALL(plain), &key, ALL(BOB), NULL));
    memcpy(signature, BOB, sizeof BOB);
    OK(oddcurve_sign(ALL(signature), &key, signature, sizeof BOB, NULL));
    CHECK(!memcmp(signature, plain, size));

    const oddcurve_options seeded = {.seed = BOB, .seed_len = sizeof BOB};
    if (s.name[0] == 'e') {
        FAILS(UNSUPPORTED, oddcurve_sign(ALL(signature), &key, ALL(BOB), &seeded));
        return;
    }
    OK(oddcurve_sign(ALL(signature), &key, ALL(BOB), &seeded));
    OK(oddcurve_verify(&pub, ALL(BOB), ALL(signature), NULL));
    CHECK(memcmp(signature, plain, size));
    oddcurve_signer signer;
    OK(oddcurve_signer_start(&signer, &key, &seeded));
    OK(oddcurve_signer_update(&signer, ALL(BOB)));
    OK(oddcurve_signer_finish(ALL(plain), &signer));
    CHECK(!memcmp(signature, plain, size));
}

static void test_exchange(scheme s) {
    oddcurve_exchange_key alice, bob;
    OK(oddcurve_exchange_key_from_random(&alice, s.exchange, ALL(ALICE)));
    OK(oddcurve_exchange_key_generate(&bob, s.exchange));
    const size_t size = oddcurve_exchange_secret_size(&alice);
    const size_t public_size = oddcurve_exchange_public_size(&alice);
    CHECK(size == (s.name[0] == 'p' ? ODDCURVE_P224_SECRET_SIZE : ODDCURVE_KEY_SIZE));
    CHECK(public_size == (s.name[0] == 'p' ? ODDCURVE_P224_PUBLIC_SIZE : ODDCURVE_KEY_SIZE));

    uint8_t to_bob[public_size], to_alice[public_size], hers[size], his[size];
    OK(oddcurve_exchange_key_public(ALL(to_bob), &alice));
    OK(oddcurve_exchange_key_public(ALL(to_alice), &bob));
    OK(oddcurve_exchange_key_to_bytes(ALL(hers), &alice));
    OK(oddcurve_exchange_key_from_bytes(&alice, s.exchange, ALL(hers)));
    OK(oddcurve_exchange(ALL(hers), &alice, ALL(to_alice)));
    OK(oddcurve_exchange(ALL(his), &bob, ALL(to_bob)));
    CHECK(!memcmp(hers, his, size) && !is_zero(ALL(his)));

    FAILS(LENGTH, oddcurve_exchange(ALL(his), &bob, to_bob, public_size - 1));
    CHECK(is_zero(ALL(his)));
    oddcurve_exchange_key_wipe(&bob);
    CHECK(is_zero(&bob, sizeof bob));
}

static void test_ibs(scheme s) {
    oddcurve_ibs_master_key master;
    uint8_t bytes[ODDCURVE_KEY_SIZE], again[ODDCURVE_KEY_SIZE];
    uint8_t issued[ODDCURVE_IBS_USER_KEY_SIZE], stored[ODDCURVE_IBS_USER_KEY_SIZE];
    OK(oddcurve_ibs_master_key_generate(&master, s.ibs_signing));
    OK(oddcurve_ibs_master_key_public(ALL(bytes), &master));
    OK(oddcurve_ibs_master_key_to_bytes(ALL(again), &master));
    OK(oddcurve_ibs_master_key_from_bytes(&master, s.ibs_signing, ALL(again)));
    OK(oddcurve_ibs_extract(ALL(issued), &master, TEXT("alice"), NULL));
    oddcurve_ibs_master_key_wipe(&master);
    CHECK(is_zero(&master, sizeof master));

    oddcurve_signing_key user;
    FAILS(KEY_MISMATCH, oddcurve_ibs_user_key_from_bytes(&user, s.ibs_signing, ALL(bytes),
                                                         TEXT("bob"), ALL(issued)));
    OK(oddcurve_ibs_user_key_from_bytes(&user, s.ibs_signing, ALL(bytes), TEXT("alice"),
                                        ALL(issued)));
    OK(oddcurve_signing_key_to_bytes(ALL(stored), &user));
    OK(oddcurve_signing_key_public(ALL(again), &user));
    CHECK(!memcmp(stored, issued, sizeof issued) && !memcmp(again, bytes, sizeof bytes));

    uint8_t signature[ODDCURVE_IBS_SIGNATURE_SIZE];
    oddcurve_signer signer;
    const oddcurve_options digest = {.mode = ODDCURVE_MODE_DIGEST_SHA256};
    CHECK(oddcurve_signature_size(&user) == sizeof signature);
    FAILS(UNSUPPORTED, oddcurve_signer_start(&signer, &user, NULL));
    FAILS(UNSUPPORTED, oddcurve_sign(ALL(signature), &user, ALL(BOB), &digest));
    OK(oddcurve_sign(ALL(signature), &user, TEXT("data"), NULL));

    oddcurve_ibs_public_key pub;
    oddcurve_verifier verifier;
    OK(oddcurve_ibs_public_key_from_bytes(&pub, s.ibs_verifying, ALL(bytes)));
    OK(oddcurve_ibs_public_key_to_bytes(ALL(again), &pub));
    CHECK(!memcmp(again, bytes, sizeof bytes));
    OK(oddcurve_ibs_verify(&pub, TEXT("alice"), TEXT("data"), ALL(signature)));
    FAILS(BAD_SIGNATURE, oddcurve_ibs_verify(&pub, TEXT("bob"), TEXT("data"), ALL(signature)));
    OK(oddcurve_ibs_verifier_start(&verifier, &pub, TEXT("alice"), ALL(signature)));
    OK(verify_in_pieces(&verifier, "ta"));
    OK(oddcurve_ibs_verifier_start(&verifier, &pub, TEXT("alice"), ALL(signature)));
    FAILS(BAD_SIGNATURE, verify_in_pieces(&verifier, "te"));
}

static void test_p224(void) {
    oddcurve_exchange_key key;
    uint8_t full[ODDCURVE_P224_PUBLIC_SIZE], converted[ODDCURVE_P224_PUBLIC_SIZE];
    uint8_t compressed[ODDCURVE_P224_COMPRESSED_SIZE];
    OK(oddcurve_exchange_key_from_random(&key, oddcurve_p224_exchange, ALL(ALICE)));
    OK(oddcurve_exchange_key_public(ALL(full), &key));
    OK(oddcurve_exchange_key_public(ALL(compressed), &key));
    OK(oddcurve_p224_convert(ALL(converted), ALL(compressed)));
    CHECK(!memcmp(converted, full, sizeof full));
    OK(oddcurve_p224_convert(converted, sizeof compressed, ALL(full)));
    CHECK(!memcmp(converted, compressed, sizeof compressed));
    full[56] ^= 1;
    FAILS(NOT_ON_CURVE, oddcurve_p224_convert(ALL(converted), ALL(full)));

    // The original's callers work in place.
    uint8_t a[28], b[28], x[28], xy[56];
    CHECK(oddcurve_nistp224_exponent(a, ALICE) == 1 && oddcurve_nistp224_exponent(b, BOB) == 1);
    CHECK(oddcurve_nistp224(x, oddcurve_nistp224_base, a) == 1 && oddcurve_nistp224(x, x, b) == 1);
    CHECK(oddcurve_nistp224_56(xy, oddcurve_nistp224_56_base, b) == 1);
    CHECK(oddcurve_nistp224_56(xy, xy, a) == 1 && !memcmp(x, xy, sizeof x));

    uint8_t e[28], product[28], whole[56];
    OK(oddcurve_nistp224_exponent_from_random(ALL(e), ALICE, sizeof e));
    OK(oddcurve_nistp224_multiply(ALL(product), ALL(oddcurve_nistp224_base), ALL(e)));
    OK(oddcurve_nistp224_multiply(ALL(product), ALL(product), ALL(b)));
    OK(oddcurve_nistp224_multiply(ALL(whole), ALL(oddcurve_nistp224_56_base), ALL(e)));
    OK(oddcurve_nistp224_multiply(ALL(whole), ALL(whole), ALL(b)));
    CHECK(!memcmp(product, x, sizeof x) && !memcmp(whole, xy, sizeof xy));
    FAILS(LENGTH, oddcurve_nistp224_multiply(ALL(product), ALL(xy), ALL(e)));

    memset(x, 0xff, sizeof x);
    xy[28] ^= 1;
    FAILS(ELEMENT_OUT_OF_RANGE, oddcurve_nistp224_multiply(ALL(product), ALL(x), ALL(e)));
    FAILS(NOT_ON_CURVE, oddcurve_nistp224_multiply(ALL(whole), ALL(xy), ALL(e)));
    CHECK(oddcurve_nistp224(x, x, a) == 0 && is_zero(ALL(x)));
    CHECK(oddcurve_nistp224_56(xy, xy, a) == 0 && is_zero(ALL(xy)));
}

static void test_ed25519_in_one_call(void) {
    oddcurve_signing_key key;
    uint8_t pub[32], signature[64];
    const uint8_t identity[32] = {1};
    OK(oddcurve_signing_key_from_random(&key, oddcurve_ed25519_signing, ALL(ALICE)));
    OK(oddcurve_signing_key_public(ALL(pub), &key));
    OK(oddcurve_sign(ALL(signature), &key, TEXT("data"), NULL));
    OK(oddcurve_ed25519_verify(ALL(pub), TEXT("data"), ALL(signature)));
    FAILS(BAD_SIGNATURE, oddcurve_ed25519_verify(ALL(pub), TEXT("date"), ALL(signature)));
    FAILS(BAD_SIGNATURE, oddcurve_ed25519_verify(ALL(pub), NULL, 0, ALL(signature)));
    FAILS(SMALL_ORDER, oddcurve_ed25519_verify(ALL(identity), TEXT("data"), ALL(signature)));
    FAILS(NULL_POINTER, oddcurve_ed25519_verify(NULL, 32, TEXT("data"), ALL(signature)));
    FAILS(NULL_POINTER, oddcurve_ed25519_verify(ALL(pub), NULL, 4, ALL(signature)));
    FAILS(NULL_POINTER, oddcurve_ed25519_verify(ALL(pub), TEXT("data"), NULL, 64));
    FAILS(LENGTH, oddcurve_ed25519_verify(ALL(pub), TEXT("data"), signature, 63));
    signature[63] = 0xff;
    FAILS(SCALAR_OUT_OF_RANGE, oddcurve_ed25519_verify(ALL(pub), TEXT("data"), ALL(signature)));
}

// The command's samples.
static const char PRIVATE_LINE[] =
    "oddcurve-v1 ed25519 signing-private "
    "f0677f5270b25e6dcbb4196ea69d2615c801a073b78201e5ebb5674a48b9b32b c4419590\n";
static const char PUBLIC_LINE[] =
    "oddcurve-v1 ed25519 signing-public "
    "244d642b968afec4138d2bc44bd56f376b02d8e2fd2c3b4cb1d5cba247f4291f fa14acfa\n";

static void test_lines_and_keypairs(void) {
    const char *name = "ed25519", *secret = "signing-private", *public = "signing-public";
    uint8_t pair[64], text[2 * 32 + ODDCURVE_LINE_OVERHEAD], bytes[32];
    size_t len;
    OK(oddcurve_line_decode(ALL(pair), &len, name, secret, TEXT(PRIVATE_LINE)));
    CHECK(len == 32);
    OK(oddcurve_line_decode(pair + 32, 32, &len, name, public, TEXT(PUBLIC_LINE)));

    oddcurve_signing_key key;
    OK(oddcurve_ed25519_key_from_keypair(&key, ALL(pair)));
    OK(oddcurve_signing_key_public(ALL(bytes), &key));
    OK(oddcurve_line_encode(ALL(text), &len, name, public, ALL(bytes)));
    CHECK(len == strlen(PUBLIC_LINE) && !memcmp(text, PUBLIC_LINE, len));
    FAILS(LENGTH, oddcurve_ed25519_key_from_keypair(&key, pair, 32));
    pair[63] ^= 1;
    FAILS(KEY_MISMATCH, oddcurve_ed25519_key_from_keypair(&key, ALL(pair)));
    FAILS(UNINITIALIZED, oddcurve_signing_key_public(ALL(bytes), &key));

    text[50] ^= 1;
    FAILS(DAMAGED_LINE, oddcurve_line_decode(ALL(bytes), &len, name, public, text, len));
    FAILS(WRONG_LABEL, oddcurve_line_decode(ALL(bytes), &len, name, public, TEXT(PRIVATE_LINE)));
    FAILS(WRONG_LABEL, oddcurve_line_decode(ALL(bytes), &len, "jq255e", public, TEXT(PUBLIC_LINE)));
    FAILS(UNKNOWN_LABEL, oddcurve_line_encode(ALL(text), &len, "x25519", public, ALL(bytes)));
    FAILS(NULL_POINTER, oddcurve_line_encode(ALL(text), &len, NULL, public, ALL(bytes)));
    FAILS(INVALID_ARGUMENT, oddcurve_line_encode(ALL(text), &len, name, public, text + 8, 32));
    FAILS(LENGTH, oddcurve_line_decode(bytes, 31, &len, name, secret, TEXT(PRIVATE_LINE)));
    FAILS(LENGTH, oddcurve_line_encode(text, 100, &len, name, secret, pair, 32));
    CHECK(len == 0 && is_zero(text, 100));
}

int main(void) {
    for (int i = 0; i < SCHEME_COUNT; i++) {
        const scheme s = scheme_at(i);
        if (s.signing) test_signatures(s);
        if (s.exchange) test_exchange(s);
        if (s.ibs_signing) test_ibs(s);
    }
    test_p224();
    test_ed25519_in_one_call();
    test_lines_and_keypairs();
    return 0;
}
