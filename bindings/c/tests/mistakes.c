// Bad arguments give the status that names them, and leave no result behind.
#define _POSIX_C_SOURCE 200809L
#include "check.h"

static oddcurve_signing_key key;
static oddcurve_verifying_key pub;
static oddcurve_exchange_key own;
static oddcurve_ibs_master_key master;
static oddcurve_ibs_public_key centre;
static oddcurve_signer signer;
static oddcurve_verifier verifier;
static uint8_t bytes[ODDCURVE_KEY_SIZE], signature[ODDCURVE_JQ255_SIGNATURE_SIZE];

static void start(void) {
    OK(oddcurve_ibs_master_key_from_random(&master, oddcurve_jq255e_ibs_signing, ALL(ALICE)));
    OK(oddcurve_exchange_key_from_random(&own, oddcurve_jq255e_exchange, ALL(ALICE)));
    OK(oddcurve_signing_key_from_random(&key, oddcurve_jq255e_signing, ALL(ALICE)));
    OK(oddcurve_signing_key_public(ALL(bytes), &key));
    OK(oddcurve_verifying_key_from_bytes(&pub, oddcurve_jq255e_verifying, ALL(bytes), NULL));
    OK(oddcurve_ibs_public_key_from_bytes(&centre, oddcurve_jq255e_ibs_verifying, ALL(bytes)));
    OK(oddcurve_sign(ALL(signature), &key, NULL, 0, NULL));
    OK(oddcurve_signer_start(&signer, &key, NULL));
    OK(oddcurve_verifier_start(&verifier, &pub, ALL(signature), NULL));
}

