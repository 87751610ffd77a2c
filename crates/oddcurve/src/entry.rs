//! The entry points of generic types.
//!
//! A generic function is compiled in each crate that calls it, and inlined into that crate's code.
//! So a public method of a generic type only forwards to a method of its group, which is concrete:
//! it is compiled once, in this library, as the constant-time checks saw it.
//!
//! Batches and sums of many products have no such entry points. They are most of the code and few
//! programs use them, so the crate that calls one compiles it, behind the same guard.

/// Declares a trait, and implements each method for each of the groups, with the same body.
macro_rules! entry_points {
    (
        $(#[$doc:meta])*
        pub trait $name:ident: $supertrait:ident where Self: $public:ident,
        for [$($(#[$condition:meta])* $group:ty),* $(,)?] $methods:tt
    ) => {
        entry_points!(@declare $(#[$doc])* $name: $supertrait, $public, $methods);
        $($(#[$condition])* entry_points!(@implement $name, $group, $methods);)*
    };
    (@declare $(#[$doc:meta])* $name:ident: $supertrait:ident, $public:ident, {
        $($(#[$meta:meta])* fn $method:ident $arguments:tt -> $output:ty $body:block)*
    }) => {
        $(#[$doc])*
        #[doc(hidden)]
        pub trait $name: $supertrait {
            $($(#[$meta])* fn $method $arguments -> $output where Self: $public;)*
        }
    };
    (@implement $name:ident, $group:ty, {
        $($(#[$meta:meta])* fn $method:ident $arguments:tt -> $output:ty $body:block)*
    }) => {
        impl $name for $group {
            $(
                $(#[$meta])*
                // Firmware is optimised whole, and cannot spare the frame.
                #[cfg_attr(not(tiny), inline(never))]
                fn $method $arguments -> $output $body
            )*
        }
    };
}
pub(crate) use entry_points;
