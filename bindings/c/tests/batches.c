// Batches give the single calls' results. The argument "all-cores" sets that flag, and
// "small-stack" makes the calls from a thread of 128 KiB, so the large arrays here are static.
#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include "schemes.h"

#include <pthread.h>

enum { MOST = 101 };
static uint32_t flags;
static uint8_t data[2 * MOST];
static oddcurve_bytes messages[MOST];
static oddcurve_status verdicts[MOST + 1];

// The first verdict that is an error, once each has been checked against the single call's.
static oddcurve_status compare(oddcurve_status first, oddcurve_status single, size_t i) {
    CHECK(verdicts[i] == single);
    CHECK((single == ODDCURVE_OK) == (i % 7 < 4));
    return first ? first : single;
}

// Signs `count` messages, and spoils three items in every seven.
static void sign(uint8_t *signatures, oddcurve_signed_item *items, oddcurve_bytes signer,
                 const oddcurve_signing_key *key, size_t count, const oddcurve_options *options) {
    const size_t size = oddcurve_signature_size(key);
    const int digests = options && options->mode == ODDCURVE_MODE_DIGEST_SHA256;
    for (size_t i = 0; i < count; i++) messages[i] = (oddcurve_bytes){data + i, digests ? 32 : i};
    OK(oddcurve_sign_batch(signatures, count * size, key, messages, count, options, flags));
    for (size_t i = 0; i < count; i++) {
        uint8_t single[size];
        OK(oddcurve_sign(ALL(single), key, messages[i].data, messages[i].len, options));
        CHECK(!memcmp(single, signatures + i * size, size));
        items[i] = (oddcurve_signed_item){signer, messages[i], {signatures + i * size, size}};
        items[i].data.len -= i % 7 == 4;
        items[i].signer.len -= i % 7 == 5;
        items[i].signature.len -= i % 7 == 6;
    }
}

static void test_signatures(scheme s, size_t count, const oddcurve_options *options) {
    oddcurve_signing_key key;
    static uint8_t bytes[ODDCURVE_KEY_SIZE], signatures[MOST * ODDCURVE_DO255_SIGNATURE_SIZE];
    static oddcurve_signed_item items[MOST];
    OK(oddcurve_signing_key_from_random(&key, s.signing, ALL(ALICE)));
    OK(oddcurve_signing_key_public(ALL(bytes), &key));
    sign(signatures, items, (oddcurve_bytes){ALL(bytes)}, &key, count, options);

    oddcurve_status first = ODDCURVE_OK;
    oddcurve_status status =
        oddcurve_verify_batch(verdicts, s.verifying, items, count, options, flags);
    for (size_t i = 0; i < count; i++) {
        const oddcurve_signed_item item = items[i];
        oddcurve_verifying_key pub;
        oddcurve_status single =
            oddcurve_verifying_key_from_bytes(&pub, s.verifying, bytes, item.signer.len, options);
        if (single == ODDCURVE_OK) {
            single = oddcurve_verify(&pub, item.data.data, item.data.len, item.signature.data,
                                     item.signature.len, options);
        }
        first = compare(first, single, i);
    }
    CHECK(status == first);
}

static void test_ibs(scheme s, size_t count, const oddcurve_options *options) {
    oddcurve_ibs_master_key master;
    oddcurve_ibs_public_key pub;
    oddcurve_signing_key key;
    uint8_t bytes[ODDCURVE_KEY_SIZE], issued[ODDCURVE_IBS_USER_KEY_SIZE];
    static uint8_t signatures[MOST * ODDCURVE_IBS_SIGNATURE_SIZE];
    static oddcurve_signed_item items[MOST];
    OK(oddcurve_ibs_master_key_from_random(&master, s.ibs_signing, ALL(ALICE)));
    OK(oddcurve_ibs_master_key_public(ALL(bytes), &master));
    OK(oddcurve_ibs_public_key_from_bytes(&pub, s.ibs_verifying, ALL(bytes)));
    OK(oddcurve_ibs_extract(ALL(issued), &master, ALL(BOB), options));
    OK(oddcurve_ibs_user_key_from_bytes(&key, s.ibs_signing, ALL(bytes), ALL(BOB), ALL(issued)));
    sign(signatures, items, (oddcurve_bytes){ALL(BOB)}, &key, count, options);

    oddcurve_status first = ODDCURVE_OK;
    oddcurve_status status = oddcurve_ibs_verify_batch(verdicts, &pub, items, count, flags);
    for (size_t i = 0; i < count; i++) {
        const oddcurve_signed_item item = items[i];
        oddcurve_status single =
            oddcurve_ibs_verify(&pub, BOB, item.signer.len, item.data.data, item.data.len,
                                item.signature.data, item.signature.len);
        first = compare(first, single, i);
    }
    CHECK(status == first);
}

