//! Key exchange.

use crate::support::Folder;

#[test]
fn every_form_of_the_keys_gives_one_secret() {
    let folder = Folder::with_samples();
    let secret = folder.run("exchange --key dave.key carol.pub").ok();
    assert_eq!(secret.len(), 65);
    folder.write("mine", folder.digits("carol.key"));
    folder.write("peer", folder.digits("dave.pub"));
    for outcome in [
        folder.run("exchange -k carol.key dave.pub"),
        folder.pipe(&folder.read("dave.pub"), "exchange -k carol.key -"),
        folder.run_with("exchange -k carol.key --key-text", &folder.text("dave.pub")),
        folder.run_with(
            "exchange -k carol.key --key-format hex --bare-public --key-text",
            &folder.text("peer"),
        ),
        folder.run("exchange -k carol.key --key-format hex --bare-public peer"),
        folder.run("exchange -k mine --key-format hex --scheme jq255e dave.pub"),
        folder.run("exchange -k mine --key-format hex --scheme jq255e --bare-public peer"),
    ] {
        assert_eq!(outcome.ok(), secret);
    }
}

#[test]
fn an_unfit_peer_gives_no_secret() {
    let folder = Folder::with_samples();
    folder.run("keygen --exchange --scheme jq255s other").ok();
    folder.write("neutral", [0; 32]);
    folder.write("large", [0xFF; 32]);
    folder.write("short", &folder.payload("dave.pub")[1..]);
    for (peer, message) in [
        ("other.pub", "wrong scheme"),
        ("alice.pub", "wrong purpose"),
        ("dave.key", "wrong purpose"),
        ("neutral", "not a valid jq255e public exchange key"),
        ("large", "not a valid jq255e public exchange key"),
        ("short", "not a valid jq255e public exchange key"),
    ] {
        let outcome = folder.run_with("exchange -k carol.key --key-format raw", peer);
        assert_eq!(outcome.trouble(message), "");
    }
}
