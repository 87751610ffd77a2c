// Signing data that a callback reads.
#include "check.h"
#include "schemes.h"

static uint8_t data[40000];

typedef struct {
    size_t piece;
    int passes, failing_pass, changes, silent;
} source;

static oddcurve_status read_data(void *context, uint64_t offset, uint8_t *buffer, size_t capacity,
                                 size_t *len) {
    source *from = context;
    from->passes += offset == 0;
    if (from->passes == from->failing_pass && offset) return -5;
    if (from->silent) return ODDCURVE_OK;
    if (capacity > from->piece) capacity = from->piece;
    *len = sizeof data - offset < capacity ? sizeof data - (size_t)offset : capacity;
    memcpy(buffer, data + offset, *len);
    if (from->changes) buffer[0] = (uint8_t)from->passes;
    return ODDCURVE_OK;
}

#define SIGN(from) oddcurve_sign_reading(ALL(signature), key, read_data, from, &options)

static void test_mode(const oddcurve_signing_key *key, uint32_t mode, int passes) {
    const oddcurve_options options = {.mode = mode};
    uint8_t signature[oddcurve_signature_size(key)], whole[sizeof signature];
    if (!passes) {
        FAILS(UNSUPPORTED, SIGN(&(source){.piece = 1}));
        return;
    }
    OK(oddcurve_sign(ALL(whole), key, ALL(data), &options));
    for (size_t piece = 77; piece < sizeof data; piece *= 300) {
        source from = {.piece = piece};
        OK(SIGN(&from));
        CHECK(!memcmp(signature, whole, sizeof whole) && from.passes == passes);
    }
    CHECK(SIGN(&((source){.piece = 999, .failing_pass = passes})) == -5 && is_zero(ALL(signature)));
    if (passes == 2) FAILS(MESSAGE_CHANGED, SIGN(&((source){.piece = 999, .changes = 1})));
    FAILS(LENGTH, SIGN(&(source){.silent = 1}));
    FAILS(NULL_POINTER, oddcurve_sign_reading(ALL(signature), key, NULL, NULL, &options));
    FAILS(NULL_POINTER, oddcurve_sign_reading(ALL(signature), NULL, read_data, NULL, &options));
}

int main(void) {
    for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)(i % 251);
    for (int i = 0; i < SCHEME_COUNT; i++) {
        const scheme s = scheme_at(i);
        oddcurve_signing_key key;
        if (s.signing) {
            const int ed25519 = s.signing == oddcurve_ed25519_signing;
            OK(oddcurve_signing_key_from_random(&key, s.signing, ALL(ALICE)));
            test_mode(&key, ODDCURVE_MODE_DEFAULT, 1 + ed25519);
            test_mode(&key, ODDCURVE_MODE_RAW, 2);
            test_mode(&key, ODDCURVE_MODE_ED25519PH, ed25519);
            test_mode(&key, ODDCURVE_MODE_ED25519PH_DIGEST, 0);
            test_mode(&key, ODDCURVE_MODE_DIGEST_SHA256, 0);
        }
        if (s.ibs_signing) {
            oddcurve_ibs_master_key master;
            uint8_t bytes[ODDCURVE_KEY_SIZE], issued[ODDCURVE_IBS_USER_KEY_SIZE];
            OK(oddcurve_ibs_master_key_from_random(&master, s.ibs_signing, ALL(ALICE)));
            OK(oddcurve_ibs_master_key_public(ALL(bytes), &master));
            OK(oddcurve_ibs_extract(ALL(issued), &master, ALL(BOB), NULL));
            OK(oddcurve_ibs_user_key_from_bytes(&key, s.ibs_signing, ALL(bytes), ALL(BOB),
                                                ALL(issued)));
            test_mode(&key, ODDCURVE_MODE_DEFAULT, 2);
        }
    }
    return 0;
}
