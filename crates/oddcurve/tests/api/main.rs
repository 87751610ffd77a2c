//! Tests of the public interface, one topic a file. They form one program, so that the library's
//! generic code is compiled once.

/// Makes a test for each jq255 group out of each of the named generic functions.
macro_rules! test_each_group {
    ($($test:ident),* $(,)?) => {
        test_each_group!(@group jq255e Jq255e $($test)*);
        test_each_group!(@group jq255s Jq255s $($test)*);
    };
    (@group $module:ident $group:ident $($test:ident)*) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::$test::<oddcurve::double_odd::$group>();
            })*
        }
    };
}

/// The same, for the do255 groups too.
macro_rules! test_each_suite {
    ($($test:ident),* $(,)?) => {
        test_each_group!($($test),*);
        #[cfg(feature = "do255")]
        test_each_group!(@group do255e Do255e $($test)*);
        #[cfg(feature = "do255")]
        test_each_group!(@group do255s Do255s $($test)*);
    };
}

mod architecture;
mod backend;
mod batches;
mod changing;
mod conformance;
#[cfg(all(feature = "ed25519", feature = "x25519"))]
mod conversion;
mod decoding;
mod differential;
#[cfg(feature = "do255")]
mod do255;
#[cfg(feature = "ed25519")]
mod ed25519;
#[cfg(feature = "ed25519")]
mod ed25519_batches;
#[cfg(feature = "ed25519")]
mod ed25519_rules;
mod exchange;
mod group_laws;
mod hashing;
#[cfg(feature = "ibs")]
mod ibs;
mod keys;
mod ladder;
mod multiscalar;
#[cfg(feature = "p224")]
mod p224;
mod properties;
#[cfg(feature = "ristretto255")]
mod ristretto255;
mod samples;
mod scalars;
#[cfg(feature = "seal")]
mod seal;
mod secrets;
mod signatures;
mod streaming;
mod support;
mod values;
mod vectors;
#[cfg(feature = "x25519")]
mod x25519;
#[cfg(feature = "ristretto255")]
mod xmd;
