// Usage: user PUBLIC_KEY FILE SIGNATURE. See .ci/long/try-release.
#include "../../../bindings/c/tests/check.h"

static uint8_t data[1 << 16];

static size_t read_file(const char *name) {
    FILE *file = fopen(name, "rb");
    CHECK(file);
    size_t len = fread(data, 1, sizeof data, file);
    CHECK(feof(file) && fclose(file) == 0);
    return len;
}

int main(int count, char **names) {
    uint8_t bytes[ODDCURVE_KEY_SIZE], signature[ODDCURVE_JQ255_SIGNATURE_SIZE];
    size_t len;
    CHECK(count == 4);
    OK(oddcurve_line_decode(ALL(bytes), &len, "jq255e", "signing-public", data,
                            read_file(names[1])));
    OK(oddcurve_line_decode(ALL(signature), &len, "jq255e", "signature:blake2s", data,
                            read_file(names[3])));
    len = read_file(names[2]);

    oddcurve_verifying_key key;
    OK(oddcurve_verifying_key_from_bytes(&key, oddcurve_jq255e_verifying, ALL(bytes), NULL));
    OK(oddcurve_verify(&key, data, len, ALL(signature), NULL));
    FAILS(BAD_SIGNATURE, oddcurve_verify(&key, data, len - 1, ALL(signature), NULL));

    oddcurve_signing_key own;
    OK(oddcurve_signing_key_generate(&own, oddcurve_jq255e_signing));
    OK(oddcurve_signing_key_public(ALL(bytes), &own));
    OK(oddcurve_sign(ALL(signature), &own, data, len, NULL));
    OK(oddcurve_verifying_key_from_bytes(&key, oddcurve_jq255e_verifying, ALL(bytes), NULL));
    OK(oddcurve_verify(&key, data, len, ALL(signature), NULL));
    puts("signs and verifies");
}
