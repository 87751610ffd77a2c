// The laws of each group. The Go tests take the published vectors through these calls.
#include "check.h"
#include "schemes.h"

static oddcurve_group_scheme group;
static oddcurve_element g, h, p, q;
static oddcurve_scalar a, b, c;

static void start(void) {
    OK(oddcurve_element_generator(&g, group));
    OK(oddcurve_element_hash(&h, group, TEXT("domain"), TEXT("h")));
    OK(oddcurve_scalar_hash(&a, group, TEXT("domain"), TEXT("a")));
    OK(oddcurve_scalar_from_bytes(&b, group, ALL(BOB)));
}

static int same(const oddcurve_element *x, const oddcurve_element *y) {
    int equal;
    OK(oddcurve_element_equal(&equal, x, y));
    return equal;
}

static int is_integer(const oddcurve_scalar *k, uint64_t value) {
    oddcurve_scalar integer;
    int equal, zero;
    OK(oddcurve_scalar_from_integer(&integer, group, value));
    OK(oddcurve_scalar_equal(&equal, k, &integer));
    OK(oddcurve_scalar_is_zero(&zero, k));
    CHECK(!equal || zero == !value);
    return equal;
}

static void test_scalars(void) {
    uint8_t wide[ODDCURVE_UNIFORM_SIZE] = {0};
    start();
    CHECK(is_integer(&b, 0x060504) && !is_integer(&a, 0x060504));
    OK(oddcurve_scalar_invert(&c, &a));
    OK(oddcurve_scalar_mul(&c, &a, &c));
    CHECK(is_integer(&c, 1));
    OK(oddcurve_scalar_sub(&b, &b, &c));
    CHECK(is_integer(&b, 0x060503));
    OK(oddcurve_scalar_add(&b, &b, &b));
    CHECK(is_integer(&b, 0x0c0a06));

    // The order is one more than -1, whose lowest byte is even.
    OK(oddcurve_scalar_negate(&c, &c));
    OK(oddcurve_scalar_to_bytes(wide, ODDCURVE_SCALAR_SIZE, &c));
    wide[0]++;
    FAILS(SCALAR_OUT_OF_RANGE, oddcurve_scalar_from_bytes(&c, group, wide, ODDCURVE_SCALAR_SIZE));
    OK(oddcurve_scalar_from_bytes_reduced(&c, group, wide, ODDCURVE_SCALAR_SIZE));
    CHECK(is_integer(&c, 0));
    memcpy(wide + 32, wide, 32), memcpy(wide, BOB, 32);
    OK(oddcurve_scalar_from_uniform(&c, group, ALL(wide)));
    CHECK(is_integer(&c, 0x060504));
}

static void test_elements(void) {
    uint8_t bytes[ODDCURVE_ELEMENT_SIZE];
    int is_identity;
    start();
    OK(oddcurve_element_mul_base(&p, group, &a));
    OK(oddcurve_element_mul(&q, &g, &a));
    CHECK(same(&p, &q) && !same(&p, &g));
    OK(oddcurve_element_double(&p, &h));
    OK(oddcurve_element_sub(&p, &p, &h));
    OK(oddcurve_element_to_bytes(ALL(bytes), &p));
    OK(oddcurve_element_from_bytes_non_identity(&q, group, ALL(bytes)));
    CHECK(same(&q, &h));
    OK(oddcurve_element_is_identity(&is_identity, &q));
    CHECK(!is_identity);

    OK(oddcurve_element_negate(&q, &q));
    OK(oddcurve_element_add(&q, &h, &q));
    OK(oddcurve_element_is_identity(&is_identity, &q));
    OK(oddcurve_element_to_bytes(ALL(bytes), &q));
    CHECK(is_identity && is_zero(ALL(bytes)));
    OK(oddcurve_element_from_bytes(&p, group, ALL(bytes)));
    FAILS(IDENTITY, oddcurve_element_from_bytes_non_identity(&p, group, ALL(bytes)));
}

static void test_sums(void) {
    enum { MOST = 300 };
    static oddcurve_element elements[MOST];
    static oddcurve_scalar scalars[MOST];
    OK(oddcurve_element_identity(&q, group));
    for (size_t count = 0;; count++) {
        if (count < 3 || count == 70 || count == MOST) {
            OK(oddcurve_element_multiscalar_mul(&p, group, elements, scalars, count));
            CHECK(same(&p, &q));
            OK(oddcurve_element_multiscalar_mul_vartime(&p, group, elements, scalars, count));
            CHECK(same(&p, &q));
        }
        if (count == MOST) return;
        OK(oddcurve_element_hash(&elements[count], group, TEXT("p"), (const uint8_t *)&count,
                                 sizeof count));
        OK(oddcurve_scalar_hash(&scalars[count], group, TEXT("k"), (const uint8_t *)&count,
                                sizeof count));
        OK(oddcurve_element_mul(&p, &elements[count], &scalars[count]));
        OK(oddcurve_element_add(&q, &q, &p));
    }
}