static void test_exchange(scheme s, size_t count) {
    oddcurve_exchange_key key;
    static uint8_t keys[MOST][ODDCURVE_P224_PUBLIC_SIZE], secrets[MOST * ODDCURVE_KEY_SIZE];
    static oddcurve_bytes peers[MOST];
    for (size_t i = 0; i < count; i++) {
        OK(oddcurve_exchange_key_generate(&key, s.exchange));
        peers[i] = (oddcurve_bytes){keys[i], oddcurve_exchange_public_size(&key)};
        OK(oddcurve_exchange_key_public(keys[i], peers[i].len, &key));
        if (i % 7 == 4) memset(keys[i], 0, sizeof keys[i]);
        if (i % 7 == 5) peers[i].len--;
        if (i % 7 == 6) peers[i] = (oddcurve_bytes){NULL, 0};
    }
    OK(oddcurve_exchange_key_from_random(&key, s.exchange, ALL(ALICE)));
    const size_t size = oddcurve_exchange_secret_size(&key);
    memset(secrets, 1, sizeof secrets);

    oddcurve_status first = ODDCURVE_OK;
    oddcurve_status status =
        oddcurve_exchange_batch(secrets, count * size, verdicts, &key, peers, count, flags);
    for (size_t i = 0; i < count; i++) {
        uint8_t single[size];
        first =
            compare(first, oddcurve_exchange(ALL(single), &key, peers[i].data, peers[i].len), i);
        CHECK(!memcmp(single, secrets + i * size, size));
    }
    CHECK(status == first);
}

static void test_opening(scheme s, size_t count) {
    oddcurve_exchange_key key, sender;
    uint8_t recipient[ODDCURVE_KEY_SIZE], from[ODDCURVE_KEY_SIZE];
    static uint8_t sealed[MOST][MOST + ODDCURVE_SEAL_OVERHEAD], opened[MOST][MOST];
    static oddcurve_sealed_item items[MOST];
    static oddcurve_open_options options[MOST];
    OK(oddcurve_exchange_key_from_random(&key, s.exchange, ALL(ALICE)));
    OK(oddcurve_exchange_key_from_random(&sender, s.exchange, ALL(BOB)));
    OK(oddcurve_exchange_key_public(ALL(recipient), &key));
    OK(oddcurve_exchange_key_public(ALL(from), &sender));
    for (size_t i = 0; i < count; i++) {
        const size_t len = i + ODDCURVE_SEAL_OVERHEAD;
        const oddcurve_seal_options bound = {data, i % 3, data, i, i % 2 ? &sender : NULL, {0}};
        OK(oddcurve_seal(sealed[i], len, s.sealing, ALL(recipient), data, i, &bound));
        options[i] = (oddcurve_open_options){data, i % 3, data, i, NULL, 0, {0}};
        if (i % 2) options[i].sender = from, options[i].sender_len = sizeof from;
        items[i] = (oddcurve_sealed_item){ALL(opened[i]), {sealed[i], len}, &options[i]};
        if (i % 7 == 4) sealed[i][len - 1] ^= 1;
        if (i % 7 == 5) items[i].sealed.len = i % ODDCURVE_SEAL_OVERHEAD;
        if (i % 7 == 6) items[i].capacity = i - 1;
    }
    memset(opened, 1, sizeof opened);

    oddcurve_status first = ODDCURVE_OK;
    oddcurve_status status = oddcurve_open_batch(verdicts, s.opening, &key, items, count, flags);
    for (size_t i = 0; i < count; i++) {
        const oddcurve_sealed_item item = items[i];
        uint8_t single[MOST];
        size_t len;
        first = compare(first,
                        oddcurve_open(single, item.capacity, &len, s.opening, &key,
                                      item.sealed.data, item.sealed.len, item.options),
                        i);
        CHECK(!memcmp(single, opened[i], item.capacity) && !memcmp(single, data, len));
    }
    CHECK(status == first);
}

