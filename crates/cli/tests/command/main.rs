//! Tests that run the real command. They form one program, so that it is linked only once.

mod awkward;
mod bare;
mod exchange;
mod extract;
#[cfg(unix)]
mod faults;
mod files;
mod foreign;
mod ibs;
mod interop;
mod keygen;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod mistakes;
#[cfg(target_os = "linux")]
mod names;
mod overwriting;
mod p224;
mod parallel;
mod parsers;
mod passphrase;
mod pem;
#[cfg(target_os = "linux")]
mod programs;
mod releases;
mod samples;
mod schemes;
mod seal;
mod signing;
mod speed;
mod support;
mod tables;
#[cfg(target_os = "linux")]
mod tools;
#[cfg(windows)]
mod windows;