static void test_hashes(void) {
    const uint8_t uniform[ODDCURVE_UNIFORM_SIZE] = {1};
    const oddcurve_options raw = {.mode = ODDCURVE_MODE_RAW}, seeded = {.seed = BOB, .seed_len = 1};
    if (group == oddcurve_ristretto255_group) {
        OK(oddcurve_element_from_uniform(&p, group, ALL(uniform)));
        FAILS(UNSUPPORTED, oddcurve_element_hash_message(&p, group, TEXT("data"), NULL));
        FAILS(LENGTH, oddcurve_element_hash(&p, group, NULL, 0, TEXT("data")));
        return;
    }
    OK(oddcurve_element_hash_message(&p, group, TEXT("data"), NULL));
    OK(oddcurve_element_hash_message(&q, group, TEXT("data"), &raw));
    CHECK(!same(&p, &q));
    FAILS(UNSUPPORTED, oddcurve_element_hash_message(&p, group, TEXT("data"), &seeded));
    FAILS(UNSUPPORTED, oddcurve_element_from_uniform(&p, group, ALL(uniform)));
}

static void test_mistakes(oddcurve_group_scheme other) {
    uint8_t bytes[ODDCURVE_ELEMENT_SIZE];
    const oddcurve_bytes item = {ALL(BOB)};
    oddcurve_status verdict;
    int answer = 1;
    start();
    OK(oddcurve_element_generator(&q, other));
    OK(oddcurve_scalar_from_integer(&c, other, 1));
    FAILS(SCHEME_MISMATCH, oddcurve_element_equal(&answer, &g, &q));
    CHECK(!answer);
    FAILS(SCHEME_MISMATCH, oddcurve_element_add(&p, &g, &q));
    FAILS(SCHEME_MISMATCH, oddcurve_element_mul(&p, &g, &c));
    FAILS(SCHEME_MISMATCH, oddcurve_element_mul_base(&p, group, &c));
    FAILS(SCHEME_MISMATCH, oddcurve_element_multiscalar_mul(&p, group, &q, &a, 1));
    FAILS(SCHEME_MISMATCH, oddcurve_element_multiscalar_mul_vartime(&p, group, &g, &c, 1));
    FAILS(SCHEME_MISMATCH,
          oddcurve_element_mul_batch(ALL(bytes), &verdict, group, &c, &item, 1, 0));
    FAILS(LENGTH, oddcurve_element_mul_batch(bytes, 31, &verdict, group, &a, &item, 1, 0));

    // A failure empties the result, so that nothing computed from it passes for one.
    FAILS(SCHEME_MISMATCH, oddcurve_scalar_add(&a, &a, &c));
    FAILS(UNINITIALIZED, oddcurve_element_mul(&h, &h, &a));
    FAILS(UNINITIALIZED, oddcurve_element_multiscalar_mul(&p, group, &h, &b, 1));
    FAILS(UNINITIALIZED, oddcurve_element_to_bytes(ALL(bytes), &h));
    FAILS(UNINITIALIZED, oddcurve_scalar_negate(&a, (const void *)&g));
    oddcurve_element_wipe(&g), oddcurve_scalar_wipe(&b);
    CHECK(is_zero(&g, sizeof g) && is_zero(&b, sizeof b));

    EACH_NULL(3, oddcurve_element_from_bytes(P(0, &p), P(1, group), P(2, bytes), 32));
    EACH_NULL(4, oddcurve_scalar_hash(P(0, &c), P(1, group), P(2, BOB), 1, P(3, BOB), 1));
    EACH_NULL(3, oddcurve_element_add(P(0, &p), P(1, &g), P(2, &h)));
    EACH_NULL(3, oddcurve_scalar_equal(P(0, &answer), P(1, &a), P(2, &b)));
    EACH_NULL(4, oddcurve_element_multiscalar_mul(P(0, &p), P(1, group), P(2, &g), P(3, &a), 1));
    EACH_NULL(5, oddcurve_element_hash_batch(P(0, bytes), 32, P(1, &verdict), P(2, group),
                                             P(3, BOB), 1, P(4, &item), 1, 0));
}

int main(void) {
    for (int i = 0; i < SCHEME_COUNT; i++) {
        if (!(group = scheme_at(i).group)) continue;
        test_scalars(), test_elements(), test_sums(), test_hashes();
        test_mistakes(i ? oddcurve_jq255e_group : oddcurve_do255e_group);
    }
    return 0;
}
