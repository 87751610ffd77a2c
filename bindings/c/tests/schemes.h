// Every scheme by name, with NULL for each use that it does not have.
#ifndef SCHEMES_H
#define SCHEMES_H

#include <oddcurve.h>

typedef struct {
    const char *name;
    oddcurve_signing_scheme signing;
    oddcurve_verifying_scheme verifying;
    oddcurve_exchange_scheme exchange;
    oddcurve_ibs_signing_scheme ibs_signing;
    oddcurve_ibs_verifying_scheme ibs_verifying;
    oddcurve_sealing_scheme sealing;
    oddcurve_opening_scheme opening;
    oddcurve_group_scheme group;
} scheme;

#define SIGNATURES(s) .signing = oddcurve_##s##_signing, .verifying = oddcurve_##s##_verifying
#define EXCHANGE(s) .exchange = oddcurve_##s##_exchange
#define IBS(s)                                                                                     \
    .ibs_signing = oddcurve_##s##_ibs_signing, .ibs_verifying = oddcurve_##s##_ibs_verifying
#define SEALING(s) .sealing = oddcurve_##s##_sealing, .opening = oddcurve_##s##_opening
#define GROUP(s) .group = oddcurve_##s##_group

enum { SCHEME_COUNT = 8 };

static inline scheme scheme_at(int index) {
    const scheme all[SCHEME_COUNT] = {
        {"jq255e", SIGNATURES(jq255e), EXCHANGE(jq255e), IBS(jq255e), SEALING(jq255e),
         GROUP(jq255e)},
        {"jq255s", SIGNATURES(jq255s), EXCHANGE(jq255s), IBS(jq255s), SEALING(jq255s),
         GROUP(jq255s)},
        {"do255e", SIGNATURES(do255e), EXCHANGE(do255e), GROUP(do255e)},
        {"do255s", SIGNATURES(do255s), EXCHANGE(do255s), GROUP(do255s)},
        {"ed25519", SIGNATURES(ed25519)},
        {"x25519", EXCHANGE(x25519), SEALING(x25519)},
        {"p224", EXCHANGE(p224)},
        {"ristretto255", IBS(ristretto255), GROUP(ristretto255)},
    };
    return all[index];
}

#endif
