package ibs

import (
	"fmt"
	"log/slog"

	"oddcurve"
	"oddcurve/internal/capi"
)

// A Device is one identity under one master key, with tables that make its signatures several times
// faster to verify. Its verdicts are those of the [MasterPublicKey] for that identity.
type Device struct {
	identity string
	tables   *capi.PreparedKey
}

// PrepareDevice prepares an identity that will send many signatures, from any one of them. The
// sample is not verified. If the device gets another key, its verdicts stay right, but come no faster.
func (k *MasterPublicKey) PrepareDevice(identity, sample []byte, table oddcurve.Table) (*Device, error) {
	tables, err := k.key.PrepareDevice(identity, sample, uint32(table))
	if err != nil {
		return nil, err
	}
	return &Device{string(identity), tables}, nil
}

// Identity returns the identity that was prepared.
func (d *Device) Identity() []byte { return []byte(d.identity) }

// Verify returns nil only if the signature is the device's, of this message.
func (d *Device) Verify(message, signature []byte) error {
	return d.tables.Verify(message, signature, nil)
}

// Format prints the identity.
func (d Device) Format(f fmt.State, _ rune) { fmt.Fprintf(f, "ibs.Device(%q)", d.identity) }

// LogValue logs what Format prints.
func (d Device) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(d)) }

// MarshalText gives [oddcurve.ErrNotEncoded], so that JSON and XML do not drop the device.
func (Device) MarshalText() ([]byte, error) { return nil, capi.ErrNotEncoded }

// A DeviceItem is a signature in a batch, with the device and the message that it claims.
type DeviceItem struct {
	Device          *Device
	Data, Signature []byte
}

// VerifyDeviceBatch returns what [Device.Verify] does for each item, in order. A nil device gets
// [oddcurve.ErrUninitialized], and a bad item never affects another.
func VerifyDeviceBatch(items []DeviceItem) []error {
	claims := make([]capi.Claim, len(items))
	for i, item := range items {
		if item.Device != nil {
			claims[i] = capi.Claim{Key: item.Device.tables, Data: item.Data, Signature: item.Signature}
		}
	}
	return capi.VerifyPreparedBatch(claims)
}
