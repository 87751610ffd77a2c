// Data that another thread rewrites while it is signed never gives one nonce two responses.
#define _POSIX_C_SOURCE 200809L
#include "check.h"

#include <pthread.h>
#include <time.h>

enum { ROUNDS = 3 };
static uint8_t data[1 << 16];

static void *scribble(void *unused) {
    volatile uint8_t *last = &data[sizeof data - 1];
    for (;; nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL)) *last = !*last;
    return unused;
}

// Each call gives the signature of one of the data's two states, or says that the data changed.
static void test(const oddcurve_signing_key *key) {
    const oddcurve_options raw = {.mode = ODDCURVE_MODE_RAW};
    const oddcurve_bytes message = {ALL(data)};
    const size_t size = oddcurve_signature_size(key);
    uint8_t honest[2][size], signature[size];
    static uint8_t state[sizeof data];
    for (uint8_t last = 0; last < 2; last++) {
        state[sizeof state - 1] = last;
        OK(oddcurve_sign(honest[last], size, key, ALL(state), &raw));
    }
    for (int batch = 0; batch < 2; batch++) {
        for (int refusals = 0, calls = 0; refusals < ROUNDS; calls++) {
            CHECK(calls < 100000);
            const oddcurve_status status =
                batch ? oddcurve_sign_batch(ALL(signature), key, &message, 1, &raw, 0)
                      : oddcurve_sign(ALL(signature), key, ALL(data), &raw);
            if (status == ODDCURVE_OK) {
                CHECK(!memcmp(signature, honest[0], size) || !memcmp(signature, honest[1], size));
            } else {
                FAILS(MESSAGE_CHANGED, status);
                CHECK(is_zero(ALL(signature)));
                refusals++;
            }
        }
    }
}

int main(void) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, scribble, NULL));

    oddcurve_signing_key key;
    const oddcurve_signing_scheme schemes[] = {oddcurve_jq255e_signing, oddcurve_do255s_signing,
                                               oddcurve_ed25519_signing};
    for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++) {
        OK(oddcurve_signing_key_from_random(&key, schemes[i], ALL(ALICE)));
        test(&key);
    }

    oddcurve_ibs_master_key master;
    uint8_t centre[ODDCURVE_KEY_SIZE], issued[ODDCURVE_IBS_USER_KEY_SIZE];
    OK(oddcurve_ibs_master_key_from_random(&master, oddcurve_jq255e_ibs_signing, ALL(ALICE)));
    OK(oddcurve_ibs_master_key_public(ALL(centre), &master));
    OK(oddcurve_ibs_extract(ALL(issued), &master, ALL(BOB), NULL));
    OK(oddcurve_ibs_user_key_from_bytes(&key, oddcurve_jq255e_ibs_signing, ALL(centre), ALL(BOB),
                                        ALL(issued)));
    test(&key);

    CHECK(!pthread_cancel(thread) && !pthread_join(thread, NULL));
    return 0;
}
