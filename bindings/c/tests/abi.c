// The released interface, which never changes. A header that disagrees with it does not compile.
// Add to this file; never edit what it has.
#include <oddcurve.h>

#define IS(value, expected) _Static_assert((value) == (expected), #value)
#define WORDS(count) ((count) * sizeof(size_t))

IS(ODDCURVE_KEY_SIZE, 32);
IS(ODDCURVE_RANDOM_SIZE, 32);
IS(ODDCURVE_JQ255_SIGNATURE_SIZE, 48);
IS(ODDCURVE_DO255_SIGNATURE_SIZE, 64);
IS(ODDCURVE_ED25519_SIGNATURE_SIZE, 64);
IS(ODDCURVE_IBS_SIGNATURE_SIZE, 96);
IS(ODDCURVE_IBS_USER_KEY_SIZE, 64);
IS(ODDCURVE_P224_SECRET_SIZE, 28);
IS(ODDCURVE_P224_PUBLIC_SIZE, 57);
IS(ODDCURVE_P224_COMPRESSED_SIZE, 29);
IS(ODDCURVE_MODE_DEFAULT, 0);
IS(ODDCURVE_MODE_RAW, 1);
IS(ODDCURVE_MODE_ED25519CTX, 2);
IS(ODDCURVE_MODE_ED25519PH, 3);
IS(ODDCURVE_MODE_DIGEST_NAMED, 4);
IS(ODDCURVE_MODE_DIGEST_SHA224, 5);
IS(ODDCURVE_MODE_DIGEST_SHA256, 6);
IS(ODDCURVE_MODE_DIGEST_SHA384, 7);
IS(ODDCURVE_MODE_DIGEST_SHA512, 8);
IS(ODDCURVE_MODE_DIGEST_SHA512_224, 9);
IS(ODDCURVE_MODE_DIGEST_SHA512_256, 10);
IS(ODDCURVE_MODE_DIGEST_SHA3_224, 11);
IS(ODDCURVE_MODE_DIGEST_SHA3_256, 12);
IS(ODDCURVE_MODE_DIGEST_SHA3_384, 13);
IS(ODDCURVE_MODE_DIGEST_SHA3_512, 14);
IS(ODDCURVE_MODE_DIGEST_BLAKE2S, 15);
IS(ODDCURVE_MODE_DIGEST_BLAKE2B, 16);
IS(ODDCURVE_MODE_DIGEST_BLAKE3, 17);
IS(ODDCURVE_RULES_STRICT, 0);
IS(ODDCURVE_RULES_OPENSSL, 1);
IS(ODDCURVE_RULES_RFC8032, 2);
IS(ODDCURVE_RULES_ZIP215, 3);
IS(ODDCURVE_BATCH_ALL_CORES, 1);
IS(ODDCURVE_OK, 0);
IS(ODDCURVE_ERROR_BAD_SIGNATURE, 1);
IS(ODDCURVE_ERROR_LENGTH, 2);
IS(ODDCURVE_ERROR_ELEMENT_OUT_OF_RANGE, 3);
IS(ODDCURVE_ERROR_NOT_ON_CURVE, 4);
IS(ODDCURVE_ERROR_IDENTITY, 5);
IS(ODDCURVE_ERROR_SMALL_ORDER, 6);
IS(ODDCURVE_ERROR_SCALAR_OUT_OF_RANGE, 7);
IS(ODDCURVE_ERROR_ZERO_KEY, 8);
IS(ODDCURVE_ERROR_KEY_MISMATCH, 9);
IS(ODDCURVE_ERROR_UNKNOWN_POINT_FORMAT, 10);
IS(ODDCURVE_ERROR_INVALID_HASH_NAME, 11);
IS(ODDCURVE_ERROR_INVALID_CONTEXT, 12);
IS(ODDCURVE_ERROR_NO_RANDOMNESS, 13);
IS(ODDCURVE_ERROR_UNSUPPORTED, 14);
IS(ODDCURVE_ERROR_NULL_POINTER, 15);
IS(ODDCURVE_ERROR_UNINITIALIZED, 16);
IS(ODDCURVE_ERROR_INVALID_ARGUMENT, 17);
IS(ODDCURVE_ERROR_INTERNAL, 18);
IS(ODDCURVE_ERROR_MESSAGE_CHANGED, 19);
IS(ODDCURVE_ERROR_DAMAGED_LINE, 20);
IS(ODDCURVE_ERROR_WRONG_LABEL, 21);
IS(ODDCURVE_ERROR_UNKNOWN_LABEL, 22);
IS(ODDCURVE_ERROR_CANNOT_OPEN, 23);
IS(ODDCURVE_ERROR_TOO_LONG, 24);
IS(ODDCURVE_LINE_OVERHEAD, 64);
IS(ODDCURVE_MODE_ED25519PH_DIGEST, 256);
IS(ODDCURVE_ERROR_SCHEME_MISMATCH, 25);
IS(ODDCURVE_ELEMENT_SIZE, 32);
IS(ODDCURVE_SCALAR_SIZE, 32);
IS(ODDCURVE_UNIFORM_SIZE, 64);
IS(ODDCURVE_SEAL_OVERHEAD, 48);
IS(ODDCURVE_ENC_SIZE, 32);
IS(ODDCURVE_TAG_SIZE, 16);
IS(ODDCURVE_LONGEST_EXPORT, 8160);
IS(ODDCURVE_TABLE_MEDIUM, 0);
IS(ODDCURVE_TABLE_SMALL, 1);
IS(ODDCURVE_TABLE_LARGE, 2);
IS(ODDCURVE_ERROR_OVERLAP, 26);

