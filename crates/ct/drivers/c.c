// The C library's calls on secrets. To check another, add a CALL, and its name to a VISIT below.
#include "../../../bindings/c/tests/check.h"
#include "../../../bindings/c/tests/schemes.h"
#include "driver.h"

// Enough for a batch to take its items together.
enum { BATCH = 6 };

// Operands are static, so that the frames here hold no secret. Messages are secret too.
static scheme chosen;
static uint8_t data[64], random_bytes[ODDCURVE_RANDOM_SIZE], encoding[64], output[BATCH * 96];
static uint8_t peer[ODDCURVE_P224_PUBLIC_SIZE], master_public[ODDCURVE_KEY_SIZE];
static size_t peer_len, secret_len;
static oddcurve_bytes items[BATCH];
static oddcurve_status verdicts[BATCH];
static oddcurve_signing_key signing;
static oddcurve_exchange_key exchanging;
static oddcurve_ibs_master_key master;
static oddcurve_signer signer;
static oddcurve_options one_reading;

#define CALL(name, call)                                                                           \
    static void name(void) { OK(call); }

#define KEY_CALLS(kind, key, scheme, len)                                                          \
    CALL(kind##_generate, oddcurve_##kind##_generate(&key, scheme))                                \
    CALL(kind##_from_random, oddcurve_##kind##_from_random(&key, scheme, ALL(random_bytes)))       \
    CALL(kind##_to_bytes, oddcurve_##kind##_to_bytes(encoding, len, &key))                         \
    CALL(kind##_from_bytes, oddcurve_##kind##_from_bytes(&key, scheme, encoding, len))

KEY_CALLS(signing_key, signing, chosen.signing, ODDCURVE_KEY_SIZE)
KEY_CALLS(exchange_key, exchanging, chosen.exchange, secret_len)
KEY_CALLS(ibs_master_key, master, chosen.ibs_signing, ODDCURVE_KEY_SIZE)

#define SIGNATURE_LEN oddcurve_signature_size(&signing)
CALL(sign, oddcurve_sign(output, SIGNATURE_LEN, &signing, ALL(data), NULL))
CALL(sign_batch, oddcurve_sign_batch(output, BATCH *SIGNATURE_LEN, &signing, items, BATCH, NULL, 0))
CALL(signer_start, oddcurve_signer_start(&signer, &signing, &one_reading))
CALL(signer_update, oddcurve_signer_update(&signer, ALL(data)))
static void signer_finish(void) {
    signer_start();
    OK(oddcurve_signer_finish(output, SIGNATURE_LEN, &signer));
}
CALL(ed25519_key_from_keypair, oddcurve_ed25519_key_from_keypair(&signing, ALL(encoding)))

CALL(exchange, oddcurve_exchange(output, secret_len, &exchanging, peer, peer_len))
CALL(exchange_batch,
     oddcurve_exchange_batch(output, BATCH *secret_len, verdicts, &exchanging, items, BATCH, 0))
CALL(nistp224_exponent, oddcurve_nistp224_exponent_from_random(encoding, 28, random_bytes, 28))
CALL(nistp224, oddcurve_nistp224_multiply(output, 28, ALL(oddcurve_nistp224_base), encoding, 28))
CALL(nistp224_56,
     oddcurve_nistp224_multiply(output, 56, ALL(oddcurve_nistp224_56_base), encoding, 28))

CALL(ibs_extract, oddcurve_ibs_extract(ALL(encoding), &master, TEXT("device"), NULL))
CALL(ibs_user_key_from_bytes,
     oddcurve_ibs_user_key_from_bytes(&signing, chosen.ibs_signing, ALL(master_public),
                                      TEXT("device"), ALL(encoding)))

// The planted leaks take a key that has been through the library.
static void branch(void) {
    signing_key_to_bytes();
    for (volatile int left = encoding[1] % 4; left > 0; left--) {}
}

static void address(void) {
    static volatile uint8_t table[256];
    signing_key_to_bytes();
    (void)table[encoding[1]];
}

static void stack(void) {
    uint8_t copy[ODDCURVE_KEY_SIZE];
    OK(oddcurve_signing_key_to_bytes(ALL(copy), &signing));
}

static void heap(void) {
    uint8_t *copy = malloc(ODDCURVE_KEY_SIZE);
    OK(oddcurve_signing_key_to_bytes(copy, ODDCURVE_KEY_SIZE, &signing));
    free(copy);
}

static ct_visit *visitor;
static void *visitors_context;

// Makes the call once more, as later ones need its result even if the check leaves it out.
static void visit(const char *kind, const char *name, void (*call)(void)) {
    char *label = malloc(100);
    snprintf(label, 100, "%s%s: %s", chosen.name, kind, name);
    visitor(visitors_context, label, call);
    call();
}

#define VISIT(call) visit(kind, #call, call)
#define VISIT_KEY(kind)                                                                            \
    VISIT(kind##_generate), VISIT(kind##_from_random), VISIT(kind##_to_bytes),                     \
        VISIT(kind##_from_bytes)

static void fill_items(const uint8_t *bytes, size_t len) {
    for (int i = 0; i < BATCH; i++) items[i] = (oddcurve_bytes){bytes, len};
}

static void signatures(const char *kind) {
    int is_ed25519 = chosen.signing == oddcurve_ed25519_signing;
    one_reading.mode = is_ed25519 ? ODDCURVE_MODE_ED25519PH : ODDCURVE_MODE_DEFAULT;
    fill_items(ALL(data));
    VISIT_KEY(signing_key);
    VISIT(sign), VISIT(sign_batch), VISIT(signer_start), VISIT(signer_update), VISIT(signer_finish);
    if (!is_ed25519) return;
    OK(oddcurve_signing_key_public(encoding + ODDCURVE_KEY_SIZE, ODDCURVE_KEY_SIZE, &signing));
    VISIT(ed25519_key_from_keypair);
}

static void key_exchange(const char *kind) {
    OK(oddcurve_exchange_key_from_random(&exchanging, chosen.exchange, ALL(BOB)));
    peer_len = oddcurve_exchange_public_size(&exchanging);
    secret_len = oddcurve_exchange_secret_size(&exchanging);
    OK(oddcurve_exchange_key_public(peer, peer_len, &exchanging));
    fill_items(peer, peer_len);
    VISIT_KEY(exchange_key);
    VISIT(exchange), VISIT(exchange_batch);
    if (chosen.exchange != oddcurve_p224_exchange) return;
    VISIT(nistp224_exponent), VISIT(nistp224), VISIT(nistp224_56);
}

static void identities(const char *kind) {
    fill_items(ALL(data));
    VISIT_KEY(ibs_master_key);
    OK(oddcurve_ibs_master_key_public(ALL(master_public), &master));
    VISIT(ibs_extract), VISIT(ibs_user_key_from_bytes), VISIT(sign), VISIT(sign_batch);
}

static void planted(const char *kind, const char *list) {
    chosen = (scheme){.name = "ed25519", .signing = oddcurve_ed25519_signing};
    signing_key_from_random();
    if (strcmp(list, "in_traces") == 0) VISIT(branch), VISIT(address);
    if (strcmp(list, "in_residue") == 0) VISIT(stack), VISIT(heap);
}

void ct_each(const char *list, const uint8_t secret[64], ct_visit *visit, void *context,
             ct_freed *freed) {
    visitor = visit, visitors_context = context, ct_before_free = freed;
    memcpy(data, secret, sizeof data);
    // Bytes that do not reduce to zero.
    memcpy(random_bytes, secret, sizeof random_bytes);
    random_bytes[0] |= 1;

    if (strcmp(list, "operations") != 0) {
        planted("", list);
        return;
    }
    for (int index = 0; index < SCHEME_COUNT; index++) {
        chosen = scheme_at(index);
        if (chosen.signing) signatures("");
        if (chosen.exchange) key_exchange("");
        if (chosen.ibs_signing) identities("-ibs");
    }
}
