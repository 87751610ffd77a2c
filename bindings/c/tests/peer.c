// Answers each line of standard input with one line, as bindings/tests/README.md says. For the
// firmware's tests it also has
//
//     seal-from-random SCHEME RANDOM RECIPIENT PLAINTEXT
#define _POSIX_C_SOURCE 200809L
#include "schemes.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 512, LONGEST = 1 << 20 };

// The request.
static scheme s;
static oddcurve_bytes words[MOST];
static size_t count;
#define W(i) words[i].data, words[i].len

// The answer, and where a failure abandons it.
static FILE *answer;
static jmp_buf refusal;
static uint8_t out[LONGEST];
static oddcurve_status verdicts[MOST];

static oddcurve_signing_key key;
static oddcurve_verifying_key pub;
static oddcurve_exchange_key own;
static oddcurve_ibs_master_key master;
static oddcurve_ibs_public_key centre;
static oddcurve_prepared_key *prepared[MOST];

static void must(oddcurve_status status) {
    if (status != ODDCURVE_OK) longjmp(refusal, 1);
}

// The start of `out`, if it has that much room.
static uint8_t *room(size_t len) {
    must(len > sizeof out);
    return out;
}

// Adds an item's word: its bytes or, if it has none, its verdict.
static void say(oddcurve_status verdict, const uint8_t *bytes, size_t len) {
    must(verdict == ODDCURVE_ERROR_UNSUPPORTED);
    fputs(verdict ? " error" : !bytes ? " ok" : len ? " " : " -", answer);
    for (size_t i = 0; !verdict && i < len; i++) fprintf(answer, "%02x", bytes[i]);
}

// Says the `len` bytes that a call writes.
#define GIVE(call, len, ...) (must(call(room(len), len, __VA_ARGS__)), say(0, out, len))

// Says the results of a batch. Its status is only the first of its verdicts.
static void say_each(oddcurve_status status, size_t items, size_t size) {
    (void)status;
    for (size_t i = 0; i < items; i++) say(verdicts[i], size ? out + i * size : NULL, size);
}

static uint32_t number(oddcurve_bytes bytes) {
    must(bytes.len < 1 || bytes.len > 2);
    return bytes.len == 1 ? bytes.data[0] : 256u * bytes.data[0] + bytes.data[1];
}

// MODE and LABEL, from this word on.
static oddcurve_options in_mode(size_t first) {
    oddcurve_options options = {.mode = number(words[first])};
    const oddcurve_bytes label = words[first + 1];
    if (options.mode == ODDCURVE_MODE_DIGEST_NAMED) {
        options.hash_name = (const char *)label.data, options.hash_name_len = label.len;
    } else if (options.mode < ODDCURVE_MODE_DIGEST_NAMED ||
               options.mode == ODDCURVE_MODE_ED25519PH_DIGEST) {
        options.context = label.data, options.context_len = label.len;
    }
    return options;
}

// The same, and then SEED.
static oddcurve_options seeded(size_t first) {
    oddcurve_options options = in_mode(first);
    options.seed = words[first + 2].data, options.seed_len = words[first + 2].len;
    return options;
}

// The same, and then RULES.
static oddcurve_options ruled(size_t first) {
    oddcurve_options options = in_mode(first);
    options.rules = number(words[first + 2]);
    return options;
}

// Signatures.

// Decodes the first word, and returns the size of its signatures.
static size_t signing_key(void) {
    must(oddcurve_signing_key_from_bytes(&key, s.signing, W(0)));
    return oddcurve_signature_size(&key);
}

static void verifying_key(size_t word, const oddcurve_options *options) {
    must(oddcurve_verifying_key_from_bytes(&pub, s.verifying, W(word), options));
}

static void public(void) {
    if (s.signing) {
        signing_key();
        GIVE(oddcurve_signing_key_public, ODDCURVE_KEY_SIZE, &key);
    } else {
        must(oddcurve_ibs_master_key_from_bytes(&master, s.ibs_signing, W(0)));
        GIVE(oddcurve_ibs_master_key_public, ODDCURVE_KEY_SIZE, &master);
    }
}

static void sign(void) {
    const size_t size = signing_key();
    GIVE(oddcurve_sign, size, &key, W(1), NULL);
}