IS(sizeof(oddcurve_signing_key), 512);
IS(_Alignof(oddcurve_signing_key), _Alignof(uint64_t));
IS(sizeof(oddcurve_verifying_key), 512);
IS(_Alignof(oddcurve_verifying_key), _Alignof(uint64_t));
IS(sizeof(oddcurve_signer), 1024);
IS(_Alignof(oddcurve_signer), _Alignof(uint64_t));
IS(sizeof(oddcurve_verifier), 1024);
IS(_Alignof(oddcurve_verifier), _Alignof(uint64_t));
IS(sizeof(oddcurve_exchange_key), 512);
IS(_Alignof(oddcurve_exchange_key), _Alignof(uint64_t));
IS(sizeof(oddcurve_ibs_master_key), 512);
IS(_Alignof(oddcurve_ibs_master_key), _Alignof(uint64_t));
IS(sizeof(oddcurve_ibs_public_key), 512);
IS(_Alignof(oddcurve_ibs_public_key), _Alignof(uint64_t));
IS(sizeof(oddcurve_sealer), 256);
IS(_Alignof(oddcurve_sealer), _Alignof(uint64_t));
IS(sizeof(oddcurve_opener), 256);
IS(_Alignof(oddcurve_opener), _Alignof(uint64_t));
IS(sizeof(oddcurve_element), 192);
IS(_Alignof(oddcurve_element), _Alignof(uint64_t));
IS(sizeof(oddcurve_scalar), 64);
IS(_Alignof(oddcurve_scalar), _Alignof(uint64_t));

IS(offsetof(oddcurve_options, mode), 0);
IS(offsetof(oddcurve_options, rules), 4);
IS(offsetof(oddcurve_options, hash_name), 8 + WORDS(0));
IS(offsetof(oddcurve_options, hash_name_len), 8 + WORDS(1));
IS(offsetof(oddcurve_options, context), 8 + WORDS(2));
IS(offsetof(oddcurve_options, context_len), 8 + WORDS(3));
IS(offsetof(oddcurve_options, seed), 8 + WORDS(4));
IS(offsetof(oddcurve_options, seed_len), 8 + WORDS(5));
IS(sizeof(oddcurve_options), 8 + WORDS(14));
IS(offsetof(oddcurve_bytes, len), WORDS(1));
IS(offsetof(oddcurve_signed_item, data), WORDS(2));
IS(offsetof(oddcurve_signed_item, signature), WORDS(4));
IS(sizeof(oddcurve_signed_item), WORDS(6));
IS(offsetof(oddcurve_seal_options, info_len), WORDS(1));
IS(offsetof(oddcurve_seal_options, aad), WORDS(2));
IS(offsetof(oddcurve_seal_options, aad_len), WORDS(3));
IS(offsetof(oddcurve_seal_options, sender), WORDS(4));
IS(sizeof(oddcurve_seal_options), WORDS(9));
IS(offsetof(oddcurve_open_options, info_len), WORDS(1));
IS(offsetof(oddcurve_open_options, aad), WORDS(2));
IS(offsetof(oddcurve_open_options, aad_len), WORDS(3));
IS(offsetof(oddcurve_open_options, sender), WORDS(4));
IS(offsetof(oddcurve_open_options, sender_len), WORDS(5));
IS(sizeof(oddcurve_open_options), WORDS(10));
IS(offsetof(oddcurve_prepared_item, data), WORDS(1));
IS(offsetof(oddcurve_prepared_item, signature), WORDS(3));
IS(sizeof(oddcurve_prepared_item), WORDS(5));
IS(offsetof(oddcurve_sealed_item, capacity), WORDS(1));
IS(offsetof(oddcurve_sealed_item, sealed), WORDS(2));
IS(offsetof(oddcurve_sealed_item, options), WORDS(4));
IS(sizeof(oddcurve_sealed_item), WORDS(5));

