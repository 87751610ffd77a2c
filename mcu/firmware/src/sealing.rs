//! The sealed messages whose cost is reported. Each call returns whether it succeeded.

#[cfg(feature = "extras")]
use core::mem::MaybeUninit;

use oddcurve::seal::{OVERHEAD, Options};
#[cfg(feature = "extras")]
use oddcurve::seal::{Sealer, TAG_SIZE};

use crate::Bytes;
use crate::scheme::*;

type Plaintext = [u8; 100];
type Sealed = [u8; size_of::<Plaintext>() + OVERHEAD];

/// What a sender starts from. The emulator passes only four arguments.
#[repr(C)]
struct Outgoing {
    random: Bytes,
    recipient: Bytes,
    plaintext: Plaintext,
}

entries! {
    fn seal(sealed: &mut Sealed, from: &Outgoing, sender: Option<&ExchangeKey>) -> bool {
        let options = Options { sender, ..Options::default() };
        seal_with_random_bytes(&from.random, &from.recipient, &from.plaintext, options, sealed).is_ok()
    }

    #[cfg(feature = "extras")]
    fn open(plaintext: &mut Plaintext, key: &ExchangeKey, sealed: &Sealed, sender: Option<&Bytes>) -> bool {
        let options = Options { sender: sender.map(|sender| &sender[..]), ..Options::default() };
        key.open(sealed, options, plaintext).is_ok()
    }

    #[cfg(feature = "extras")]
    fn load_sealer(sealer: &mut MaybeUninit<Sealer>, from: &Outgoing) -> bool {
        sealer_with_random_bytes(&from.random, &from.recipient, b"", None).map(|new| sealer.write(new)).is_ok()
    }

    #[cfg(feature = "extras")]
    fn seal_frame(frame: &mut [u8; size_of::<Plaintext>() + TAG_SIZE], sealer: &mut Sealer, from: &Outgoing) -> bool {
        sealer.seal(&from.plaintext, b"", frame).is_ok()
    }
}
