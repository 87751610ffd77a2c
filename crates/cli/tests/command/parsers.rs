//! Seeded edits of the samples, through the checks that the fuzzers run.

use fastrand::Rng;
use oddcurve_cli::fuzz;

use crate::support::Folder;

const PIECES: [&[u8]; 14] = [
    b"",
    b" ",
    b"\t",
    b"\n",
    b"\r",
    b"\0",
    b"\xFF",
    b"0",
    b"A",
    b"=",
    b"-----",
    b"\"",
    "\u{FEFF}".as_bytes(),
    "\u{2028}".as_bytes(),
];

/// Runs `parser` on each of `samples` and on edits of them, of which some must pass and some fail.
fn survives_edits(parser: fn(&[u8]) -> bool, samples: &str) {
    let folder = Folder::with_samples();
    let samples: Vec<_> = samples.split_whitespace().map(|name| folder.read(name)).collect();
    assert!(samples.iter().all(|sample| parser(sample)));
    let mut random = Rng::with_seed(224);
    let mut verdicts = [0; 2];
    for _ in 0..4000 {
        let mut contents = random.choice(&samples).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=contents.len());
            let longest = random.choice([0, 1, 4, 1000]).unwrap();
            let end = (start + random.usize(..=longest)).min(contents.len());
            let other = random.choice(&samples).unwrap();
            let piece = match random.u8(..8) {
                0 => &other[random.usize(..other.len())..],
                1 => &[random.u8(..)][..],
                _ => random.choice(PIECES).unwrap(),
            };
            contents.splice(start..end, piece.iter().copied());
        }
        verdicts[usize::from(parser(&contents))] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn labelled_keys() {
    let samples = "alice.key bob.pub carol.key p224.key p224-compressed.pub fleet.key sensor.key";
    survives_edits(fuzz::key_file, samples);
}

#[test]
fn pem_keys() {
    let samples = "ed25519.pem ed25519-v2.pem x25519.pub.pem p224.pem p224-sec1.pem p224.pub.pem";
    survives_edits(fuzz::key_file, samples);
}

#[test]
fn other_tools_keys() {
    let samples = "ed25519.der ed25519.jwk p224-locked.pem minisign.key minisign.pub \
        signify-locked.key ssh.key ssh-locked.key ssh.pub";
    survives_edits(fuzz::key_file, samples);
}

#[test]
fn other_tools_signatures() {
    survives_edits(fuzz::signature_file, "minisign.sig minisign-legacy.sig signify.sig ssh.sig");
}

#[test]
fn manifests() {
    survives_edits(fuzz::manifest, "SHA256SUMS");
}

#[test]
fn signatures() {
    let samples = "message.bin.sig ed25519ph.sig sensor.sig signature.hex signature.base64";
    survives_edits(fuzz::signature_file, samples);
}

#[test]
fn identity_lists() {
    survives_edits(fuzz::identity_list, "devices.txt");
}

#[test]
fn identity_tables() {
    survives_edits(fuzz::identity_table, "devices.csv");
}

#[test]
fn passphrases() {
    survives_edits(fuzz::passphrase_file, "passphrase.txt");
}