typedef int oddcurve_status;
typedef int (*oddcurve_reader)(void *, uint64_t, uint8_t *, size_t, size_t *);

extern const oddcurve_signing_scheme oddcurve_jq255e_signing;
extern const oddcurve_signing_scheme oddcurve_jq255s_signing;
extern const oddcurve_signing_scheme oddcurve_do255e_signing;
extern const oddcurve_signing_scheme oddcurve_do255s_signing;
extern const oddcurve_signing_scheme oddcurve_ed25519_signing;
extern const oddcurve_verifying_scheme oddcurve_jq255e_verifying;
extern const oddcurve_verifying_scheme oddcurve_jq255s_verifying;
extern const oddcurve_verifying_scheme oddcurve_do255e_verifying;
extern const oddcurve_verifying_scheme oddcurve_do255s_verifying;
extern const oddcurve_verifying_scheme oddcurve_ed25519_verifying;
extern const oddcurve_exchange_scheme oddcurve_jq255e_exchange;
extern const oddcurve_exchange_scheme oddcurve_jq255s_exchange;
extern const oddcurve_exchange_scheme oddcurve_do255e_exchange;
extern const oddcurve_exchange_scheme oddcurve_do255s_exchange;
extern const oddcurve_exchange_scheme oddcurve_x25519_exchange;
extern const oddcurve_exchange_scheme oddcurve_p224_exchange;
extern const oddcurve_ibs_signing_scheme oddcurve_jq255e_ibs_signing;
extern const oddcurve_ibs_signing_scheme oddcurve_jq255s_ibs_signing;
extern const oddcurve_ibs_signing_scheme oddcurve_ristretto255_ibs_signing;
extern const oddcurve_ibs_verifying_scheme oddcurve_jq255e_ibs_verifying;
extern const oddcurve_ibs_verifying_scheme oddcurve_jq255s_ibs_verifying;
extern const oddcurve_ibs_verifying_scheme oddcurve_ristretto255_ibs_verifying;
extern const uint8_t oddcurve_nistp224_base[28];
extern const uint8_t oddcurve_nistp224_56_base[56];
const char *oddcurve_status_message(oddcurve_status);
oddcurve_status oddcurve_signing_key_generate(oddcurve_signing_key *, oddcurve_signing_scheme);
oddcurve_status oddcurve_signing_key_from_random(oddcurve_signing_key *, oddcurve_signing_scheme,
                                                 const uint8_t *, size_t);
oddcurve_status oddcurve_signing_key_from_bytes(oddcurve_signing_key *, oddcurve_signing_scheme,
                                                const uint8_t *, size_t);
oddcurve_status oddcurve_signing_key_to_bytes(uint8_t *, size_t, const oddcurve_signing_key *);
oddcurve_status oddcurve_signing_key_public(uint8_t *, size_t, const oddcurve_signing_key *);
void oddcurve_signing_key_wipe(oddcurve_signing_key *);
size_t oddcurve_signature_size(const oddcurve_signing_key *);
oddcurve_status oddcurve_sign(uint8_t *, size_t, const oddcurve_signing_key *, const uint8_t *,
                              size_t, const oddcurve_options *);