static void test_null_pointers(void) {
    uint8_t out[ODDCURVE_IBS_SIGNATURE_SIZE] = {0};
    oddcurve_status verdict;
    const oddcurve_bytes peer = {ALL(bytes)};
    const oddcurve_signed_item item = {peer, peer, peer};
    const oddcurve_signing_scheme signing = oddcurve_jq255e_signing;
    const oddcurve_verifying_scheme verifying = oddcurve_jq255e_verifying;
    const oddcurve_exchange_scheme exchange = oddcurve_jq255e_exchange;
    const oddcurve_ibs_signing_scheme ibs = oddcurve_jq255e_ibs_signing;

    EACH_NULL(2, oddcurve_signing_key_generate(P(0, &key), P(1, signing)));
    EACH_NULL(3, oddcurve_signing_key_from_random(P(0, &key), P(1, signing), P(2, ALICE), 32));
    EACH_NULL(3, oddcurve_signing_key_from_bytes(P(0, &key), P(1, signing), P(2, ALICE), 32));
    EACH_NULL(2, oddcurve_signing_key_to_bytes(P(0, out), 32, P(1, &key)));
    EACH_NULL(2, oddcurve_signing_key_public(P(0, out), 32, P(1, &key)));
    EACH_NULL(3, oddcurve_sign(P(0, out), 48, P(1, &key), P(2, BOB), 1, NULL));
    EACH_NULL(
        3, oddcurve_verifying_key_from_bytes(P(0, &pub), P(1, verifying), P(2, bytes), 32, NULL));
    EACH_NULL(2, oddcurve_verifying_key_to_bytes(P(0, out), 32, P(1, &pub)));
    EACH_NULL(3, oddcurve_verify(P(0, &pub), P(1, BOB), 1, P(2, signature), 48, NULL));
    EACH_NULL(2, oddcurve_signer_start(P(0, &signer), P(1, &key), NULL));
    EACH_NULL(2, oddcurve_signer_update(P(0, &signer), P(1, BOB), 1));
    EACH_NULL(2, oddcurve_signer_finish(P(0, out), 48, P(1, &signer)));
    EACH_NULL(3, oddcurve_verifier_start(P(0, &verifier), P(1, &pub), P(2, signature), 48, NULL));
    EACH_NULL(2, oddcurve_verifier_update(P(0, &verifier), P(1, BOB), 1));
    EACH_NULL(1, oddcurve_verifier_finish(P(0, &verifier)));

    EACH_NULL(2, oddcurve_exchange_key_generate(P(0, &own), P(1, exchange)));
    EACH_NULL(3, oddcurve_exchange_key_from_random(P(0, &own), P(1, exchange), P(2, ALICE), 32));
    EACH_NULL(3, oddcurve_exchange_key_from_bytes(P(0, &own), P(1, exchange), P(2, ALICE), 32));
    EACH_NULL(2, oddcurve_exchange_key_to_bytes(P(0, out), 32, P(1, &own)));
    EACH_NULL(2, oddcurve_exchange_key_public(P(0, out), 32, P(1, &own)));
    EACH_NULL(3, oddcurve_exchange(P(0, out), 32, P(1, &own), P(2, bytes), 32));
    EACH_NULL(2, oddcurve_p224_convert(P(0, out), 57, P(1, bytes), 29));
    EACH_NULL(3, oddcurve_nistp224_multiply(P(0, out), 28, P(1, bytes), 28, P(2, BOB), 28));
    EACH_NULL(2, oddcurve_nistp224_exponent_from_random(P(0, out), 28, P(1, BOB), 28));

    EACH_NULL(2, oddcurve_ibs_master_key_generate(P(0, &master), P(1, ibs)));
    EACH_NULL(3, oddcurve_ibs_master_key_from_random(P(0, &master), P(1, ibs), P(2, ALICE), 32));
    EACH_NULL(3, oddcurve_ibs_master_key_from_bytes(P(0, &master), P(1, ibs), P(2, ALICE), 32));
    EACH_NULL(2, oddcurve_ibs_master_key_to_bytes(P(0, out), 32, P(1, &master)));
    EACH_NULL(2, oddcurve_ibs_master_key_public(P(0, out), 32, P(1, &master)));
    EACH_NULL(3, oddcurve_ibs_extract(P(0, out), 64, P(1, &master), P(2, BOB), 1, NULL));
    EACH_NULL(5, oddcurve_ibs_user_key_from_bytes(P(0, &key), P(1, ibs), P(2, bytes), 32, P(3, BOB),
                                                  1, P(4, out), 64));
    EACH_NULL(3, oddcurve_ibs_public_key_from_bytes(
                     P(0, &centre), P(1, oddcurve_jq255e_ibs_verifying), P(2, bytes), 32));
    EACH_NULL(2, oddcurve_ibs_public_key_to_bytes(P(0, out), 32, P(1, &centre)));
    EACH_NULL(4, oddcurve_ibs_verify(P(0, &centre), P(1, BOB), 1, P(2, BOB), 1, P(3, out), 96));
    EACH_NULL(4, oddcurve_ibs_verifier_start(P(0, &verifier), P(1, &centre), P(2, BOB), 1,
                                             P(3, out), 96));

    EACH_NULL(3, oddcurve_sign_batch(P(0, out), 48, P(1, &key), P(2, &peer), 1, NULL, 0));
    EACH_NULL(3, oddcurve_verify_batch(P(0, &verdict), P(1, verifying), P(2, &item), 1, NULL, 0));
    EACH_NULL(
        4, oddcurve_exchange_batch(P(0, out), 32, P(1, &verdict), P(2, &own), P(3, &peer), 1, 0));
    EACH_NULL(3, oddcurve_ibs_verify_batch(P(0, &verdict), P(1, &centre), P(2, &item), 1, 0));

    for (int chosen = 0; chosen < 3; chosen++) {
        CHECK(!oddcurve_nistp224(P(0, out), P(1, oddcurve_nistp224_base), P(2, BOB)));
        CHECK(!oddcurve_nistp224_56(P(0, out), P(1, oddcurve_nistp224_56_base), P(2, BOB)));
    }
    CHECK(!oddcurve_nistp224_exponent(NULL, BOB) && !oddcurve_nistp224_exponent(out, NULL));
    CHECK(!oddcurve_signature_size(NULL));
    CHECK(!oddcurve_exchange_public_size(NULL) && !oddcurve_exchange_secret_size(NULL));
    oddcurve_signing_key_wipe(NULL);
    oddcurve_exchange_key_wipe(NULL);
    oddcurve_ibs_master_key_wipe(NULL);
    oddcurve_signer_wipe(NULL);
    oddcurve_wipe(NULL, 1);
}

