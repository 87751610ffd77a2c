package exchange

import (
	"io"

	"oddcurve/internal/capi"
)

const (
	// Overhead is the bytes by which a sealed message is longer than its plaintext.
	Overhead = capi.SealOverhead
	// EncSize is the length of what an [Opener] needs from its [Sealer].
	EncSize = capi.EncSize
	// TagSize is the bytes by which a frame is longer than its plaintext.
	TagSize = capi.TagSize
	// LongestExport is the most bytes of one exported secret.
	LongestExport = capi.LongestExport
)

// SealOptions say what a sealed message is bound to. None of it is sent, and the message opens only
// if all of it is the same. They may be nil.
type SealOptions struct {
	// Info is the name of your protocol and its version.
	Info []byte
	// AAD is data that travels in the clear, such as a header. A [Sealer] takes it with each frame,
	// and refuses it here.
	AAD []byte
	// Sender is a key of the same scheme. Then only its owner or the recipient can have sealed the
	// message. With nil, anyone can.
	Sender *PrivateKey
}

func (o *SealOptions) convert() (options capi.SealOptions) {
	if o != nil {
		options.Info, options.AAD = o.Info, o.AAD
		if o.Sender != nil {
			options.Sender = &o.Sender.key
		}
	}
	return options
}

// OpenOptions are the recipient's side of [SealOptions]. They may be nil.
type OpenOptions struct {
	Info, AAD []byte
	// Sender is the sender's public key. With nil, a message from anyone opens: so refuse a sender
	// whose key you do not find.
	Sender []byte
}

func (o *OpenOptions) convert() capi.OpenOptions {
	if o == nil {
		return capi.OpenOptions{}
	}
	return capi.OpenOptions(*o)
}

// Seal encrypts a message that only the private key of recipient opens, by RFC 9180 (HPKE) with
// HKDF-SHA256 and ChaCha20-Poly1305. X25519 is a standard suite. Jq255e and Jq255s are unregistered,
// and have had no outside review. The other schemes give [oddcurve.ErrUnsupported].
//
// It takes 32 bytes of rand, or of [crypto/rand.Reader] if rand is nil. Two messages that share those
// reveal their plaintexts.
func (s Scheme) Seal(rand io.Reader, recipient, plaintext []byte, opts *SealOptions) ([]byte, error) {
	return capi.Seal(string(s), rand, recipient, plaintext, opts.convert())
}

// Open returns the plaintext of a sealed message, or [oddcurve.ErrCannotOpen] whatever is wrong with
// it. A message opens as often as it is sent: refusing a replay is up to the caller.
func (k *PrivateKey) Open(sealed []byte, opts *OpenOptions) ([]byte, error) {
	return k.key.Open(string(k.scheme), sealed, opts.convert())
}

// An Item is a sealed message in a batch, with its options.
type Item struct {
	Sealed  []byte
	Options *OpenOptions
}

// OpenBatch returns what [PrivateKey.Open] does for each item, in order. A bad item never affects
// another.
func (k *PrivateKey) OpenBatch(items []Item) ([][]byte, []error) {
	return k.key.OpenBatch(string(k.scheme), len(items), func(i int) ([]byte, capi.OpenOptions) {
		return items[i].Sealed, items[i].Options.convert()
	})
}
