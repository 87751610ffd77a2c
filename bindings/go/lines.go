package oddcurve

import "oddcurve/internal/capi"

// DecodeLine takes the key or the signature out of a file of the oddcurve command's. Its label must
// be this scheme, such as "jq255e", and this purpose, such as "signing-public" or
// "signature:blake2s". The call that the result is for validates it.
func DecodeLine(text []byte, scheme, purpose string) ([]byte, error) {
	return capi.DecodeLine(text, scheme, purpose)
}

// EncodeLine is the inverse of [DecodeLine]. It does not validate the key or the signature.
func EncodeLine(bytes []byte, scheme, purpose string) ([]byte, error) {
	return capi.EncodeLine(bytes, scheme, purpose)
}