static void test_bad_bytes(void) {
    uint8_t zeros[32] = {0}, ones[48], out[32];
    memset(ones, 0xff, sizeof ones);
    start();
    FAILS(LENGTH, oddcurve_verify(&pub, NULL, 0, signature, sizeof signature - 1, NULL));
    FAILS(LENGTH, oddcurve_verify(&pub, BOB, SIZE_MAX, ALL(signature), NULL));
    FAILS(LENGTH, oddcurve_sign(signature, SIZE_MAX, &key, NULL, 0, NULL));
    FAILS(LENGTH, oddcurve_sign(signature, sizeof signature - 1, &key, NULL, 0, NULL));
    CHECK(is_zero(signature, sizeof signature - 1));
    FAILS(SCALAR_OUT_OF_RANGE, oddcurve_verify(&pub, NULL, 0, ALL(ones), NULL));
    FAILS(IDENTITY, oddcurve_exchange(ALL(out), &own, ALL(zeros)));
    FAILS(ELEMENT_OUT_OF_RANGE, oddcurve_exchange(ALL(out), &own, ones, 32));
    FAILS(LENGTH, oddcurve_signing_key_from_random(&key, oddcurve_jq255e_signing, ALICE, 31));
    FAILS(ZERO_KEY, oddcurve_signing_key_from_bytes(&key, oddcurve_jq255e_signing, ALL(zeros)));

    const oddcurve_options lax = {.rules = ODDCURVE_RULES_OPENSSL};
    FAILS(SMALL_ORDER,
          oddcurve_verifying_key_from_bytes(&pub, oddcurve_ed25519_verifying, ALL(zeros), NULL));
    OK(oddcurve_verifying_key_from_bytes(&pub, oddcurve_ed25519_verifying, ALL(zeros), &lax));
}

static void test_empty_objects(void) {
    start();
    // The empty message is signed, so only the lost piece can make this fail.
    FAILS(NULL_POINTER, oddcurve_verifier_update(&verifier, NULL, 1));
    FAILS(UNINITIALIZED, oddcurve_verifier_finish(&verifier));
    oddcurve_signer_wipe(&signer);
    FAILS(UNINITIALIZED, oddcurve_signer_update(&signer, NULL, 0));
    FAILS(UNINITIALIZED, oddcurve_sign(ALL(signature), (const void *)&own, NULL, 0, NULL));

    FAILS(LENGTH, oddcurve_signing_key_from_bytes(&key, oddcurve_jq255e_signing, NULL, 0));
    CHECK(is_zero(&key, sizeof key));
    FAILS(UNINITIALIZED, oddcurve_sign(ALL(signature), &key, NULL, 0, NULL));
    memset(&key, 0xa5, sizeof key);
    FAILS(UNINITIALIZED, oddcurve_sign(ALL(signature), &key, NULL, 0, NULL));

    CHECK(!is_zero(ALL(bytes)));
    oddcurve_wipe(ALL(bytes));
    CHECK(is_zero(ALL(bytes)));
}

#define SIGN_WITH(...) oddcurve_sign(out, size, &key, NULL, 0, &(oddcurve_options){__VA_ARGS__})

static void test_bad_options(void) {
    uint8_t out[ODDCURVE_ED25519_SIGNATURE_SIZE], context[256] = {0};
    size_t size = ODDCURVE_JQ255_SIGNATURE_SIZE;
    const uint32_t named = ODDCURVE_MODE_DIGEST_NAMED;
    start();
    FAILS(INVALID_ARGUMENT, SIGN_WITH(.mode = ODDCURVE_MODE_DIGEST_BLAKE3 + 1));
    FAILS(INVALID_ARGUMENT, SIGN_WITH(.rules = ODDCURVE_RULES_ZIP215 + 1));
    FAILS(INVALID_ARGUMENT, SIGN_WITH(.reserved[7] = 1));
    FAILS(NULL_POINTER, SIGN_WITH(.seed_len = 1));
    FAILS(UNSUPPORTED, SIGN_WITH(.rules = ODDCURVE_RULES_ZIP215));
    FAILS(UNSUPPORTED, SIGN_WITH(.hash_name = "md5", .hash_name_len = 3));
    FAILS(INVALID_HASH_NAME, SIGN_WITH(.mode = named, .hash_name = "md5"));
    FAILS(INVALID_HASH_NAME, SIGN_WITH(.mode = named, .hash_name = "md5", .hash_name_len = 4));
    FAILS(INVALID_HASH_NAME, SIGN_WITH(.mode = named, .hash_name = "\xff", .hash_name_len = 1));

    size = sizeof out;
    OK(oddcurve_signing_key_from_random(&key, oddcurve_ed25519_signing, ALL(ALICE)));
    FAILS(UNSUPPORTED, SIGN_WITH(.context = context, .context_len = 1));
    FAILS(INVALID_CONTEXT, SIGN_WITH(.mode = ODDCURVE_MODE_ED25519CTX));
    FAILS(INVALID_CONTEXT,
          SIGN_WITH(.mode = ODDCURVE_MODE_ED25519PH, .context = context, .context_len = 256));
}

