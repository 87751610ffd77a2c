"""Field elements that make rare carries happen. Any integer below 2^256 is one."""

WORDS = range(0, 256, 32)
LIMBS = [0, 0, 1, 2**16 - 1, 2**31 - 1, 2**31, 2**32 - 2**16, 2**32 - 2, *[2**32 - 1] * 3]


def edges(m):
    q = 2**255 - m
    near = {n + d for n in (0, q, 2**255, 2 * q, 2**256) for d in (-1, 0, 1)}
    return sorted(n for n in near if 0 <= n < 2**256)


def extreme(rng, m):
    match rng.randrange(5):
        case 0:
            return rng.getrandbits(rng.choice([256, rng.randint(1, 256)]))
        case 1:
            return (rng.choice(edges(m)) + rng.randint(-2 * m, 2 * m)) % 2**256
        case 2:
            return rng.choice([0, 2**255 - m]) ^ 1 << rng.randrange(256)
    return sum(rng.choice([*LIMBS, rng.getrandbits(32)]) << shift for shift in WORDS)


def worked_back(rng, m):
    """Factors of a result just above a multiple of a word: it has carried through all below."""
    q = 2**255 - m
    for target in (2**n + offset for n in [*WORDS, 255, 256] for offset in range(-4, 12)):
        a = rng.getrandbits(256) | 1
        # The same for the product's low half, which the reduction adds to.
        for modulus in (q, 2**256):
            yield a, target * pow(a, -1, modulus) % modulus
        # If the target is a square, this is its root, or the root times a fourth root of 1.
        root = pow(target, (q + 1) // 4 if q % 4 == 3 else (q + 3) // 8, q)
        for x in (root, root * pow(2, (q - 1) // 4, q) % q):
            yield x, x
    # The same for the product's high half.
    for shift in [*WORDS[1:]] * 16:
        a = rng.getrandbits(256) | 1
        target = a * rng.getrandbits(256) >> 256 + shift << 256 + shift
        yield a, -(-target // a)


def inverses(m):
    """Operands whose inverse lies next to a multiple of a word, paired with 1."""
    near = [
        sign * (k << n) + d for n in WORDS[1:] for k in (1, 3) for sign in (1, -1) for d in (-1, 1)
    ]
    return [(pow(x, -1, 2**255 - m), 1) for x in near]
