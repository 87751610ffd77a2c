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
	"oddcurve/ibs"
	"oddcurve/sign"
)

var (
	signingKey  = must(sign.Jq255e.GenerateKey(nil))
	exchangeKey = must(exchange.X25519.GenerateKey(nil))
	masterKey   = must(ibs.Jq255e.GenerateMasterKey(nil))
	userKey     = must(masterKey.Extract([]byte("alice"), nil))
	secret      = must(exchangeKey.Exchange(exchangeKey.PublicKey()))

	// Every kind of secret, by what it prints.
	secrets = map[string][]any{
		"sign.PrivateKey(jq255e, <redacted>)":      {signingKey, *signingKey},
		"exchange.PrivateKey(x25519, <redacted>)":  {exchangeKey, *exchangeKey},
		"ibs.MasterKey(jq255e, <redacted>)":        {masterKey, *masterKey},
		`ibs.UserKey(jq255e, "alice", <redacted>)`: {userKey, *userKey},
		"exchange.Secret(<redacted>)":              {secret, &secret},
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

	// In a private field fmt calls no method. What it prints must not change when the key does.
	own := must(exchange.X25519.GenerateKey(nil))
	holder, verbs := struct{ key exchange.PrivateKey }{*own}, "%[1]v %[1]s %#[1]v"
	before := fmt.Appendf(nil, verbs, holder)
	own.Wipe()
	same(t, fmt.Appendf(nil, verbs, holder), before)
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
	all := []any{public, *public, centre, *centre}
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