oddcurve_status oddcurve_verifying_key_from_bytes(oddcurve_verifying_key *,
                                                  oddcurve_verifying_scheme, const uint8_t *,
                                                  size_t, const oddcurve_options *);
oddcurve_status oddcurve_verifying_key_to_bytes(uint8_t *, size_t, const oddcurve_verifying_key *);
oddcurve_status oddcurve_verify(const oddcurve_verifying_key *, const uint8_t *, size_t,
                                const uint8_t *, size_t, const oddcurve_options *);
oddcurve_status oddcurve_signer_start(oddcurve_signer *, const oddcurve_signing_key *,
                                      const oddcurve_options *);
oddcurve_status oddcurve_signer_update(oddcurve_signer *, const uint8_t *, size_t);
oddcurve_status oddcurve_signer_finish(uint8_t *, size_t, oddcurve_signer *);
void oddcurve_signer_wipe(oddcurve_signer *);
oddcurve_status oddcurve_verifier_start(oddcurve_verifier *, const oddcurve_verifying_key *,
                                        const uint8_t *, size_t, const oddcurve_options *);
oddcurve_status oddcurve_verifier_update(oddcurve_verifier *, const uint8_t *, size_t);
oddcurve_status oddcurve_verifier_finish(oddcurve_verifier *);
oddcurve_status oddcurve_exchange_key_generate(oddcurve_exchange_key *, oddcurve_exchange_scheme);
oddcurve_status oddcurve_exchange_key_from_random(oddcurve_exchange_key *, oddcurve_exchange_scheme,
                                                  const uint8_t *, size_t);
oddcurve_status oddcurve_exchange_key_from_bytes(oddcurve_exchange_key *, oddcurve_exchange_scheme,
                                                 const uint8_t *, size_t);
oddcurve_status oddcurve_exchange_key_to_bytes(uint8_t *, size_t, const oddcurve_exchange_key *);
oddcurve_status oddcurve_exchange_key_public(uint8_t *, size_t, const oddcurve_exchange_key *);
void oddcurve_exchange_key_wipe(oddcurve_exchange_key *);
size_t oddcurve_exchange_public_size(const oddcurve_exchange_key *);
size_t oddcurve_exchange_secret_size(const oddcurve_exchange_key *);
oddcurve_status oddcurve_exchange(uint8_t *, size_t, const oddcurve_exchange_key *, const uint8_t *,
                                  size_t);
oddcurve_status oddcurve_ibs_master_key_generate(oddcurve_ibs_master_key *,
                                                 oddcurve_ibs_signing_scheme);
oddcurve_status oddcurve_ibs_master_key_from_random(oddcurve_ibs_master_key *,
                                                    oddcurve_ibs_signing_scheme, const uint8_t *,
                                                    size_t);
oddcurve_status oddcurve_ibs_master_key_from_bytes(oddcurve_ibs_master_key *,
                                                   oddcurve_ibs_signing_scheme, const uint8_t *,
                                                   size_t);
oddcurve_status oddcurve_ibs_master_key_to_bytes(uint8_t *, size_t,
                                                 const oddcurve_ibs_master_key *);
oddcurve_status oddcurve_ibs_master_key_public(uint8_t *, size_t, const oddcurve_ibs_master_key *);
void oddcurve_ibs_master_key_wipe(oddcurve_ibs_master_key *);
oddcurve_status oddcurve_ibs_extract(uint8_t *, size_t, const oddcurve_ibs_master_key *,
                                     const uint8_t *, size_t, const oddcurve_options *);
oddcurve_status oddcurve_ibs_user_key_from_bytes(oddcurve_signing_key *,
                                                 oddcurve_ibs_signing_scheme, const uint8_t *,
                                                 size_t, const uint8_t *, size_t, const uint8_t *,
                                                 size_t);
oddcurve_status oddcurve_ibs_public_key_from_bytes(oddcurve_ibs_public_key *,
                                                   oddcurve_ibs_verifying_scheme, const uint8_t *,
                                                   size_t);
oddcurve_status oddcurve_ibs_public_key_to_bytes(uint8_t *, size_t,
                                                 const oddcurve_ibs_public_key *);
