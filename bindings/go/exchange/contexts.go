package exchange

import (
	"fmt"
	"io"
	"log/slog"

	"oddcurve/internal/capi"
)

// A Sealer seals numbered frames for one recipient. Each costs [TagSize] bytes, and no curve
// arithmetic. Its copies share one count, and goroutines may share it.
type Sealer struct {
	context capi.Sealer
	enc     string
}

// NewSealer starts a run of frames. Its arguments are those of [Scheme.Seal].
func (s Scheme) NewSealer(rand io.Reader, recipient []byte, opts *SealOptions) (*Sealer, error) {
	context, enc, err := capi.NewSealer(string(s), rand, recipient, opts.convert())
	if err != nil {
		return nil, err
	}
	return &Sealer{context, string(enc)}, nil
}

// Enc returns what the recipient needs for its [Opener]. It is public.
func (s *Sealer) Enc() []byte { return []byte(s.enc) }

// Seal seals the next frame. The data in aad is bound to it, but not sent.
func (s *Sealer) Seal(plaintext, aad []byte) ([]byte, error) {
	_, frame, err := s.SealNumbered(plaintext, aad)
	return frame, err
}

// SealNumbered also returns the frame's number, from 0, for [Opener.OpenNumbered].
func (s *Sealer) SealNumbered(plaintext, aad []byte) (number uint64, frame []byte, err error) {
	return s.context.Seal(plaintext, aad)
}

// Export derives a secret that the [Opener] gets too, such as a key for replies or for another
// cipher. Secrets with another context or length are unrelated.
func (s *Sealer) Export(context []byte, length int) (*SharedSecret, error) {
	return shared(s.context.Export(context, length))
}

// Wipe erases the sealer now. Later calls give [oddcurve.ErrUninitialized].
func (s *Sealer) Wipe() { s.context.Wipe() }

// Format prints nothing of the keys. Under a verb other than %v, %s and %q it panics with
// [oddcurve.ErrNotEncoded].
func (Sealer) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "vsq", "exchange.Sealer(<redacted>)")
}

// LogValue logs what Format prints.
func (s Sealer) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(s)) }

// MarshalText gives [oddcurve.ErrNotEncoded]: it cannot be stored.
func (Sealer) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// An Opener opens the frames of one [Sealer]. Goroutines may share it.
type Opener struct{ context capi.Opener }

// NewOpener gets ready for the frames of the sealer that has this enc. Wrong options show only when
// a frame does not open.
func (k *PrivateKey) NewOpener(enc []byte, opts *OpenOptions) (*Opener, error) {
	context, err := k.key.NewOpener(string(k.scheme), enc, opts.convert())
	if err != nil {
		return nil, err
	}
	return &Opener{context}, nil
}

// Open opens the next frame, and so refuses one that is repeated or out of order. After
// [oddcurve.ErrCannotOpen], the same frame is still expected.
func (o *Opener) Open(frame, aad []byte) ([]byte, error) { return o.context.Open(frame, aad) }

// OpenNumbered opens the frame with this number, for a link that loses or reorders frames. The
// sender must send the number along, and the caller must refuse one that it has seen.
func (o *Opener) OpenNumbered(number uint64, frame, aad []byte) ([]byte, error) {
	return o.context.OpenNumbered(number, frame, aad)
}

// Export derives the secret of [Sealer.Export].
func (o *Opener) Export(context []byte, length int) (*SharedSecret, error) {
	return shared(o.context.Export(context, length))
}

// Wipe erases the opener now. Later calls give [oddcurve.ErrUninitialized].
func (o *Opener) Wipe() { o.context.Wipe() }

// Format prints nothing of the keys. Under a verb other than %v, %s and %q it panics with
// [oddcurve.ErrNotEncoded].
func (Opener) Format(f fmt.State, verb rune) {
	capi.Redact(f, verb, "vsq", "exchange.Opener(<redacted>)")
}

// LogValue logs what Format prints.
func (o Opener) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(o)) }

// MarshalText gives [oddcurve.ErrNotEncoded]: it cannot be stored.
func (Opener) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }
