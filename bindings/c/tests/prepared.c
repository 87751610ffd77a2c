// Prepared keys and devices give the plain keys' verdicts, alone and mixed in one batch.
#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include "schemes.h"

#include <pthread.h>

enum { SIGNERS = 3 * 8, ITEMS = 200 };

static oddcurve_signing_key keys[SIGNERS];
static oddcurve_prepared_key *prepared[SIGNERS];
static oddcurve_verifying_key pub;
static oddcurve_ibs_public_key centre;
static uint8_t signatures[ITEMS][ODDCURVE_IBS_SIGNATURE_SIZE], data[ITEMS];
static oddcurve_prepared_item items[ITEMS];
static oddcurve_status verdicts[ITEMS];

// Each scheme's key, and each one's device, with each size of table.
static void prepare_all(void) {
    uint8_t bytes[ODDCURVE_KEY_SIZE], issued[ODDCURVE_IBS_USER_KEY_SIZE];
    size_t n = 0;
    for (int i = 0; i < SCHEME_COUNT; i++) {
        const scheme s = scheme_at(i);
        for (uint32_t table = 0; s.signing && table < 3; table++, n++) {
            OK(oddcurve_signing_key_generate(&keys[n], s.signing));
            OK(oddcurve_signing_key_public(ALL(bytes), &keys[n]));
            OK(oddcurve_verifying_key_from_bytes(&pub, s.verifying, ALL(bytes), NULL));
            OK(oddcurve_prepare(&prepared[n], &pub, table));
        }
        for (uint32_t table = 0; s.ibs_signing && table < 3; table++, n++) {
            oddcurve_ibs_master_key master;
            OK(oddcurve_ibs_master_key_generate(&master, s.ibs_signing));
            OK(oddcurve_ibs_master_key_public(ALL(bytes), &master));
            OK(oddcurve_ibs_public_key_from_bytes(&centre, s.ibs_verifying, ALL(bytes)));
            OK(oddcurve_ibs_extract(ALL(issued), &master, ALL(BOB), NULL));
            OK(oddcurve_ibs_user_key_from_bytes(&keys[n], s.ibs_signing, ALL(bytes), ALL(BOB),
                                                ALL(issued)));
            OK(oddcurve_sign(ALL(signatures[0]), &keys[n], NULL, 0, NULL));
            OK(oddcurve_ibs_prepare_device(&prepared[n], &centre, ALL(BOB), ALL(signatures[0]),
                                           table));
        }
    }
    CHECK(n == SIGNERS);
}

// The items take turns among `signers` keys from `first` on. Two in every five are spoiled.
static void test_batch(size_t first, size_t signers, const oddcurve_options *options,
                       uint32_t flags) {
    for (size_t i = 0; i < ITEMS; i++) {
        const size_t n = first + i % signers, size = oddcurve_signature_size(&keys[n]);
        const oddcurve_status signing =
            oddcurve_sign(signatures[i], size, &keys[n], data, i, options);
        items[i] = (oddcurve_prepared_item){
            prepared[n], {data, i - (i % 5 == 3)}, {signatures[i], size - (i % 5 == 4)}};
        const oddcurve_status spoiled[] = {0, 0, 0, ODDCURVE_ERROR_BAD_SIGNATURE,
                                           ODDCURVE_ERROR_LENGTH};
        verdicts[i] = oddcurve_prepared_verify(prepared[n], data, items[i].data.len, signatures[i],
                                               items[i].signature.len, options);
        CHECK(verdicts[i] == (signing ? ODDCURVE_ERROR_UNSUPPORTED : spoiled[i % 5]));
    }
    static oddcurve_status together[ITEMS];
    CHECK(oddcurve_prepared_verify_batch(together, items, ITEMS, options, flags) ==
          (verdicts[0] ? verdicts[0] : verdicts[3]));
    CHECK(!memcmp(together, verdicts, sizeof verdicts));
}

static void start(void) {
}

static void test_mistakes(void) {
    oddcurve_prepared_key *key = prepared[0];
    FAILS(INVALID_ARGUMENT, oddcurve_prepare(&key, &pub, ODDCURVE_TABLE_LARGE + 1));
    CHECK(!key);
    FAILS(LENGTH, oddcurve_ibs_prepare_device(&key, &centre, ALL(BOB), ALL(BOB), 0));
    EACH_NULL(2, oddcurve_prepare(P(0, &key), P(1, &pub), 0));
    EACH_NULL(4, oddcurve_ibs_prepare_device(P(0, &key), P(1, &centre), P(2, BOB), 1,
                                             P(3, *signatures), 96, 0));
    EACH_NULL(3, oddcurve_prepared_verify(P(0, prepared[0]), P(1, BOB), 1, P(2, BOB), 1, NULL));
    EACH_NULL(2, oddcurve_prepared_verify_batch(P(0, verdicts), P(1, items), 1, NULL, 0));
    items[1].key = NULL;
    FAILS(NULL_POINTER, oddcurve_prepared_verify_batch(verdicts, items, 2, NULL, 0));
    FAILS(NULL_POINTER, verdicts[0]);
    OK(oddcurve_prepared_verify_batch(NULL, NULL, 0, NULL, 0));
    oddcurve_prepared_key_free(NULL);
}

static void *test_all(void *unused) {
    const oddcurve_options raw = {.mode = ODDCURVE_MODE_RAW},
                           ph = {.mode = ODDCURVE_MODE_ED25519PH};
    prepare_all();
    for (size_t first = 0; first < SIGNERS; first += 3) test_batch(first, 3, NULL, 0);
    test_batch(0, SIGNERS, &raw, ODDCURVE_BATCH_ALL_CORES);
    test_batch(0, SIGNERS, &ph, 0);
    test_mistakes();
    // The sanitizer finds what this leaves.
    for (size_t n = 0; n < SIGNERS; n++)
        oddcurve_prepared_key_free(prepared[n]), prepared[n] = NULL;
    memset(items, 0, sizeof items);
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_attr_t attributes;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, 128 << 10));
    CHECK(!pthread_create(&thread, &attributes, test_all, NULL) && !pthread_join(thread, NULL));
    return 0;
}
