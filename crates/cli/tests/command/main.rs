//! Tests that run the real command. They form one program, so that it is linked only once.

mod bare;
mod exchange;
#[cfg(unix)]
mod faults;
mod files;
mod interop;
mod keygen;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod names;
mod samples;
mod schemes;
mod signing;
mod speed;
mod support;
