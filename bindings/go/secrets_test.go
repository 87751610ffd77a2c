package oddcurve_test

import (
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"oddcurve"
	"oddcurve/exchange"
	"oddcurve/group"
	"oddcurve/ibs"
	"oddcurve/sign"
)

var (
	signingKey  = must(sign.Jq255e.GenerateKey(nil))
	exchangeKey = must(exchange.X25519.GenerateKey(nil))
	masterKey   = must(ibs.Jq255e.GenerateMasterKey(nil))
	userKey     = must(masterKey.Extract([]byte("alice"), nil))
	secret      = must(exchangeKey.Exchange(exchangeKey.PublicKey()))
	agreed      = must(exchangeKey.Agree(exchangeKey.PublicKey()))
	sealer      = must(exchange.X25519.NewSealer(nil, exchangeKey.PublicKey(), nil))
	opener      = must(exchangeKey.NewOpener(sealer.Enc(), nil))
	scalar      = must(group.Jq255e.GenerateScalar(nil))

	// Every kind of secret, by what it prints.
	secrets = map[string][]any{
		"sign.PrivateKey(jq255e, <redacted>)":      {signingKey, *signingKey},
		"exchange.PrivateKey(x25519, <redacted>)":  {exchangeKey, *exchangeKey},
		"ibs.MasterKey(jq255e, <redacted>)":        {masterKey, *masterKey},
		`ibs.UserKey(jq255e, "alice", <redacted>)`: {userKey, *userKey},
		"exchange.Secret(<redacted>)":              {secret, &secret},
		"exchange.SharedSecret(<redacted>)":        {agreed, *agreed},
		"exchange.Sealer(<redacted>)":              {sealer, *sealer},
		"exchange.Opener(<redacted>)":              {opener, *opener},
		"group.Scalar(<redacted>)":                 {scalar, &scalar},
	}
)

func TestSecretsAreRedacted(t *testing.T) {
	for want, values := range secrets {
		for _, value := range values {
			for _, verb := range []string{"%v", "%+v", "%#v"} {
				same(t, fmt.Appendf(nil, verb, value), []byte(want))
			}
			var log strings.Builder
			slog.New(slog.NewTextHandler(&log, nil)).Info("", "value", value)
			slog.New(slog.NewJSONHandler(&log, nil)).Info("", "value", value)
			holds(t, strings.Count(log.String(), "<redacted>") == 2, log.String())
		}
	}
	same(t, fmt.Appendf(nil, "%s", signingKey), fmt.Append(nil, signingKey))

	var log strings.Builder
	slog.New(slog.NewJSONHandler(&log, nil)).Info("", "batch", []exchange.Secret{secret})
	holds(t, strings.Contains(log.String(), oddcurve.ErrNotEncoded.Error()), log.String())
}

// In an unexported field fmt calls no method. What it prints there must not change when the secret does.
func hidden[T any, P interface {
	*T
	Wipe()
}](t *testing.T, secret P) {
	t.Helper()
	holder := struct {
		value   T
		pointer P
		all     []any
	}{*secret, secret, []any{*secret, secret}}
	verbs := "%[1]v %+[1]v %#[1]v %[1]s %[1]x %[1]d"
	before := fmt.Appendf(nil, verbs, holder)
	secret.Wipe()
	same(t, fmt.Appendf(nil, verbs, holder), before)
}

func TestUnexportedFieldsShowNoSecret(t *testing.T) {
	own, master := must(exchange.X25519.GenerateKey(nil)), must(ibs.Jq255e.GenerateMasterKey(nil))
	sealer, k := must(exchange.X25519.NewSealer(nil, own.PublicKey(), nil)), scalar.Invert()
	hidden(t, must(own.Agree(own.PublicKey())))
	hidden(t, must(sealer.Export(nil, 32)))
	hidden(t, must(own.NewOpener(sealer.Enc(), nil)))
	hidden(t, must(master.Extract(nil, nil)))
	hidden(t, must(sign.Ed25519.GenerateKey(nil)))
	hidden(t, sealer)
	hidden(t, own)
	hidden(t, master)
	hidden(t, &k)
}

func TestASharedSecretLendsNothing(t *testing.T) {
	other := must(exchangeKey.Agree(exchangeKey.PublicKey()))
	clear(other.Bytes())
	same(t, other.Bytes(), secret)
	holds(t, other.Equal(agreed) && !other.Equal(must(sealer.Export(nil, 32))) && !other.Equal(nil), "Equal")
	other.Wipe()
	holds(t, other.Bytes() == nil && !other.Equal(other), "Wipe")
}

func panicOf(verb string, value any) (err error) {
	defer func() { err, _ = recover().(error) }()
	fmt.Fprintf(io.Discard, verb, value)
	return nil
}

func TestFmtDoesNotPretendToEncodeASecret(t *testing.T) {
	for _, values := range secrets {
		for _, value := range values {
			for _, verb := range []string{"%x", "%X", "% x", "%064x", "%d", "%b", "%o", "%c"} {
				is(t, panicOf(verb, value), oddcurve.ErrNotEncoded)
				is(t, panicOf(verb, []any{value}), oddcurve.ErrNotEncoded)
			}
		}
	}
	is(t, panicOf("%s", secret), oddcurve.ErrNotEncoded)
	is(t, panicOf("%q", secret), oddcurve.ErrNotEncoded)
}

func TestNoEncoderDropsAKey(t *testing.T) {
	public, centre := signingKey.PublicKey(), masterKey.PublicKey()
	prepared := must(public.Prepare(oddcurve.SmallTable))
	device := must(centre.PrepareDevice(nil, must(userKey.Sign(nil, nil, nil)), oddcurve.SmallTable))
	all := []any{public, *public, centre, *centre, prepared, device, group.Jq255e.Generator()}
	for _, values := range secrets {
		all = append(all, values...)
	}
	for _, value := range all {
		holder := reflect.New(reflect.StructOf([]reflect.StructField{
			{Name: "XMLName", Type: reflect.TypeOf(xml.Name{}), Tag: `xml:"holder"`},
			{Name: "Key", Type: reflect.TypeOf(value)},
		}))
		holder.Elem().Field(1).Set(reflect.ValueOf(value))
		for _, value := range []any{value, holder.Interface()} {
			is(t, failure(json.Marshal(value)), oddcurve.ErrNotEncoded)
			is(t, failure(xml.Marshal(value)), oddcurve.ErrNotEncoded)
			holds(t, gob.NewEncoder(io.Discard).Encode(value) != nil, "gob took", value)
		}
	}
}
