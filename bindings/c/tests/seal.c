// Sealed messages and contexts. The test among the bindings compares their bytes with others'.
#include "check.h"
#include "schemes.h"

enum { SEALED = 4 + ODDCURVE_SEAL_OVERHEAD, FRAME = 4 + ODDCURVE_TAG_SIZE };

static scheme s;
static oddcurve_exchange_key key, sender;
static oddcurve_sealer sealer;
static oddcurve_opener opener;
static uint8_t recipient[ODDCURVE_KEY_SIZE], from[ODDCURVE_KEY_SIZE], enc[ODDCURVE_ENC_SIZE];
static uint8_t sealed[SEALED], frame[FRAME], opened[16];
static size_t len;

static void start(void) {
    OK(oddcurve_exchange_key_from_random(&key, s.exchange, ALL(ALICE)));
    OK(oddcurve_exchange_key_from_random(&sender, s.exchange, ALL(BOB)));
    OK(oddcurve_exchange_key_public(ALL(recipient), &key));
    OK(oddcurve_exchange_key_public(ALL(from), &sender));
    OK(oddcurve_seal(ALL(sealed), s.sealing, ALL(recipient), TEXT("data"), NULL));
    OK(oddcurve_sealer_start(&sealer, ALL(enc), s.sealing, ALL(recipient), NULL));
    OK(oddcurve_sealer_seal(ALL(frame), &sealer, TEXT("data"), NULL, 0));
    OK(oddcurve_opener_start(&opener, s.opening, &key, ALL(enc), NULL));
}

// Passes the status on, if it agrees with what `opened` holds.
static oddcurve_status opens(oddcurve_status status) {
    CHECK(len == (status ? 0 : 4) && !memcmp(opened, "data", len));
    CHECK(is_zero(opened + len, sizeof opened - len));
    memset(opened, 1, sizeof opened), len = 1;
    return status;
}

#define OPEN(...)                                                                                  \
    opens(oddcurve_open(ALL(opened), &len, s.opening, &key, ALL(sealed),                           \
                        &(oddcurve_open_options){__VA_ARGS__}))
#define SEAL(...)                                                                                  \
    oddcurve_seal(ALL(sealed), s.sealing, ALL(recipient), TEXT("data"),                            \
                  &(oddcurve_seal_options){__VA_ARGS__})
#define INFO .info = ALICE, .info_len = 2
#define AAD .aad = BOB, .aad_len = 2
#define FROM .sender = from, .sender_len = sizeof from

static void test_messages(void) {
    start();
    OK(OPEN(0));
    FAILS(CANNOT_OPEN, OPEN(FROM));
    OK(SEAL(INFO, AAD, .sender = &sender));
    OK(OPEN(INFO, AAD, FROM));
    FAILS(CANNOT_OPEN, OPEN(AAD, FROM));
    FAILS(CANNOT_OPEN, OPEN(INFO, FROM));
    FAILS(CANNOT_OPEN, OPEN(INFO, AAD));
    FAILS(CANNOT_OPEN, OPEN(INFO, AAD, .sender = recipient, .sender_len = sizeof recipient));

    OK(SEAL(0));
    for (size_t i = 0; i < SEALED; i++) {
        FAILS(CANNOT_OPEN,
              opens(oddcurve_open(ALL(opened), &len, s.opening, &key, sealed, i, NULL)));
        sealed[i] ^= 4;
        FAILS(CANNOT_OPEN, OPEN(0));
        sealed[i] ^= 4;
    }

    // Only the randomness makes two seals differ, and a first frame is a sealed message.
    uint8_t again[SEALED];
    OK(oddcurve_seal(ALL(again), s.sealing, ALL(recipient), TEXT("data"), NULL));
    CHECK(memcmp(again, sealed, SEALED));
    OK(oddcurve_seal_from_random(ALL(sealed), s.sealing, ALL(BOB), ALL(recipient), TEXT("data"),
                                 NULL));
    OK(oddcurve_sealer_start_from_random(&sealer, again, sizeof enc, s.sealing, ALL(BOB),
                                         ALL(recipient), NULL));
    OK(oddcurve_sealer_seal(again + sizeof enc, FRAME, &sealer, TEXT("data"), NULL, 0));
    CHECK(!memcmp(again, sealed, SEALED));

    OK(oddcurve_seal(sealed, ODDCURVE_SEAL_OVERHEAD, s.sealing, ALL(recipient), NULL, 0, NULL));
    OK(oddcurve_open(NULL, 0, &len, s.opening, &key, sealed, ODDCURVE_SEAL_OVERHEAD, NULL));
}