oddcurve_status oddcurve_ibs_verify(const oddcurve_ibs_public_key *, const uint8_t *, size_t,
                                    const uint8_t *, size_t, const uint8_t *, size_t);
oddcurve_status oddcurve_ibs_verifier_start(oddcurve_verifier *, const oddcurve_ibs_public_key *,
                                            const uint8_t *, size_t, const uint8_t *, size_t);
oddcurve_status oddcurve_sign_batch(uint8_t *, size_t, const oddcurve_signing_key *,
                                    const oddcurve_bytes *, size_t, const oddcurve_options *,
                                    uint32_t);
oddcurve_status oddcurve_verify_batch(oddcurve_status *, oddcurve_verifying_scheme,
                                      const oddcurve_signed_item *, size_t,
                                      const oddcurve_options *, uint32_t);
oddcurve_status oddcurve_exchange_batch(uint8_t *, size_t, oddcurve_status *,
                                        const oddcurve_exchange_key *, const oddcurve_bytes *,
                                        size_t, uint32_t);
oddcurve_status oddcurve_ibs_verify_batch(oddcurve_status *, const oddcurve_ibs_public_key *,
                                          const oddcurve_signed_item *, size_t, uint32_t);
oddcurve_status oddcurve_p224_convert(uint8_t *, size_t, const uint8_t *, size_t);
int oddcurve_nistp224(uint8_t[28], const uint8_t[28], const uint8_t[28]);
int oddcurve_nistp224_56(uint8_t[56], const uint8_t[56], const uint8_t[28]);
int oddcurve_nistp224_exponent(uint8_t[28], const uint8_t[28]);
void oddcurve_wipe(void *, size_t);
const char *oddcurve_version(void);
oddcurve_status oddcurve_ed25519_verify(const uint8_t *, size_t, const uint8_t *, size_t,
                                        const uint8_t *, size_t);
oddcurve_status oddcurve_nistp224_multiply(uint8_t *, size_t, const uint8_t *, size_t,
                                           const uint8_t *, size_t);
oddcurve_status oddcurve_nistp224_exponent_from_random(uint8_t *, size_t, const uint8_t *, size_t);
oddcurve_status oddcurve_ed25519_key_from_keypair(oddcurve_signing_key *, const uint8_t *, size_t);
oddcurve_status oddcurve_line_decode(uint8_t *, size_t, size_t *, const char *, const char *,
                                     const uint8_t *, size_t);
oddcurve_status oddcurve_line_encode(uint8_t *, size_t, size_t *, const char *, const char *,
                                     const uint8_t *, size_t);
extern const oddcurve_sealing_scheme oddcurve_jq255e_sealing;
extern const oddcurve_sealing_scheme oddcurve_jq255s_sealing;
extern const oddcurve_sealing_scheme oddcurve_x25519_sealing;
extern const oddcurve_opening_scheme oddcurve_jq255e_opening;
extern const oddcurve_opening_scheme oddcurve_jq255s_opening;
extern const oddcurve_opening_scheme oddcurve_x25519_opening;
extern const oddcurve_group_scheme oddcurve_jq255e_group;
extern const oddcurve_group_scheme oddcurve_jq255s_group;
extern const oddcurve_group_scheme oddcurve_do255e_group;
extern const oddcurve_group_scheme oddcurve_do255s_group;
extern const oddcurve_group_scheme oddcurve_ristretto255_group;
oddcurve_status oddcurve_sign_reading(uint8_t *, size_t, const oddcurve_signing_key *,
                                      oddcurve_reader, void *, const oddcurve_options *);
oddcurve_status oddcurve_signing_key_to_x25519(oddcurve_exchange_key *,
                                               const oddcurve_signing_key *);
oddcurve_status oddcurve_verifying_key_to_x25519(uint8_t *, size_t, const oddcurve_verifying_key *);
oddcurve_status oddcurve_seal(uint8_t *, size_t, oddcurve_sealing_scheme, const uint8_t *, size_t,
                              const uint8_t *, size_t, const oddcurve_seal_options *);
oddcurve_status oddcurve_seal_from_random(uint8_t *, size_t, oddcurve_sealing_scheme,
                                          const uint8_t *, size_t, const uint8_t *, size_t,
                                          const uint8_t *, size_t, const oddcurve_seal_options *);