static void test_bad_digests(void) {
    static const uint8_t digest[64];
    const uint32_t named = ODDCURVE_MODE_DIGEST_NAMED;
    const oddcurve_options sha256[] = {{.mode = ODDCURVE_MODE_DIGEST_SHA256},
                                       {.mode = named, .hash_name = "sha256", .hash_name_len = 6}};
    const oddcurve_options other = {.mode = named, .hash_name = "md5", .hash_name_len = 3};
    const size_t lengths[] = {0, 31, 33, 64};
    uint8_t out[2 * sizeof signature];
    oddcurve_status verdicts[2];
    start();
    FAILS(LENGTH, oddcurve_sign(ALL(signature), &key, NULL, 0, &other));
    for (const oddcurve_options *options = sha256; options < sha256 + 2; options++) {
        OK(oddcurve_sign(ALL(signature), &key, digest, 32, options));
        for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
            const oddcurve_bytes both[] = {{digest, 32}, {digest, lengths[i]}};
            const oddcurve_signed_item items[] = {{{ALL(bytes)}, both[1], {ALL(signature)}},
                                                  {{ALL(bytes)}, both[0], {ALL(signature)}}};
            FAILS(LENGTH, oddcurve_sign(out, sizeof signature, &key, digest, lengths[i], options));
            FAILS(LENGTH, oddcurve_verify(&pub, digest, lengths[i], ALL(signature), options));
            FAILS(LENGTH, oddcurve_sign_batch(ALL(out), &key, both, 2, options, 0));
            CHECK(is_zero(ALL(out)));
            FAILS(LENGTH,
                  oddcurve_verify_batch(verdicts, oddcurve_jq255e_verifying, items, 2, options, 0));
            OK(verdicts[1]);
        }
    }
}

static void test_bad_batches(void) {
    uint8_t out[64];
    oddcurve_status verdicts[2];
    oddcurve_bytes peers[] = {{ALL(bytes)}, {ALL(bytes)}};
    start();
    FAILS(LENGTH, oddcurve_sign_batch(ALL(out), &key, peers, 2, NULL, 0));
    FAILS(LENGTH, oddcurve_sign_batch(ALL(out), &key, peers, SIZE_MAX, NULL, 0));
    FAILS(LENGTH, oddcurve_exchange_batch(ALL(out), verdicts, &own, peers, 1, 0));
    FAILS(INVALID_ARGUMENT, oddcurve_exchange_batch(ALL(out), verdicts, &own, peers, 2, 2));
    OK(oddcurve_exchange_batch(ALL(out), verdicts, &own, peers, 2, 0));
    peers[1].data = NULL;
    FAILS(NULL_POINTER, oddcurve_exchange_batch(ALL(out), verdicts, &own, peers, 2, 0));
    FAILS(NULL_POINTER, verdicts[0]);
    FAILS(NULL_POINTER, verdicts[1]);
    CHECK(is_zero(ALL(out)));
}

// Rust panics when it cannot start threads, and no thread can have a stack of 2^60 bytes.
static void test_a_panic_stays_inside(void) {
    oddcurve_signed_item items[64] = {{{NULL, 0}, {NULL, 0}, {NULL, 0}}};
    oddcurve_status verdicts[64];
    CHECK(!setenv("RUST_MIN_STACK", "1152921504606846976", 1));
    fputs("mistakes: a panic's message is expected here\n", stderr);
    FAILS(INTERNAL, oddcurve_verify_batch(verdicts, oddcurve_jq255e_verifying, items, 64, NULL,
                                          ODDCURVE_BATCH_ALL_CORES));
    FAILS(INTERNAL, verdicts[63]);
    FAILS(LENGTH, oddcurve_verify_batch(verdicts, oddcurve_jq255e_verifying, items, 64, NULL, 0));
}

static void test_messages(void) {
    const char *unknown = oddcurve_status_message(-1);
    for (int status = 0; status <= ODDCURVE_ERROR_OVERLAP; status++) {
        CHECK(strcmp(oddcurve_status_message(status), unknown));
        CHECK(strcmp(oddcurve_status_message(status), oddcurve_status_message(status + 1)));
    }
}

int main(void) {
    test_null_pointers();
    test_bad_bytes();
    test_empty_objects();
    test_bad_options();
    test_bad_digests();
    test_bad_batches();
    test_a_panic_stays_inside();
    test_messages();
    return 0;
}