static void sign_as(void) {
    const size_t size = signing_key();
    const oddcurve_options options = seeded(2);
    GIVE(oddcurve_sign, size, &key, W(1), &options);
}

static void verify(void) {
    verifying_key(0, NULL);
    say(oddcurve_verify(&pub, W(1), W(2), NULL), NULL, 0);
}

static void verify_as(void) {
    const oddcurve_options options = ruled(3);
    verifying_key(0, &options);
    say(oddcurve_verify(&pub, W(1), W(2), &options), NULL, 0);
}

static void verify_kept(void) {
    verifying_key(0, &(oddcurve_options){.rules = number(words[3])});
    say(oddcurve_verify(&pub, W(1), W(2), NULL), NULL, 0);
}

static void sign_pieces(void) {
    const size_t size = signing_key();
    const oddcurve_options options = seeded(1);
    oddcurve_signer signer;
    must(oddcurve_signer_start(&signer, &key, &options));
    for (size_t i = 4; i < count; i++) oddcurve_signer_update(&signer, W(i));
    GIVE(oddcurve_signer_finish, size, &signer);
}

static oddcurve_status read_pieces(void *unused, uint64_t offset, uint8_t *buffer, size_t capacity,
                                   size_t *len) {
    size_t i = 4, skipped = (size_t)offset;
    for (; i < count && skipped >= words[i].len; i++) skipped -= words[i].len;
    *len = i == count ? 0 : words[i].len - skipped < capacity ? words[i].len - skipped : capacity;
    if (*len) memcpy(buffer, words[i].data + skipped, *len);
    return (void)unused, ODDCURVE_OK;
}

static void sign_passes(void) {
    const size_t size = signing_key();
    const oddcurve_options options = seeded(1);
    GIVE(oddcurve_sign_reading, size, &key, read_pieces, NULL, &options);
}

static void verify_pieces(void) {
    const oddcurve_options options = ruled(2);
    oddcurve_verifier verifier;
    verifying_key(0, &options);
    must(oddcurve_verifier_start(&verifier, &pub, W(1), &options));
    for (size_t i = 5; i < count; i++) oddcurve_verifier_update(&verifier, W(i));
    say(oddcurve_verifier_finish(&verifier), NULL, 0);
}

static void sign_batch(void) {
    const size_t size = signing_key(), n = count - 4;
    const oddcurve_options options = seeded(1);
    must(oddcurve_sign_batch(out, n * size, &key, words + 4, n, &options, 0));
    for (size_t i = 0; i < n; i++) say(0, out + i * size, size);
}

// The triples from this word on.
static const oddcurve_signed_item *signed_items(size_t first) {
    static oddcurve_signed_item items[MOST];
    for (size_t i = 0; first + 3 * i + 2 < count; i++) {
        const oddcurve_bytes *item = words + first + 3 * i;
        items[i] = (oddcurve_signed_item){item[0], item[1], item[2]};
    }
    return items;
}

static void verify_batch(void) {
    const size_t n = count / 3 - 1;
    const oddcurve_options options = ruled(0);
    say_each(oddcurve_verify_batch(verdicts, s.verifying, signed_items(3), n, &options, 0), n, 0);
}

// Verifies the triples from this word on, under the keys in `prepared`.
static void under_prepared(size_t first, const oddcurve_options *options) {
    static oddcurve_prepared_item items[MOST];
    const size_t n = (count - first) / 3;
    const oddcurve_signed_item *given = signed_items(first);
    for (size_t i = 0; i < n; i++) {
        items[i] = (oddcurve_prepared_item){prepared[i], given[i].data, given[i].signature};
    }
    say_each(oddcurve_prepared_verify_batch(verdicts, items, n, options, 0), n, 0);
}

static void verify_prepared(void) {
    const oddcurve_options options = ruled(1);
    for (size_t i = 0; i < (count - 4) / 3; i++) {
        verifying_key(4 + 3 * i, &options);
        must(oddcurve_prepare(&prepared[i], &pub, number(words[0])));
    }
    under_prepared(4, &options);
}