#define NEXT(i) opens(oddcurve_opener_open(ALL(opened), &len, &opener, ALL(frames[i]), BOB, i))
#define NUMBERED(n, i)                                                                             \
    opens(oddcurve_opener_open_numbered(ALL(opened), &len, &opener, n, ALL(frames[i]), BOB, i))

static void test_contexts(void) {
    uint8_t frames[3][FRAME];
    uint64_t number;
    start();
    OK(oddcurve_sealer_start(&sealer, ALL(enc), s.sealing, ALL(recipient),
                             &(oddcurve_seal_options){INFO, .sender = &sender}));
    for (size_t i = 0; i < 3; i++) {
        FAILS(LENGTH, oddcurve_sealer_seal(ALL(frames[i]), &sealer, TEXT("dat"), NULL, 0));
        OK(oddcurve_sealer_next_number(&number, &sealer));
        CHECK(number == i);
        OK(oddcurve_sealer_seal(ALL(frames[i]), &sealer, TEXT("data"), BOB, i));
    }
    OK(oddcurve_opener_start(&opener, s.opening, &key, ALL(enc), &(oddcurve_open_options){INFO}));
    FAILS(CANNOT_OPEN, NEXT(0));
    OK(oddcurve_opener_start(&opener, s.opening, &key, ALL(enc),
                             &(oddcurve_open_options){INFO, FROM}));
    FAILS(CANNOT_OPEN, NEXT(1));
    OK(NEXT(0));
    FAILS(CANNOT_OPEN, NEXT(0));
    OK(NUMBERED(2, 2));
    FAILS(CANNOT_OPEN, NUMBERED(1, 2));
    OK(NEXT(1));
    OK(oddcurve_opener_next_number(&number, &opener));
    CHECK(number == 2);

    static uint8_t ours[ODDCURVE_LONGEST_EXPORT + 1], theirs[ODDCURVE_LONGEST_EXPORT];
    OK(oddcurve_sealer_export(ours, sizeof theirs, &sealer, TEXT("a")));
    OK(oddcurve_opener_export(ALL(theirs), &opener, TEXT("a")));
    CHECK(!memcmp(ours, theirs, sizeof theirs));
    OK(oddcurve_opener_export(ALL(theirs), &opener, TEXT("b")));
    CHECK(memcmp(ours, theirs, 16));
    FAILS(TOO_LONG, oddcurve_sealer_export(ALL(ours), &sealer, TEXT("a")));
    CHECK(is_zero(ALL(ours)));

    oddcurve_sealer copy = sealer;
    FAILS(UNINITIALIZED, oddcurve_sealer_seal(ALL(frame), &copy, TEXT("data"), NULL, 0));
    oddcurve_sealer_wipe(&sealer), oddcurve_opener_wipe(&opener);
    CHECK(is_zero(&sealer, sizeof sealer) && is_zero(&opener, sizeof opener));
    FAILS(UNINITIALIZED, oddcurve_sealer_seal(ALL(frame), &sealer, TEXT("data"), NULL, 0));
    FAILS(UNINITIALIZED, NEXT(2));
}

