// Each call on secrets runs with two keys. What it leaves below its caller must be the same.
#include "check.h"
#include "schemes.h"

enum { DEPTH = 160 << 10, ITEMS = 33 };

// Static, so that the addresses on the stack are the same for both keys.
static scheme chosen;
static uint8_t secret[ODDCURVE_RANDOM_SIZE], peer[ODDCURVE_P224_PUBLIC_SIZE], output[96];
static uint8_t master_public[ODDCURVE_KEY_SIZE], issued[ODDCURVE_IBS_USER_KEY_SIZE];
static uint8_t remains[DEPTH];
static size_t peer_len;
static oddcurve_signing_key signing;
static oddcurve_exchange_key exchanging;
static oddcurve_ibs_master_key master;
static oddcurve_sealer sealer;
static oddcurve_opener opener;
static oddcurve_element element;
static oddcurve_scalar scalar;
static uint8_t own_public[ODDCURVE_KEY_SIZE], enc[ODDCURVE_ENC_SIZE], outputs[ITEMS * 96];
static uint8_t sealed[sizeof secret + ODDCURVE_SEAL_OVERHEAD],
    frame[sizeof secret + ODDCURVE_TAG_SIZE];
static const oddcurve_seal_options from_itself = {.sender = &exchanging};
static const oddcurve_open_options by_itself = {.sender = own_public,
                                                .sender_len = sizeof own_public};
static oddcurve_bytes items[ITEMS];
static oddcurve_status verdicts[ITEMS];
static size_t opened_len;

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

static void repeat(const uint8_t *bytes, size_t len) {
    for (int i = 0; i < ITEMS; i++) items[i] = (oddcurve_bytes){bytes, len};
}

static oddcurve_status read_secret(void *context, uint64_t offset, uint8_t *buffer, size_t capacity,
                                   size_t *len) {
    (void)context, (void)capacity;
    *len = sizeof secret - (size_t)offset;
    for (size_t i = 0; i < *len; i++) buffer[i] = secret[i];
    return ODDCURVE_OK;
}

static void sign_reading(void) {
    OK(oddcurve_sign_reading(output, oddcurve_signature_size(&signing), &signing, read_secret, NULL,
                             NULL));
}

static void sign_batch(void) {
    repeat(TEXT("frame"));
    OK(oddcurve_sign_batch(outputs, ITEMS * oddcurve_signature_size(&signing), &signing, items,
                           ITEMS, NULL, 0));
}

static void convert(void) {
    OK(oddcurve_signing_key_to_x25519(&exchanging, &signing));
}

static void exchange_batch(void) {
    repeat(peer, peer_len);
    size_t len = ITEMS * oddcurve_exchange_secret_size(&exchanging);
    OK(oddcurve_exchange_batch(outputs, len, verdicts, &exchanging, items, ITEMS, 0));
}

// The key, the randomness and the plaintext are all the secret.
static void seal(void) {
    OK(oddcurve_exchange_key_public(ALL(own_public), &exchanging));
    OK(oddcurve_seal_from_random(ALL(sealed), chosen.sealing, ALL(secret), ALL(own_public),
                                 ALL(secret), &from_itself));
}

static void open_sealed(void) {
    OK(oddcurve_open(ALL(output), &opened_len, chosen.opening, &exchanging, ALL(sealed),
                     &by_itself));
}

static void open_batch(void) {
    static oddcurve_sealed_item all[ITEMS];
    for (int i = 0; i < ITEMS; i++) {
        all[i] = (oddcurve_sealed_item){outputs + 96 * i, 96, {ALL(sealed)}, &by_itself};
    }
    OK(oddcurve_open_batch(verdicts, chosen.opening, &exchanging, all, ITEMS, 0));
}

static void start_sealer(void) {
    OK(oddcurve_exchange_key_public(ALL(own_public), &exchanging));
    OK(oddcurve_sealer_start_from_random(&sealer, ALL(enc), chosen.sealing, ALL(secret),
                                         ALL(own_public), &from_itself));
}

static void seal_frame(void) {
    OK(oddcurve_sealer_seal(ALL(frame), &sealer, ALL(secret), NULL, 0));
}

static void start_opener(void) {
    OK(oddcurve_opener_start(&opener, chosen.opening, &exchanging, ALL(enc), &by_itself));
}

static void open_frame(void) {
    OK(oddcurve_opener_open(ALL(output), &opened_len, &opener, ALL(frame), NULL, 0));
}

static void export_secret(void) {
    OK(oddcurve_opener_export(ALL(output), &opener, TEXT("key")));
}

static void make_scalar(void) {
    OK(oddcurve_scalar_from_bytes_reduced(&scalar, chosen.group, ALL(secret)));
}

static void invert(void) {
    OK(oddcurve_scalar_invert(&scalar, &scalar));
}

static void encode_scalar(void) {
    OK(oddcurve_scalar_to_bytes(output, ODDCURVE_SCALAR_SIZE, &scalar));
}

static void hash(void) {
    OK(oddcurve_element_hash(&element, chosen.group, TEXT("domain"), ALL(secret)));
}

static void multiply(void) {
    OK(oddcurve_element_mul(&element, &element, &scalar));
}

static void multiply_base(void) {
    OK(oddcurve_element_mul_base(&element, chosen.group, &scalar));
}

static void sum(void) {
    OK(oddcurve_element_multiscalar_mul(&element, chosen.group, &element, &scalar, 1));
}

static void encode_element(void) {
    OK(oddcurve_element_to_bytes(output, ODDCURVE_ELEMENT_SIZE, &element));
}

static void multiply_batch(void) {
    repeat(output, ODDCURVE_ELEMENT_SIZE);
    OK(oddcurve_element_mul_batch(outputs, ITEMS * ODDCURVE_ELEMENT_SIZE, verdicts, chosen.group,
                                  &scalar, items, ITEMS, 0));
}

static void hash_batch(void) {
    repeat(ALL(secret));
    OK(oddcurve_element_hash_batch(outputs, ITEMS * ODDCURVE_ELEMENT_SIZE, verdicts, chosen.group,
                                   TEXT("domain"), items, ITEMS, 0));
}

// Moves the dead stack to `remains`, and leaves zeros.
static void collect(void) {
    uint8_t stack[DEPTH];
    volatile uint8_t *volatile dead = stack;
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
        if (chosen.signing)
            CLEAN(make_signing_key, encode_signing_key, sign, sign_reading, sign_batch);
        if (chosen.signing == oddcurve_ed25519_signing) CLEAN(make_signing_key, convert);
        if (chosen.ibs_signing) CLEAN(make_master_key, extract, import_user_key, sign, sign_batch);
        if (chosen.exchange) {
            OK(oddcurve_exchange_key_from_random(&exchanging, chosen.exchange, ALL(BOB)));
            peer_len = oddcurve_exchange_public_size(&exchanging);
            OK(oddcurve_exchange_key_public(peer, peer_len, &exchanging));
            CLEAN(make_exchange_key, exchange, exchange_batch);
        }
        if (chosen.sealing) {
            CLEAN(make_exchange_key, seal, open_sealed, open_batch);
            CLEAN(make_exchange_key, start_sealer, seal_frame, start_opener, open_frame,
                  export_secret);
        }
        if (chosen.group) {
            CLEAN(make_scalar, invert, encode_scalar, hash, multiply_base, multiply, sum,
                  encode_element, multiply_batch, hash_batch);
        }
    }
}
