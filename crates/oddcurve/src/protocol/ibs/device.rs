//! Prepared devices. A device's signatures all start with its R, and verify under Q = R + c P0 as
//! under an ordinary key: Y = z G - h Q.

use alloc::boxed::Box;
use core::fmt;
use core::iter::zip;

use super::hashes::{Holder, Transcript};
use super::signature::Parsed;
use super::verify::judge;
use super::{Group, MasterPublicKey, Signature};
use crate::Error;
use crate::curve::engine::{self, Challenges, Prepared, Table};
use crate::curve::{CHUNK, Chunk, Long};

/// One identity under one master key, with [tables](Table) on the heap that make its signatures
/// several times faster to verify.
///
/// Its verdicts are those of the [`MasterPublicKey`] for that identity. It too handles only public
/// data.
///
/// ```
/// use oddcurve::jq255e::ibs::MasterKey;
///
/// let master = MasterKey::from_random_bytes(&[7; 32])?;
/// let meter = master.extract("meter-17");
/// let device = master.public_key().prepare_device("meter-17", &meter.sign(b"hello"));
/// device.verify(b"42 kWh", &meter.sign(b"42 kWh").to_bytes())?;
/// # Ok::<(), oddcurve::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedDevice<G: Group> {
    master: MasterPublicKey<G>,
    identity: Box<[u8]>,
    r: [u8; 32],
    tables: Prepared<G::Model>,
}

impl<G: Group> MasterPublicKey<G> {
    /// Prepares a device that will send many signatures, from its identity and any one of them.
    ///
    /// Only the first 32 bytes of `sample` count, which are the same for as long as the device keeps
    /// its key. It is not verified. A signature that starts otherwise still gets the right verdict,
    /// at the speed of [`verify`](Self::verify).
    pub fn prepare_device(
        &self,
        identity: impl AsRef<[u8]>,
        sample: &Signature<G>,
    ) -> PreparedDevice<G> {
        self.prepare_device_with(Table::Medium, identity, sample)
    }

    /// [`prepare_device`](Self::prepare_device) with tables of another size.
    pub fn prepare_device_with(
        &self,
        size: Table,
        identity: impl AsRef<[u8]>,
        sample: &Signature<G>,
    ) -> PreparedDevice<G> {
        let identity: Box<[u8]> = identity.as_ref().into();
        let c = Transcript::<G>::identity(self.holder(&identity, &sample.r)).scalar();
        let q = engine::add::<G::Model>(
            &sample.r.point,
            &engine::mul_vartime::<G::Model>(&self.0.point, &c),
        );
        let tables = Prepared::new(Challenges::Full, size, &q);
        PreparedDevice { master: *self, identity, r: sample.r.bytes, tables }
    }
}

impl<G: Group> PreparedDevice<G> {
    /// The master public key under which it was prepared.
    pub fn master_public_key(&self) -> MasterPublicKey<G> {
        self.master
    }

    /// The identity that was prepared.
    pub fn identity(&self) -> &[u8] {
        &self.identity
    }

    /// Verifies that the device signed `data`. It takes the signature's bytes, and so spares the
    /// square root that decoding them takes.
    ///
    /// # Errors
    ///
    /// Those of [`Signature::from_bytes`], or [`Error::BadSignature`].
    pub fn verify(&self, data: &[u8], signature: &[u8]) -> Result<(), Error> {
        let Some(Parsed { h, z, .. }) = self.own(signature) else {
            return self.master.verify(&self.identity, data, &Signature::from_bytes(signature)?);
        };
        let y = G::encode(&self.tables.commitment_vartime(&(h, z)));
        judge::<G>(&Transcript::<G>::challenge(self.holder(), &y, data).scalar(), &h)
    }

    /// The signature, if it is well formed and has the R that was prepared.
    fn own<'a>(&self, signature: &'a [u8]) -> Option<Parsed<'a, G>> {
        Parsed::new(signature).ok().filter(|parsed| *parsed.r == self.r)
    }

    fn holder(&self) -> Holder<'_> {
        Holder { p0: &self.master.0.bytes, identity: &self.identity, r: &self.r }
    }
}

/// [`PreparedDevice::verify`] for each (device, data, signature).
pub fn verify_each<G: Group>(
    items: &[(&PreparedDevice<G>, &[u8], &[u8])],
) -> Long<Result<(), Error>> {
    let (mut places, mut pairs) = (Long::new(), Long::new());
    let mut verdicts: Long<_> = items.iter().map(|_| Err(Error::BadSignature)).collect();
    for (place, (device, data, signature)) in items.iter().enumerate() {
        match device.own(signature) {
            Some(Parsed { h, z, .. }) => {
                places.push(place);
                pairs.push((&device.tables, (h, z)));
            }
            None => verdicts[place] = device.verify(data, signature),
        }
    }
    let points = Prepared::commitments_vartime(&pairs);
    for ((places, pairs), points) in
        zip(places.chunks(CHUNK), pairs.chunks(CHUNK)).zip(points.chunks(CHUNK))
    {
        let commitments: Chunk<_> = G::encode_each(points);
        let challenges = zip(places, &commitments).map(|(&place, y)| {
            let (device, data, _) = items[place];
            Transcript::challenge(device.holder(), y, data)
        });
        for ((&place, (_, (h, _))), hash) in
            zip(places, pairs).zip(Transcript::<G>::scalars(challenges))
        {
            verdicts[place] = judge::<G>(&hash, h);
        }
    }
    verdicts
}

impl<G: Group> fmt::Debug for PreparedDevice<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let identity = alloc::string::String::from_utf8_lossy(&self.identity);
        f.debug_tuple("PreparedDevice").field(&self.master).field(&identity).finish()
    }
}
