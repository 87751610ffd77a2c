// Each call on secrets runs with two keys. What it leaves below its caller must be the same.
#include "check.h"
#include "schemes.h"

enum { DEPTH = 64 << 10 };

// Static, so that the addresses on the stack are the same for both keys.
static scheme chosen;
static uint8_t secret[ODDCURVE_RANDOM_SIZE], peer[ODDCURVE_P224_PUBLIC_SIZE], output[96];
static uint8_t master_public[ODDCURVE_KEY_SIZE], issued[ODDCURVE_IBS_USER_KEY_SIZE];
static uint8_t remains[DEPTH];
static size_t peer_len;
static oddcurve_signing_key signing;
static oddcurve_exchange_key exchanging;
static oddcurve_ibs_master_key master;

static void planted(void) {
    volatile uint8_t copy[sizeof secret];
    for (size_t i = 0; i < sizeof copy; i++) copy[i] = secret[i];
}

static void make_signing_key(void) {
    OK(oddcurve_signing_key_from_random(&signing, chosen.signing, ALL(secret)));
}

static void encode_signing_key(void) {
    OK(oddcurve_signing_key_to_bytes(output, ODDCURVE_KEY_SIZE, &signing));
}

static void sign(void) {
    OK(oddcurve_sign(output, oddcurve_signature_size(&signing), &signing, TEXT("frame"), NULL));
}

static void make_exchange_key(void) {
    OK(oddcurve_exchange_key_from_random(&exchanging, chosen.exchange, ALL(secret)));
}

static void exchange(void) {
    size_t len = oddcurve_exchange_secret_size(&exchanging);
    OK(oddcurve_exchange(output, len, &exchanging, peer, peer_len));
}

static void make_master_key(void) {
    OK(oddcurve_ibs_master_key_from_random(&master, chosen.ibs_signing, ALL(secret)));
}

static void extract(void) {
    OK(oddcurve_ibs_master_key_public(ALL(master_public), &master));
    OK(oddcurve_ibs_extract(ALL(issued), &master, TEXT("device"), NULL));
}

static void import_user_key(void) {
    OK(oddcurve_ibs_user_key_from_bytes(&signing, chosen.ibs_signing, ALL(master_public),
                                        TEXT("device"), ALL(issued)));
}

// Moves the dead stack to `remains`, and leaves zeros.
static void collect(void) {
    uint8_t frame[DEPTH];
    volatile uint8_t *volatile dead = frame;
    for (size_t i = 0; i < DEPTH; i++) remains[i] = dead[i], dead[i] = 0;
}

// Whether the last of the calls leaves anything that depends on the secret.
static int leaks(void (*const *calls)(void), int count) {
    static uint8_t before[DEPTH];
    // The first round binds symbols and detects the processor.
    for (int round = 0; round < 3; round++) {
        memcpy(before, remains, DEPTH);
        for (size_t i = 0; i < sizeof secret; i++) secret[i] = (uint8_t)(37 * i + (size_t)round);
        for (int i = 0; i < count; i++) {
            collect();
            calls[i]();
        }
        collect();
    }
    return memcmp(before, remains, DEPTH) != 0;
}

// Checks each of the calls, after those before it.
#define CLEAN(...)                                                                                 \
    do {                                                                                           \
        void (*const calls[])(void) = {__VA_ARGS__};                                               \
        for (int count = 1; count <= (int)(sizeof calls / sizeof *calls); count++) {               \
            printf("%s: call %d of %s\n", chosen.name, count, #__VA_ARGS__);                       \
            CHECK(!leaks(calls, count));                                                           \
        }                                                                                          \
    } while (0)

int main(void) {
    void (*const plant)(void) = planted;
    CHECK(leaks(&plant, 1));

    for (int index = 0; index < SCHEME_COUNT; index++) {
        chosen = scheme_at(index);
        if (chosen.signing) CLEAN(make_signing_key, encode_signing_key, sign);
        if (chosen.ibs_signing) CLEAN(make_master_key, extract, import_user_key, sign);
        if (chosen.exchange) {
            OK(oddcurve_exchange_key_from_random(&exchanging, chosen.exchange, ALL(BOB)));
            peer_len = oddcurve_exchange_public_size(&exchanging);
            OK(oddcurve_exchange_key_public(peer, peer_len, &exchanging));
            CLEAN(make_exchange_key, exchange);
        }
    }
}