static void line(void) {
    size_t len;
    must(oddcurve_line_decode(out, ODDCURVE_KEY_SIZE, &len, s.name, "signing-public", W(0)));
    say(0, out, len);
}

// Key exchange and sealed messages.

// Decodes the first word, and returns the size of its secrets.
static size_t exchange_key(void) {
    must(oddcurve_exchange_key_from_bytes(&own, s.exchange, W(0)));
    return oddcurve_exchange_secret_size(&own);
}

static void exchange_public(void) {
    exchange_key();
    GIVE(oddcurve_exchange_key_public, oddcurve_exchange_public_size(&own), &own);
}

static void exchange(void) {
    const size_t size = exchange_key();
    GIVE(oddcurve_exchange, size, &own, W(1));
}

static void exchange_batch(void) {
    const size_t size = exchange_key(), n = count - 1;
    say_each(oddcurve_exchange_batch(out, n * size, verdicts, &own, words + 1, n, 0), n, size);
}

static void to_x25519(void) {
    signing_key();
    must(oddcurve_signing_key_to_x25519(&own, &key));
    GIVE(oddcurve_exchange_key_to_bytes, ODDCURVE_KEY_SIZE, &own);
}

static void to_x25519_public(void) {
    verifying_key(0, NULL);
    GIVE(oddcurve_verifying_key_to_x25519, ODDCURVE_KEY_SIZE, &pub);
}

// INFO, AAD and SENDER follow the first word.
static oddcurve_seal_options sending(void) {
    if (words[3].len) must(oddcurve_exchange_key_from_bytes(&own, s.exchange, W(3)));
    return (oddcurve_seal_options){W(1), W(2), words[3].len ? &own : NULL, {0}};
}

static oddcurve_open_options receiving(void) {
    exchange_key();
    return (oddcurve_open_options){
        W(1), W(2), words[3].len ? words[3].data : NULL, words[3].len, {0}};
}

static void seal(void) {
    const oddcurve_seal_options options = sending();
    GIVE(oddcurve_seal, words[4].len + ODDCURVE_SEAL_OVERHEAD, s.sealing, W(0), W(4), &options);
}

static void seal_from_random(void) {
    const size_t size = words[2].len + ODDCURVE_SEAL_OVERHEAD;
    GIVE(oddcurve_seal_from_random, size, s.sealing, W(0), W(1), W(2), NULL);
}

static void open_sealed(void) {
    const oddcurve_open_options options = receiving();
    size_t len;
    must(oddcurve_open(room(words[4].len), words[4].len, &len, s.opening, &own, W(4), &options));
    say(0, out, len);
}

static void open_batch(void) {
    static oddcurve_sealed_item items[MOST];
    const oddcurve_open_options options = receiving();
    const size_t n = count - 4;
    for (size_t i = 0, used = 0; i < n; used += items[i++].capacity) {
        const oddcurve_bytes sealed = words[4 + i];
        items[i] =
            (oddcurve_sealed_item){room(used + sealed.len) + used, sealed.len, sealed, &options};
    }
    must(oddcurve_open_batch(verdicts, s.opening, &own, items, n, 0) ==
         ODDCURVE_ERROR_NULL_POINTER);
    for (size_t i = 0; i < n; i++) {
        say(verdicts[i], items[i].plaintext, items[i].sealed.len - ODDCURVE_SEAL_OVERHEAD);
    }
}

static void seal_frames(void) {
    oddcurve_seal_options options = sending();
    oddcurve_sealer sealer;
    options.aad_len = 0;
    must(oddcurve_sealer_start(&sealer, out, ODDCURVE_ENC_SIZE, s.sealing, W(0), &options));
    say(0, out, ODDCURVE_ENC_SIZE);
    GIVE(oddcurve_sealer_export, 32, &sealer, W(4));
    for (size_t i = 5; i < count; i++) {
        GIVE(oddcurve_sealer_seal, words[i].len + ODDCURVE_TAG_SIZE, &sealer, W(i), W(2));
    }
}

