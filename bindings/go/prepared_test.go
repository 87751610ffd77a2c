package oddcurve_test

import (
	"crypto"
	"crypto/sha512"
	"runtime"
	"testing"

	"oddcurve"
	"oddcurve/ibs"
	"oddcurve/sign"
)

var tables = []oddcurve.Table{oddcurve.MediumTable, oddcurve.SmallTable, oddcurve.LargeTable}

func TestPreparedKeysOfAllSchemesInOneBatch(t *testing.T) {
	var keys []*sign.PrivateKey
	var prepared []*sign.PreparedKey
	for _, scheme := range signSchemes {
		for _, table := range tables {
			key := must(scheme.GenerateKey(nil))
			keys, prepared = append(keys, key), append(prepared, must(key.PublicKey().Prepare(table)))
			holds(t, prepared[len(keys)-1].PublicKey().Equal(key.PublicKey()), "PublicKey")
		}
	}
	for _, options := range []*sign.Options{nil, {Mode: sign.Raw}, {Hash: crypto.SHA512}, {Rules: sign.ZIP215}, {Mode: 9}} {
		var items []sign.PreparedItem
		var want []error
		for i, message := range messages() {
			// Each scheme gets good items and spoiled ones.
			n, digest := i/2%len(keys), sha512.Sum512(message)
			signature, _ := keys[n].Sign(nil, digest[:], options)
			data, signature, _ := spoil(i, digest[:], signature)
			items = append(items, sign.PreparedItem{Key: prepared[n], Data: data, Signature: signature})
			want = append(want, keys[n].PublicKey().Verify(data, signature, options))
		}
		runtime.GC()
		got := sign.VerifyPreparedBatch(append(items, sign.PreparedItem{}, sign.PreparedItem{Key: new(sign.PreparedKey)}), options)
		for i, item := range items {
			for _, err := range []error{got[i], item.Key.Verify(item.Data, item.Signature, options)} {
				holds(t, err == want[i] || err != nil && want[i] != nil && err.Error() == want[i].Error(), i, err, want[i])
			}
		}
		holds(t, (want[25] == nil) == (options == nil || options.Mode != 9), "Ed25519:", want[25])
		is(t, got[len(items)], oddcurve.ErrUninitialized)
		holds(t, got[len(items)+1] != nil, "an empty key passed")
	}
	is(t, failure(keys[0].PublicKey().Prepare(3)), oddcurve.ErrUnsupported)
	is(t, failure(new(sign.PublicKey).Prepare(0)), oddcurve.ErrUninitialized)
}

func TestPreparedDevices(t *testing.T) {
	var users []*ibs.UserKey
	var devices []*ibs.Device
	for _, scheme := range ibsSchemes {
		master := must(scheme.GenerateMasterKey(nil))
		for _, table := range tables {
			user := must(master.Extract([]byte{byte(table)}, nil))
			device := must(master.PublicKey().PrepareDevice(user.Identity(), must(user.Sign(nil, nil, nil)), table))
			same(t, device.Identity(), user.Identity())
			users, devices = append(users, user), append(devices, device)
		}
		is(t, failure(master.PublicKey().PrepareDevice(nil, nil, 0)), oddcurve.ErrLength)
	}
	all := messages()
	items, want := make([]ibs.DeviceItem, len(all)), make([]error, len(all))
	for i, message := range all {
		item := &items[i]
		item.Device = devices[i%len(devices)]
		item.Data, item.Signature, want[i] = spoil(i, message, must(users[i%len(users)].Sign(nil, message, nil)))
		is(t, item.Device.Verify(item.Data, item.Signature), want[i])
	}
	items[0].Device, want[0] = devices[1], oddcurve.ErrBadSignature
	items[1].Device, want[1] = nil, oddcurve.ErrUninitialized
	compareVerdicts(t, ibs.VerifyDeviceBatch(items), want)
}
