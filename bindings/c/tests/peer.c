// Answers each line of standard input with one line, for tests across languages. Bytes are in hex,
// with "-" for none. Any failure gives "error".
//
//     public SCHEME SECRET
//     sign SCHEME SECRET DATA
//     verify SCHEME PUBLIC DATA SIGNATURE
//     sign-as SCHEME SECRET DATA MODE LABEL SEED
//     verify-as SCHEME PUBLIC DATA SIGNATURE MODE LABEL RULES
//     exchange-public SCHEME SECRET
//     exchange SCHEME SECRET PEER
//     ibs-extract SCHEME MASTER_SECRET IDENTITY
//     ibs-sign SCHEME MASTER_PUBLIC IDENTITY USER_KEY DATA
//     ibs-verify SCHEME MASTER_PUBLIC IDENTITY DATA SIGNATURE
//
// MODE and RULES are their numbers in the header, in one byte. LABEL is a context, a literal hash
// name or, for the other bindings, a known function's label such as "sha512-256".
#define _POSIX_C_SOURCE 200809L
#include "schemes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 6 };

static char *next_word(char *line) {
    return strtok(line, " \r\n");
}

// Decodes in place.
static int from_hex(oddcurve_bytes *bytes, char *word) {
    const size_t digits = strcmp(word, "-") ? strlen(word) : 0;
    if (digits % 2 || strspn(word, "0123456789abcdefABCDEF") != digits) return 0;
    uint8_t *data = (uint8_t *)word;
    for (size_t i = 0; i < digits / 2; i++) {
        data[i] = (uint8_t)strtoul((char[]){word[2 * i], word[2 * i + 1], 0}, NULL, 16);
    }
    *bytes = (oddcurve_bytes){data, digits / 2};
    return 1;
}

static uint32_t number(oddcurve_bytes bytes) {
    return bytes.len == 1 ? bytes.data[0] : UINT32_MAX;
}

static oddcurve_options in_mode(oddcurve_bytes mode, oddcurve_bytes label) {
    oddcurve_options options = {.mode = number(mode)};
    if (options.mode == ODDCURVE_MODE_DIGEST_NAMED) {
        options.hash_name = (const char *)label.data, options.hash_name_len = label.len;
    } else if (options.mode < ODDCURVE_MODE_DIGEST_NAMED) {
        options.context = label.data, options.context_len = label.len;
    }
    return options;
}

// Returns 0 on success. A verdict has no bytes.
static int answer(uint8_t *out, size_t *len, char *line) {
    const char *command = next_word(line), *name = next_word(NULL);
    if (!name) return 1;
    scheme s = {0};
    for (int i = 0; i < SCHEME_COUNT; i++) {
        if (!strcmp(name, scheme_at(i).name)) s = scheme_at(i);
    }
    oddcurve_bytes arguments[MOST_ARGUMENTS];
    int count = 0;
    for (char *word; (word = next_word(NULL)); count++) {
        if (count == MOST_ARGUMENTS || !from_hex(&arguments[count], word)) return 1;
    }

    oddcurve_signing_key key;
    oddcurve_verifying_key pub;
    oddcurve_exchange_key own;
    oddcurve_ibs_master_key master;
    oddcurve_ibs_public_key centre;
#define IS(text, wanted) (!strcmp(command, text) && count == (wanted))
#define A(i) arguments[i].data, arguments[i].len
    if (IS("public", 1) && !s.signing && s.ibs_signing) {
        return oddcurve_ibs_master_key_from_bytes(&master, s.ibs_signing, A(0)) ||
               oddcurve_ibs_master_key_public(out, *len = ODDCURVE_KEY_SIZE, &master);
    }
    if (IS("public", 1)) {
        return oddcurve_signing_key_from_bytes(&key, s.signing, A(0)) ||
               oddcurve_signing_key_public(out, *len = ODDCURVE_KEY_SIZE, &key);
    }
    if (IS("sign", 2)) {
        return oddcurve_signing_key_from_bytes(&key, s.signing, A(0)) ||
               oddcurve_sign(out, *len = oddcurve_signature_size(&key), &key, A(1), NULL);
    }
    if (IS("verify", 3)) {
        return oddcurve_verifying_key_from_bytes(&pub, s.verifying, A(0), NULL) ||
               oddcurve_verify(&pub, A(1), A(2), NULL);
    }
    if (IS("sign-as", 5)) {
        oddcurve_options options = in_mode(arguments[2], arguments[3]);
        options.seed = arguments[4].data, options.seed_len = arguments[4].len;
        return oddcurve_signing_key_from_bytes(&key, s.signing, A(0)) ||
               oddcurve_sign(out, *len = oddcurve_signature_size(&key), &key, A(1), &options);
    }
    if (IS("verify-as", 6)) {
        oddcurve_options options = in_mode(arguments[3], arguments[4]);
        options.rules = number(arguments[5]);
        return oddcurve_verifying_key_from_bytes(&pub, s.verifying, A(0), &options) ||
               oddcurve_verify(&pub, A(1), A(2), &options);
    }
    if (IS("exchange-public", 1)) {
        return oddcurve_exchange_key_from_bytes(&own, s.exchange, A(0)) ||
               oddcurve_exchange_key_public(out, *len = oddcurve_exchange_public_size(&own), &own);
    }
    if (IS("exchange", 2)) {
        return oddcurve_exchange_key_from_bytes(&own, s.exchange, A(0)) ||
               oddcurve_exchange(out, *len = oddcurve_exchange_secret_size(&own), &own, A(1));
    }
    if (IS("ibs-extract", 2)) {
        return oddcurve_ibs_master_key_from_bytes(&master, s.ibs_signing, A(0)) ||
               oddcurve_ibs_extract(out, *len = ODDCURVE_IBS_USER_KEY_SIZE, &master, A(1), NULL);
    }
    if (IS("ibs-sign", 4)) {
        return oddcurve_ibs_user_key_from_bytes(&key, s.ibs_signing, A(0), A(1), A(2)) ||
               oddcurve_sign(out, *len = ODDCURVE_IBS_SIGNATURE_SIZE, &key, A(3), NULL);
    }
    if (IS("ibs-verify", 4)) {
        return oddcurve_ibs_public_key_from_bytes(&centre, s.ibs_verifying, A(0)) ||
               oddcurve_ibs_verify(&centre, A(1), A(2), A(3));
    }
    return 1;
}

int main(void) {
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) >= 0; fflush(stdout)) {
        uint8_t out[ODDCURVE_IBS_SIGNATURE_SIZE];
        size_t len = 0;
        if (answer(out, &len, line)) {
            puts("error");
            continue;
        }
        for (size_t i = 0; i < len; i++) printf("%02x", out[i]);
        puts(len ? "" : "ok");
    }
    free(line);
    return 0;
}