static void test_group(scheme s, size_t count) {
    static uint8_t hashed[MOST][ODDCURVE_ELEMENT_SIZE], results[MOST][ODDCURVE_ELEMENT_SIZE];
    const size_t size = count * ODDCURVE_ELEMENT_SIZE;
    uint8_t single[ODDCURVE_ELEMENT_SIZE];
    oddcurve_element p;
    oddcurve_scalar k;
    for (size_t i = 0; i < count; i++) messages[i] = (oddcurve_bytes){data, i};
    OK(oddcurve_element_hash_batch(*hashed, size, verdicts, s.group, ALL(BOB), messages, count,
                                   flags));
    for (size_t i = 0; i < count; i++) {
        OK(oddcurve_element_hash(&p, s.group, ALL(BOB), data, i));
        OK(oddcurve_element_to_bytes(ALL(single), &p));
        CHECK(!memcmp(single, hashed[i], sizeof single));
        if (i % 7 == 4) memset(hashed[i], 0xff, sizeof single);
        messages[i] = (oddcurve_bytes){hashed[i], sizeof single - (i % 7 > 4)};
    }

    OK(oddcurve_scalar_from_bytes(&k, s.group, ALL(ALICE)));
    oddcurve_status first = ODDCURVE_OK;
    oddcurve_status status =
        oddcurve_element_mul_batch(*results, size, verdicts, s.group, &k, messages, count, flags);
    for (size_t i = 0; i < count; i++) {
        first =
            compare(first, oddcurve_element_from_bytes(&p, s.group, hashed[i], messages[i].len), i);
        // A failure leaves an empty element, and so zeros here.
        CHECK(!oddcurve_element_mul(&p, &p, &k) == !verdicts[i]);
        CHECK(!oddcurve_element_to_bytes(ALL(single), &p) == !verdicts[i]);
        CHECK(!memcmp(single, results[i], sizeof single));
    }
    CHECK(status == first);

    for (size_t i = 0; i < count; i++)
        messages[i] = (oddcurve_bytes){data + i, i % 7 < 4 ? 64 : 63};
    status = oddcurve_element_from_uniform_batch(*results, size, verdicts, s.group, messages, count,
                                                 flags);
    if (s.signing) {
        FAILS(UNSUPPORTED, status);
        return;
    }
    first = ODDCURVE_OK;
    for (size_t i = 0; i < count; i++) {
        first = compare(first,
                        oddcurve_element_from_uniform(&p, s.group, data + i, messages[i].len), i);
        CHECK(!oddcurve_element_to_bytes(ALL(single), &p) == !verdicts[i]);
        CHECK(!memcmp(single, results[i], sizeof single));
    }
    CHECK(status == first);
}

static void *test_all(void *unused) {
    for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)i;

    const oddcurve_options seeded = {.seed = BOB, .seed_len = sizeof BOB};
    const oddcurve_options digest = {.mode = ODDCURVE_MODE_DIGEST_SHA256};
    const oddcurve_options ph = {.mode = ODDCURVE_MODE_ED25519PH};
    const oddcurve_options zip215 = {.rules = ODDCURVE_RULES_ZIP215};
    const size_t counts[] = {0, 1, 32, 33, MOST};
    for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
        const size_t count = counts[c];
        verdicts[count] = -1;
        for (int i = 0; i < SCHEME_COUNT; i++) {
            const scheme s = scheme_at(i);
            if (s.signing) {
                test_signatures(s, count, NULL);
                test_signatures(s, count, s.name[0] == 'e' ? &ph : &seeded);
                test_signatures(s, count, s.name[0] == 'e' ? &zip215 : &digest);
            }
            if (s.ibs_signing) test_ibs(s, count, NULL), test_ibs(s, count, &seeded);
            if (s.exchange) test_exchange(s, count);
            if (s.opening) test_opening(s, count);
            if (s.group) test_group(s, count);
        }
        CHECK(verdicts[count] == -1);
    }
    return unused;
}

int main(int argc, char **argv) {
    const char *option = argc > 1 ? argv[1] : "";
    if (!strcmp(option, "all-cores")) flags = ODDCURVE_BATCH_ALL_CORES;
    pthread_t thread;
    pthread_attr_t attributes;
    CHECK(!pthread_attr_init(&attributes));
    if (!strcmp(option, "small-stack")) CHECK(!pthread_attr_setstacksize(&attributes, 128 << 10));
    CHECK(!pthread_create(&thread, &attributes, test_all, NULL) && !pthread_join(thread, NULL));
    return 0;
}