static void open_frames(void) {
    oddcurve_open_options options = receiving();
    oddcurve_opener opener;
    options.aad_len = 0;
    must(oddcurve_opener_start(&opener, s.opening, &own, W(5), &options));
    GIVE(oddcurve_opener_export, 32, &opener, W(4));
    for (size_t i = 6, len; i < count; i++) {
        oddcurve_status verdict =
            oddcurve_opener_open(room(words[i].len), words[i].len, &len, &opener, W(i), W(2));
        say(verdict, out, len);
    }
}

// Groups.

static oddcurve_element element_at(size_t word) {
    oddcurve_element p;
    must(oddcurve_element_from_bytes(&p, s.group, W(word)));
    return p;
}

static oddcurve_scalar scalar_at(size_t word) {
    oddcurve_scalar k;
    must(oddcurve_scalar_from_bytes(&k, s.group, W(word)));
    return k;
}

// Says the element or the scalar that a call makes.
#define MAKE(kind, call, ...)                                                                      \
    do {                                                                                           \
        oddcurve_##kind made;                                                                      \
        must(call(&made, __VA_ARGS__));                                                            \
        GIVE(oddcurve_##kind##_to_bytes, 32, &made);                                               \
    } while (0)

static void scalars(void) {
    const oddcurve_scalar a = scalar_at(0), b = scalar_at(1);
    MAKE(scalar, oddcurve_scalar_add, &a, &b);
    MAKE(scalar, oddcurve_scalar_sub, &a, &b);
    MAKE(scalar, oddcurve_scalar_mul, &a, &b);
    MAKE(scalar, oddcurve_scalar_negate, &a);
    MAKE(scalar, oddcurve_scalar_invert, &a);
}

static void elements(void) {
    const oddcurve_element p = element_at(0), q = element_at(1);
    const oddcurve_scalar k = scalar_at(2);
    MAKE(element, oddcurve_element_add, &p, &q);
    MAKE(element, oddcurve_element_sub, &p, &q);
    MAKE(element, oddcurve_element_negate, &p);
    MAKE(element, oddcurve_element_mul, &p, &k);
    MAKE(element, oddcurve_element_mul_base, s.group, &k);
}

static void sum(void) {
    static oddcurve_element p[MOST / 2];
    static oddcurve_scalar k[MOST / 2];
    for (size_t i = 0; i < count / 2; i++) p[i] = element_at(2 * i), k[i] = scalar_at(2 * i + 1);
    MAKE(element, oddcurve_element_multiscalar_mul, s.group, p, k, count / 2);
    MAKE(element, oddcurve_element_multiscalar_mul_vartime, s.group, p, k, count / 2);
}

static void hash(void) {
    MAKE(element, oddcurve_element_hash, s.group, W(0), W(1));
    MAKE(scalar, oddcurve_scalar_hash, s.group, W(0), W(1));
}

static void mul_batch(void) {
    const oddcurve_scalar k = scalar_at(0);
    const size_t size = ODDCURVE_ELEMENT_SIZE, n = count - 1;
    say_each(oddcurve_element_mul_batch(out, n * size, verdicts, s.group, &k, words + 1, n, 0), n,
             size);
}

// Identity-based signatures.

static void master_public_key(void) {
    must(oddcurve_ibs_public_key_from_bytes(&centre, s.ibs_verifying, W(0)));
}

static void ibs_extract(void) {
    must(oddcurve_ibs_master_key_from_bytes(&master, s.ibs_signing, W(0)));
    GIVE(oddcurve_ibs_extract, ODDCURVE_IBS_USER_KEY_SIZE, &master, W(1), NULL);
}

static void ibs_sign(void) {
    must(oddcurve_ibs_user_key_from_bytes(&key, s.ibs_signing, W(0), W(1), W(2)));
    GIVE(oddcurve_sign, ODDCURVE_IBS_SIGNATURE_SIZE, &key, W(3), NULL);
}

static void ibs_verify(void) {
    master_public_key();
    say(oddcurve_ibs_verify(&centre, W(1), W(2), W(3)), NULL, 0);
}

static void ibs_verify_batch(void) {
    const size_t n = count / 3;
    master_public_key();
    say_each(oddcurve_ibs_verify_batch(verdicts, &centre, signed_items(1), n, 0), n, 0);
}

static void ibs_verify_devices(void) {
    master_public_key();
    for (size_t i = 0; i < count / 3; i++) {
        must(oddcurve_ibs_prepare_device(&prepared[i], &centre, W(1 + 3 * i), W(3 + 3 * i),
                                         ODDCURVE_TABLE_MEDIUM));
    }
    under_prepared(1, NULL);
}

// Each verb with its words: a fixed number, and then any number of groups of the other.
static const struct {
    const char *name;
    void (*call)(void);
    size_t fixed, group;
} VERBS[] = {
    {"public", public, 1, 0},
    {"sign", sign, 2, 0},
    {"verify", verify, 3, 0},
    {"sign-as", sign_as, 5, 0},
    {"verify-as", verify_as, 6, 0},
    {"verify-kept", verify_kept, 4, 0},
    {"sign-pieces", sign_pieces, 4, 1},
    {"sign-passes", sign_passes, 4, 1},
    {"verify-pieces", verify_pieces, 5, 1},
    {"sign-batch", sign_batch, 4, 1},
    {"verify-batch", verify_batch, 3, 3},
    {"verify-prepared", verify_prepared, 4, 3},
    {"line", line, 1, 0},
    {"exchange-public", exchange_public, 1, 0},
    {"exchange", exchange, 2, 0},
    {"exchange-batch", exchange_batch, 1, 1},
    {"to-x25519", to_x25519, 1, 0},
    {"to-x25519-public", to_x25519_public, 1, 0},
    {"seal", seal, 5, 0},
    {"seal-from-random", seal_from_random, 3, 0},
    {"open", open_sealed, 5, 0},
    {"open-batch", open_batch, 4, 1},
    {"sealer", seal_frames, 5, 1},
    {"opener", open_frames, 6, 1},
    {"scalars", scalars, 2, 0},
    {"elements", elements, 3, 0},
    {"sum", sum, 0, 2},
    {"hash", hash, 2, 0},
    {"mul-batch", mul_batch, 1, 1},
    {"ibs-extract", ibs_extract, 2, 0},
    {"ibs-sign", ibs_sign, 4, 0},
    {"ibs-verify", ibs_verify, 4, 0},
    {"ibs-verify-batch", ibs_verify_batch, 1, 3},
    {"ibs-verify-devices", ibs_verify_devices, 1, 3},
};

static char *next_word(char *request) {
    return strtok(request, " \r\n");
}

// Decodes in place.
static oddcurve_bytes from_hex(char *word) {
    const size_t digits = strcmp(word, "-") ? strlen(word) : 0;
    must(digits % 2 || strspn(word, "0123456789abcdefABCDEF") != digits);
    uint8_t *data = (uint8_t *)word;
    for (size_t i = 0; i < digits / 2; i++) {
        data[i] = (uint8_t)strtoul((char[]){word[2 * i], word[2 * i + 1], 0}, NULL, 16);
    }
    return (oddcurve_bytes){data, digits / 2};
}

static void serve(char *request) {
    const char *verb = next_word(request), *name = next_word(NULL);
    must(!name);
    s = (scheme){0};
    for (int i = 0; i < SCHEME_COUNT; i++) {
        if (!strcmp(name, scheme_at(i).name)) s = scheme_at(i);
    }
    count = 0;
    for (char *word; (word = next_word(NULL)); count++) {
        must(count == MOST);
        words[count] = from_hex(word);
    }
    size_t i = 0;
    while (strcmp(verb, VERBS[i].name)) must(++i == sizeof VERBS / sizeof *VERBS);
    must(count < VERBS[i].fixed);
    must(VERBS[i].group ? (count - VERBS[i].fixed) % VERBS[i].group != 0 : count != VERBS[i].fixed);
    VERBS[i].call();
}

int main(void) {
    static char *request, *text;
    static size_t capacity, len;
    while (getline(&request, &capacity, stdin) >= 0 && (answer = open_memstream(&text, &len))) {
        if (setjmp(refusal)) {
            puts("error");
        } else {
            serve(request);
            fflush(answer);
            puts(text + (len > 0));
        }
        fflush(stdout), fclose(answer), free(text);
        for (size_t i = 0; i < MOST; i++)
            oddcurve_prepared_key_free(prepared[i]), prepared[i] = NULL;
    }
    free(request);
    return 0;
}