oddcurve_status oddcurve_open(uint8_t *, size_t, size_t *, oddcurve_opening_scheme,
                              const oddcurve_exchange_key *, const uint8_t *, size_t,
                              const oddcurve_open_options *);
oddcurve_status oddcurve_sealer_start(oddcurve_sealer *, uint8_t *, size_t, oddcurve_sealing_scheme,
                                      const uint8_t *, size_t, const oddcurve_seal_options *);
oddcurve_status oddcurve_sealer_start_from_random(oddcurve_sealer *, uint8_t *, size_t,
                                                  oddcurve_sealing_scheme, const uint8_t *, size_t,
                                                  const uint8_t *, size_t,
                                                  const oddcurve_seal_options *);
oddcurve_status oddcurve_sealer_seal(uint8_t *, size_t, oddcurve_sealer *, const uint8_t *, size_t,
                                     const uint8_t *, size_t);
oddcurve_status oddcurve_sealer_next_number(uint64_t *, const oddcurve_sealer *);
oddcurve_status oddcurve_sealer_export(uint8_t *, size_t, const oddcurve_sealer *, const uint8_t *,
                                       size_t);
void oddcurve_sealer_wipe(oddcurve_sealer *);
oddcurve_status oddcurve_opener_start(oddcurve_opener *, oddcurve_opening_scheme,
                                      const oddcurve_exchange_key *, const uint8_t *, size_t,
                                      const oddcurve_open_options *);
oddcurve_status oddcurve_opener_open(uint8_t *, size_t, size_t *, oddcurve_opener *,
                                     const uint8_t *, size_t, const uint8_t *, size_t);
oddcurve_status oddcurve_opener_open_numbered(uint8_t *, size_t, size_t *, const oddcurve_opener *,
                                              uint64_t, const uint8_t *, size_t, const uint8_t *,
                                              size_t);
oddcurve_status oddcurve_opener_next_number(uint64_t *, const oddcurve_opener *);
oddcurve_status oddcurve_opener_export(uint8_t *, size_t, const oddcurve_opener *, const uint8_t *,
                                       size_t);
void oddcurve_opener_wipe(oddcurve_opener *);
oddcurve_status oddcurve_element_identity(oddcurve_element *, oddcurve_group_scheme);
oddcurve_status oddcurve_element_generator(oddcurve_element *, oddcurve_group_scheme);
oddcurve_status oddcurve_element_from_bytes(oddcurve_element *, oddcurve_group_scheme,
                                            const uint8_t *, size_t);
oddcurve_status oddcurve_element_from_bytes_non_identity(oddcurve_element *, oddcurve_group_scheme,
                                                         const uint8_t *, size_t);
oddcurve_status oddcurve_element_from_uniform(oddcurve_element *, oddcurve_group_scheme,
                                              const uint8_t *, size_t);
oddcurve_status oddcurve_element_hash(oddcurve_element *, oddcurve_group_scheme, const uint8_t *,
                                      size_t, const uint8_t *, size_t);
oddcurve_status oddcurve_element_hash_message(oddcurve_element *, oddcurve_group_scheme,
                                              const uint8_t *, size_t, const oddcurve_options *);
oddcurve_status oddcurve_element_mul_base(oddcurve_element *, oddcurve_group_scheme,
                                          const oddcurve_scalar *);
oddcurve_status oddcurve_element_multiscalar_mul(oddcurve_element *, oddcurve_group_scheme,
                                                 const oddcurve_element *, const oddcurve_scalar *,
                                                 size_t);
oddcurve_status oddcurve_element_multiscalar_mul_vartime(oddcurve_element *, oddcurve_group_scheme,
                                                         const oddcurve_element *,
                                                         const oddcurve_scalar *, size_t);
oddcurve_status oddcurve_element_to_bytes(uint8_t *, size_t, const oddcurve_element *);
oddcurve_status oddcurve_element_equal(int *, const oddcurve_element *, const oddcurve_element *);
oddcurve_status oddcurve_element_is_identity(int *, const oddcurve_element *);
void oddcurve_element_wipe(oddcurve_element *);
oddcurve_status oddcurve_scalar_from_integer(oddcurve_scalar *, oddcurve_group_scheme, uint64_t);
oddcurve_status oddcurve_scalar_from_bytes(oddcurve_scalar *, oddcurve_group_scheme,
                                           const uint8_t *, size_t);