static void test_mistakes(void) {
    const uint8_t zeros[32] = {0};
    start();
    FAILS(LENGTH, OPEN(.sender = from));
    FAILS(NULL_POINTER, OPEN(.sender_len = sizeof from));
    FAILS(INVALID_ARGUMENT, OPEN(.reserved[3] = 1));
    FAILS(LENGTH, oddcurve_open(opened, 3, &len, s.opening, &key, ALL(sealed), NULL));
    FAILS(UNSUPPORTED,
          oddcurve_opener_start(&opener, s.opening, &key, ALL(enc), &(oddcurve_open_options){AAD}));
    FAILS(UNSUPPORTED, oddcurve_sealer_start(&sealer, ALL(enc), s.sealing, ALL(recipient),
                                             &(oddcurve_seal_options){AAD}));
    FAILS(LENGTH, oddcurve_sealer_start(&sealer, enc, 31, s.sealing, ALL(recipient), NULL));
    CHECK(is_zero(&sealer, sizeof sealer));
    FAILS(LENGTH, oddcurve_seal(ALL(sealed), s.sealing, ALL(recipient), TEXT("dat"), NULL));
    FAILS(LENGTH, oddcurve_seal_from_random(ALL(sealed), s.sealing, NULL, 0, ALL(recipient),
                                            TEXT("data"), NULL));
    FAILS(NO_RANDOMNESS, oddcurve_seal_from_random(ALL(sealed), s.sealing, ALL(zeros),
                                                   ALL(recipient), TEXT("data"), NULL));
    CHECK(oddcurve_seal(ALL(sealed), s.sealing, ALL(zeros), TEXT("data"), NULL) &&
          is_zero(ALL(sealed)));

    // Working in place loses nothing.
    start();
    oddcurve_status verdicts[2];
    oddcurve_sealed_item items[] = {{ALL(opened), {ALL(sealed)}, NULL},
                                    {sealed + SEALED - 1, 1, {ALL(sealed)}, NULL}};
    FAILS(OVERLAP, oddcurve_open(sealed, 4, &len, s.opening, &key, ALL(sealed), NULL));
    FAILS(OVERLAP, oddcurve_seal(ALL(sealed), s.sealing, ALL(recipient), sealed + 32, 4, NULL));
    FAILS(OVERLAP, SEAL(.aad = sealed, .aad_len = 1));
    FAILS(OVERLAP, oddcurve_open_batch(verdicts, s.opening, &key, items, 2, 0));
    CHECK(verdicts[0] == ODDCURVE_ERROR_OVERLAP && is_zero(ALL(opened)));
    FAILS(OVERLAP, oddcurve_sealer_seal(ALL(frame), &sealer, frame, 4, NULL, 0));
    FAILS(OVERLAP, oddcurve_opener_open(frame, 4, &len, &opener, ALL(frame), NULL, 0));
    FAILS(OVERLAP, oddcurve_opener_export(ALL(frame), &opener, ALL(frame)));
    OK(OPEN(0));
    OK(opens(oddcurve_opener_open(ALL(opened), &len, &opener, ALL(frame), NULL, 0)));

    OK(oddcurve_exchange_key_from_random(&key, oddcurve_do255e_exchange, ALL(ALICE)));
    FAILS(SCHEME_MISMATCH, OPEN(0));
    FAILS(SCHEME_MISMATCH, oddcurve_open_batch(verdicts, s.opening, &key, items, 1, 0));
    FAILS(SCHEME_MISMATCH, SEAL(.sender = &key));
    oddcurve_exchange_key_wipe(&sender);
    FAILS(UNINITIALIZED, SEAL(.sender = &sender));
}

static void test_null_pointers(void) {
    uint64_t number;
    oddcurve_status verdict;
    const oddcurve_sealed_item item = {ALL(opened), {ALL(sealed)}, NULL};
    EACH_NULL(4, oddcurve_seal(P(0, sealed), SEALED, P(1, s.sealing), P(2, recipient), 32,
                               P(3, BOB), 4, NULL));
    EACH_NULL(1, oddcurve_seal_from_random(ALL(sealed), s.sealing, P(0, BOB), 32, ALL(recipient),
                                           BOB, 4, NULL));
    EACH_NULL(5, oddcurve_open(P(0, opened), 4, P(1, &len), P(2, s.opening), P(3, &key),
                               P(4, sealed), SEALED, NULL));
    EACH_NULL(4,
              oddcurve_open_batch(P(0, &verdict), P(1, s.opening), P(2, &key), P(3, &item), 1, 0));
    EACH_NULL(4, oddcurve_sealer_start(P(0, &sealer), P(1, enc), 32, P(2, s.sealing),
                                       P(3, recipient), 32, NULL));
    EACH_NULL(4,
              oddcurve_sealer_seal(P(0, frame), FRAME, P(1, &sealer), P(2, BOB), 4, P(3, BOB), 1));
    EACH_NULL(2, oddcurve_sealer_next_number(P(0, &number), P(1, &sealer)));
    EACH_NULL(3, oddcurve_sealer_export(P(0, opened), 4, P(1, &sealer), P(2, BOB), 1));
    EACH_NULL(
        4, oddcurve_opener_start(P(0, &opener), P(1, s.opening), P(2, &key), P(3, enc), 32, NULL));
    EACH_NULL(5, oddcurve_opener_open(P(0, opened), 4, P(1, &len), P(2, &opener), P(3, frame),
                                      FRAME, P(4, BOB), 1));
    EACH_NULL(3, oddcurve_opener_export(P(0, opened), 4, P(1, &opener), P(2, BOB), 1));
    oddcurve_sealer_wipe(NULL), oddcurve_opener_wipe(NULL);
}

int main(void) {
    for (int i = 0; i < SCHEME_COUNT; i++) {
        s = scheme_at(i);
        if (s.sealing) test_messages(), test_contexts(), test_mistakes(), test_null_pointers();
    }
    return 0;
}
