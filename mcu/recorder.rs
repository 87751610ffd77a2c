//! Unicorn hooks that log blocks, accesses and carries, many times faster than hooks in Python.
//! `recorder.py` compiles and loads this file.

use std::ffi::{c_int, c_void};

type Engine = *mut c_void;

/// Shared with `recorder.py`. When the log is full, emulation stops.
#[repr(C)]
pub struct Log {
    entries: *mut u64,
    length: usize,
    capacity: usize,
    stack_pointer: c_int,
    /// The register of the flags, or 0 if there is none.
    status: c_int,
    read_register: unsafe extern "C" fn(Engine, c_int, *mut u64) -> c_int,
    write_register: unsafe extern "C" fn(Engine, c_int, *const u64) -> c_int,
    stop: unsafe extern "C" fn(Engine) -> c_int,
    /// By halfword of code.
    accesses: *const Access,
    access_count: usize,
    /// A hash of the accesses since the last block began.
    addresses: u64,
}

/// Whether an instruction reads or writes memory, and the registers of the address, or zeros.
#[repr(C, align(4))]
struct Access {
    happens: bool,
    registers: [u8; 2],
}

impl Log {
    unsafe fn read(&self, engine: Engine, register: c_int) -> u64 {
        let mut value = 0;
        // SAFETY: the engine is the one that is running.
        unsafe { (self.read_register)(engine, register, &mut value) };
        value
    }

    fn access(&self, address: u64) -> Option<&Access> {
        // SAFETY: `recorder.py` keeps this table alive.
        let accesses = unsafe { std::slice::from_raw_parts(self.accesses, self.access_count) };
        accesses.get(address as usize / 2).filter(|access| access.happens)
    }

    unsafe fn push(&mut self, engine: Engine, entry: u64) {
        if self.length == self.capacity {
            // SAFETY: the engine is the one that is running.
            unsafe { (self.stop)(engine) };
            return;
        }
        // SAFETY: `entries` has room for `capacity` values.
        unsafe { self.entries.add(self.length).write(entry) };
        self.length += 1;
    }
}

/// Logs the block's address and size, then the stack pointer.
#[unsafe(no_mangle)]
unsafe extern "C" fn on_block(engine: Engine, address: u64, size: u32, log: &mut Log) {
    // SAFETY: Unicorn passes its engine, and the log that the hook was added with.
    unsafe {
        log.push(engine, address << 32 | u64::from(size));
        log.push(engine, log.read(engine, log.stack_pointer));
    }
}

/// Logs what `on_block` does, then the hash of the accesses of the block before.
#[unsafe(no_mangle)]
unsafe extern "C" fn on_traced_block(engine: Engine, address: u64, size: u32, log: &mut Log) {
    let addresses = std::mem::take(&mut log.addresses);
    // SAFETY: as above.
    unsafe {
        on_block(engine, address, size, log);
        log.push(engine, addresses);
    }
}

/// Hashes the place of an instruction, and the address registers of an access. An instruction whose
/// condition fails does not come here, so the hash also tells which way each IT block went.
#[unsafe(no_mangle)]
unsafe extern "C" fn on_instruction(engine: Engine, address: u64, _size: u32, log: &mut Log) {
    let mix =
        |hash: u64, value: u64| (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let registers = log.access(address).map_or([0; 2], |access| access.registers);
    let used = registers.into_iter().filter(|&register| register != 0);
    // SAFETY: as above.
    let values = used.map(|register| unsafe { log.read(engine, register.into()) });
    log.addresses = values.fold(mix(log.addresses, address), mix);
}

/// Keeps an entry for each halfword of code. Its bit 0 tells that an instruction there has met no
/// carry, and its bit 1 that it has met one: in the flags, or as a first operand below the second.
#[unsafe(no_mangle)]
unsafe extern "C" fn on_carry(engine: Engine, address: u64, _size: u32, log: &mut Log) {
    let index = address as usize / 2;
    // SAFETY: as above, and the entry is within the log.
    unsafe {
        while log.length <= index.min(log.capacity - 1) {
            log.push(engine, 0);
        }
        let carry = if log.status != 0 {
            log.read(engine, log.status) >> 29 & 1
        } else if let Some(&Access { registers: [a, b @ 1..=u8::MAX], .. }) = log.access(address) {
            u64::from(log.read(engine, a.into()) < log.read(engine, b.into()))
        } else {
            return;
        };
        *log.entries.add(index.min(log.length - 1)) |= 1 << carry;
    }
}

/// Logs the address, direction and size of an access.
#[unsafe(no_mangle)]
unsafe extern "C" fn on_access(
    engine: Engine,
    direction: c_int,
    address: u64,
    size: c_int,
    _value: i64,
    log: &mut Log,
) {
    const IT_STATE: u64 = 0x0600_fc00;
    // SAFETY: as above.
    unsafe {
        log.push(engine, address << 16 | (direction << 8 | size) as u64);
        // Unicorn stores the state of an IT block for this hook to see. Translated code expects
        // zero there, and would apply the leftover conditions to the next block.
        let status = if log.status == 0 { 0 } else { log.read(engine, log.status) };
        if status & IT_STATE != 0 {
            (log.write_register)(engine, log.status, &(status & !IT_STATE));
        }
    }
}
