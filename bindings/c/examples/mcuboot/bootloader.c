// A stand-in for MCUboot: it starts the image in the slot only if imgtool has signed it with our
// key.
//
// An image is a header, the program, perhaps a protected area of TLVs (type, length, value), and
// an area with the signature. That signs the SHA-256 digest of all that comes before its area.
#include "board.h"
#include "sha256.h"

#define SLOT ((const uint8_t *)0x8000)
#define SLOT_SIZE 0x38000u
#define IMAGE_MAGIC 0x96f3b83du
#define AREA_MAGIC 0x6907u
#define TLV_ED25519 0x24u

int ED25519_verify(const uint8_t *message, size_t message_len, const uint8_t signature[64],
                   const uint8_t public_key[32]);

// From `imgtool getpub`: the key in DER, which ends with its 32 bytes.
extern const unsigned char ed25519_pub_key[];
extern const unsigned int ed25519_pub_key_len;

static uint32_t read16(uint32_t at) {
    return SLOT[at] | (uint32_t)SLOT[at + 1] << 8;
}

static uint32_t read32(uint32_t at) {
    return read16(at) | read16(at + 2) << 16;
}

// The signature in the area at this offset, or NULL.
static const uint8_t *find_signature(uint32_t area) {
    if (area > SLOT_SIZE - 4 || read16(area) != AREA_MAGIC) return NULL;
    uint32_t end = area + read16(area + 2);
    if (end > SLOT_SIZE) return NULL;
    for (uint32_t at = area + 4; at + 4 + 64 <= end; at += 4 + read16(at + 2)) {
        if (read16(at) == TLV_ED25519 && read16(at + 2) == 64) return SLOT + at + 4;
    }
    return NULL;
}

void reset(void) {
    uint32_t header_size = read16(8), protected_size = read16(10), program_size = read32(12);
    if (read32(0) != IMAGE_MAGIC || program_size > SLOT_SIZE) {
        finish("bootloader: refused, no image fits the slot\n", 1);
    }
    uint32_t signed_size = header_size + program_size + protected_size;
    const uint8_t *signature = find_signature(signed_size);
    if (!signature) finish("bootloader: refused, no signature\n", 1);

    uint8_t digest[32];
    sha256(digest, SLOT, signed_size);
    const uint8_t *key = ed25519_pub_key + ed25519_pub_key_len - 32;
    if (ED25519_verify(digest, sizeof digest, signature, key) != 1) {
        finish("bootloader: refused, bad signature\n", 1);
    }
    print("bootloader: signature is valid\n");
    __asm__ volatile("msr msp, %0; bx %1"
                     :
                     : "r"(read32(header_size)), "r"(read32(header_size + 4)));
}
