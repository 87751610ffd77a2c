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
static uint8_t sealed[sizeof data + ODDCURVE_SEAL_OVERHEAD];
static size_t opened_len;
static oddcurve_sealer sealer;
static oddcurve_opener opener;
static oddcurve_sealed_item sealed_items[BATCH];
static oddcurve_scalar scalars[2];
static oddcurve_element elements[2];

#define CALL(name, call)                                                                           \
    static void name(void) {                                                                       \
        OK(call);                                                                                  \
    }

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
static void signer_finish(void) {
    signer_start();
    OK(oddcurve_signer_update(&signer, ALL(data)));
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
static oddcurve_status import_user_key(void) {
    return oddcurve_ibs_user_key_from_bytes(&signing, chosen.ibs_signing, ALL(master_public),
                                            TEXT("device"), ALL(encoding));
}
static void ibs_user_key_from_bytes(void) {
    CHECK(import_user_key() == ODDCURVE_ERROR_KEY_MISMATCH);
}

// What follows `enc` in a sealed message is the first frame of a sealer.
enum { ENC = ODDCURVE_ENC_SIZE };
#define FRAME sealed + ENC, sizeof sealed - ENC
static const oddcurve_seal_options from_sender = {.sender = &exchanging};
CALL(seal, oddcurve_seal(ALL(sealed), chosen.sealing, peer, peer_len, ALL(data), &from_sender))
CALL(sealer_start,
     oddcurve_sealer_start(&sealer, sealed, ENC, chosen.sealing, peer, peer_len, NULL))
CALL(sealer_seal, oddcurve_sealer_seal(FRAME, &sealer, ALL(data), NULL, 0))
CALL(sealer_export, oddcurve_sealer_export(ALL(encoding), &sealer, TEXT("context")))
CALL(open_one,
     oddcurve_open(ALL(output), &opened_len, chosen.opening, &exchanging, ALL(sealed), NULL))
CALL(open_batch, oddcurve_open_batch(verdicts, chosen.opening, &exchanging, sealed_items, BATCH, 0))
CALL(opener_start, oddcurve_opener_start(&opener, chosen.opening, &exchanging, sealed, ENC, NULL))
CALL(opener_open,
     oddcurve_opener_open_numbered(ALL(output), &opened_len, &opener, 0, FRAME, NULL, 0))
CALL(opener_export, oddcurve_opener_export(ALL(encoding), &opener, TEXT("context")))

CALL(scalar_from_uniform, oddcurve_scalar_from_uniform(scalars, chosen.group, ALL(data)))
CALL(scalar_to_bytes, oddcurve_scalar_to_bytes(encoding, 32, scalars))
CALL(scalar_from_bytes, oddcurve_scalar_from_bytes(scalars + 1, chosen.group, encoding, 32))
CALL(scalar_mul, oddcurve_scalar_mul(scalars + 1, scalars, scalars))
CALL(scalar_add, oddcurve_scalar_add(scalars + 1, scalars, scalars))
CALL(scalar_invert, oddcurve_scalar_invert(scalars + 1, scalars))
CALL(mul_base, oddcurve_element_mul_base(elements, chosen.group, scalars))
CALL(element_mul, oddcurve_element_mul(elements + 1, elements, scalars))
CALL(element_add, oddcurve_element_add(elements + 1, elements, elements))
CALL(element_to_bytes, oddcurve_element_to_bytes(encoding, 32, elements))
CALL(element_from_bytes, oddcurve_element_from_bytes(elements + 1, chosen.group, encoding, 32))
CALL(element_hash, oddcurve_element_hash(elements, chosen.group, TEXT("domain"), ALL(data)))
CALL(multiscalar_mul,
     oddcurve_element_multiscalar_mul(elements, chosen.group, elements, scalars, 2))
CALL(mul_batch, oddcurve_element_mul_batch(output, BATCH * 32, verdicts, chosen.group, scalars,
                                           items, BATCH, 0))

// The planted leaks take a key that has been through the library.
static void branch(void) {
    signing_key_to_bytes();
    for (volatile int left = encoding[1] % 4; left > 0; left--) {
    }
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
    VISIT(sign), VISIT(sign_batch), VISIT(signer_start), VISIT(signer_finish);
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
    VISIT(ibs_extract);
    OK(import_user_key());
    VISIT(sign), VISIT(sign_batch);

    // Importing shows the master public key and R. With those fixed, a secret scalar is wrong.
    OK(oddcurve_ibs_master_key_from_random(&master, chosen.ibs_signing, ALL(BOB)));
    OK(oddcurve_ibs_master_key_public(ALL(master_public), &master));
    ibs_extract();
    memcpy(encoding + 32, random_bytes, 32);
    encoding[63] &= 0x0f;
    VISIT(ibs_user_key_from_bytes);
}

// It follows key_exchange. The recipient is fixed, as public keys may be decoded in variable time.
static void sealing(const char *kind) {
    VISIT(seal), VISIT(sealer_start), VISIT(sealer_seal), VISIT(sealer_export);

    OK(oddcurve_exchange_key_public(encoding, peer_len, &exchanging));
    OK(oddcurve_seal_from_random(ALL(sealed), chosen.sealing, ALL(BOB), encoding, peer_len,
                                 ALL(data), NULL));
    for (int i = 0; i < BATCH; i++) {
        sealed_items[i] = (oddcurve_sealed_item){.sealed = {ALL(sealed)},
                                                 .plaintext = output + i * sizeof data,
                                                 .capacity = sizeof data};
    }
    VISIT(open_one), VISIT(open_batch);
    VISIT(opener_start), VISIT(opener_open), VISIT(opener_export);
}

static void group(const char *kind) {
    VISIT(scalar_from_uniform), VISIT(scalar_to_bytes), VISIT(scalar_from_bytes);
    VISIT(scalar_mul), VISIT(scalar_add), VISIT(scalar_invert);
    VISIT(mul_base), VISIT(element_mul), VISIT(element_add);
    VISIT(element_to_bytes), VISIT(element_from_bytes), VISIT(element_hash), VISIT(multiscalar_mul);

    OK(oddcurve_element_generator(elements, chosen.group));
    element_to_bytes();
    fill_items(encoding, 32);
    VISIT(mul_batch);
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
        if (chosen.sealing) sealing("");
        if (chosen.group) group("");
        if (chosen.ibs_signing) identities("-ibs");
    }
}