oddcurve_status oddcurve_scalar_from_bytes_reduced(oddcurve_scalar *, oddcurve_group_scheme,
                                                   const uint8_t *, size_t);
oddcurve_status oddcurve_scalar_from_uniform(oddcurve_scalar *, oddcurve_group_scheme,
                                             const uint8_t *, size_t);
oddcurve_status oddcurve_scalar_hash(oddcurve_scalar *, oddcurve_group_scheme, const uint8_t *,
                                     size_t, const uint8_t *, size_t);
oddcurve_status oddcurve_scalar_to_bytes(uint8_t *, size_t, const oddcurve_scalar *);
oddcurve_status oddcurve_scalar_equal(int *, const oddcurve_scalar *, const oddcurve_scalar *);
oddcurve_status oddcurve_scalar_is_zero(int *, const oddcurve_scalar *);
void oddcurve_scalar_wipe(oddcurve_scalar *);
oddcurve_status oddcurve_element_add(oddcurve_element *, const oddcurve_element *,
                                     const oddcurve_element *);
oddcurve_status oddcurve_element_sub(oddcurve_element *, const oddcurve_element *,
                                     const oddcurve_element *);
oddcurve_status oddcurve_element_mul(oddcurve_element *, const oddcurve_element *,
                                     const oddcurve_scalar *);
oddcurve_status oddcurve_element_negate(oddcurve_element *, const oddcurve_element *);
oddcurve_status oddcurve_element_double(oddcurve_element *, const oddcurve_element *);
oddcurve_status oddcurve_scalar_add(oddcurve_scalar *, const oddcurve_scalar *,
                                    const oddcurve_scalar *);
oddcurve_status oddcurve_scalar_sub(oddcurve_scalar *, const oddcurve_scalar *,
                                    const oddcurve_scalar *);
oddcurve_status oddcurve_scalar_mul(oddcurve_scalar *, const oddcurve_scalar *,
                                    const oddcurve_scalar *);
oddcurve_status oddcurve_scalar_negate(oddcurve_scalar *, const oddcurve_scalar *);
oddcurve_status oddcurve_scalar_invert(oddcurve_scalar *, const oddcurve_scalar *);
oddcurve_status oddcurve_prepare(oddcurve_prepared_key **, const oddcurve_verifying_key *,
                                 uint32_t);
oddcurve_status oddcurve_ibs_prepare_device(oddcurve_prepared_key **,
                                            const oddcurve_ibs_public_key *, const uint8_t *,
                                            size_t, const uint8_t *, size_t, uint32_t);
void oddcurve_prepared_key_free(oddcurve_prepared_key *);
oddcurve_status oddcurve_prepared_verify(const oddcurve_prepared_key *, const uint8_t *, size_t,
                                         const uint8_t *, size_t, const oddcurve_options *);
oddcurve_status oddcurve_prepared_verify_batch(oddcurve_status *, const oddcurve_prepared_item *,
                                               size_t, const oddcurve_options *, uint32_t);
oddcurve_status oddcurve_open_batch(oddcurve_status *, oddcurve_opening_scheme,
                                    const oddcurve_exchange_key *, const oddcurve_sealed_item *,
                                    size_t, uint32_t);
oddcurve_status oddcurve_element_mul_batch(uint8_t *, size_t, oddcurve_status *,
                                           oddcurve_group_scheme, const oddcurve_scalar *,
                                           const oddcurve_bytes *, size_t, uint32_t);
oddcurve_status oddcurve_element_hash_batch(uint8_t *, size_t, oddcurve_status *,
                                            oddcurve_group_scheme, const uint8_t *, size_t,
                                            const oddcurve_bytes *, size_t, uint32_t);
oddcurve_status oddcurve_element_from_uniform_batch(uint8_t *, size_t, oddcurve_status *,
                                                    oddcurve_group_scheme, const oddcurve_bytes *,
                                                    size_t, uint32_t);
