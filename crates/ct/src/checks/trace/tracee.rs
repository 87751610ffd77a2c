//! A child process under ptrace.

#![allow(unsafe_code)]

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use iced_x86::Register;
use nix::errno::Errno;
use nix::libc::{self, user_regs_struct};
use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::sys::ptrace;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, fork};

use super::machine::{ExtendedState, Machine};
use crate::checks::{Operation, Probe, Secret};

const INT3: u8 = 0xcc;
/// The register set that holds the XSAVE area, from Linux's elf.h.
const NT_X86_XSTATE: usize = 0x202;

/// Keeps this process and its children on one core, where switching between them is quickest.
pub fn pin_to_this_core() -> Result<()> {
    let mut cores = CpuSet::new();
    cores.set(sched_getcpu()?)?;
    Ok(sched_setaffinity(Pid::this(), &cores)?)
}

/// A stopped child.
pub struct Tracee {
    pid: Pid,
    memory: File,
    registers: user_regs_struct,
}

impl Tracee {
    /// Starts a child for each secret, which runs the operations in order and stops at each mark.
    pub fn fork_each<const N: usize>(
        secrets: [Secret; N],
        operations: &[Operation],
    ) -> Result<Vec<Self>> {
        // Nothing is allocated between the forks, so the children's heaps are alike. Each gets its
        // secret at the same address.
        let mut secret = secrets[0];
        let mut children = [Pid::this(); N];
        for (pid, sample) in children.iter_mut().zip(secrets) {
            secret.0 = sample.0;
            // SAFETY: this program has one thread.
            match unsafe { fork() }? {
                ForkResult::Parent { child } => *pid = child,
                ForkResult::Child => run_child(&secret, operations),
            }
        }
        children.into_iter().map(Self::adopt).collect()
    }

    fn adopt(pid: Pid) -> Result<Self> {
        let registers = wait(pid)?;
        ptrace::setoptions(pid, ptrace::Options::PTRACE_O_EXITKILL)?;
        let path = format!("/proc/{pid}/mem");
        let memory = File::options().read(true).write(true).open(&path).context(path)?;
        Ok(Self { pid, memory, registers })
    }

    pub fn ip(&self) -> u64 {
        self.registers.rip
    }

    pub fn step(&mut self) -> Result<()> {
        ptrace::step(self.pid, None)?;
        self.registers = wait(self.pid)?;
        Ok(())
    }

    /// Runs until just after the next `int3`.
    pub fn run_to_mark(&mut self) -> Result<()> {
        ptrace::cont(self.pid, None)?;
        self.registers = wait(self.pid)?;
        Ok(())
    }

    /// Runs until just before the instruction at `address`, by way of a breakpoint.
    pub fn run_to(&mut self, address: u64) -> Result<()> {
        let mut original = [0];
        self.read(address, &mut original)?;
        self.memory.write_all_at(&[INT3], address)?;
        self.run_to_mark()?;
        ensure!(self.ip() == address + 1, "the traced code missed a breakpoint at {address:#x}");
        self.memory.write_all_at(&original, address)?;
        self.registers.rip = address;
        Ok(ptrace::setregs(self.pid, self.registers)?)
    }
}

impl Machine for Tracee {
    fn general(&self, register: Register) -> u64 {
        let r = &self.registers;
        match register {
            Register::FS => r.fs_base,
            Register::GS => r.gs_base,
            _ if register.is_segment_register() => 0,
            _ => [
                r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11,
                r.r12, r.r13, r.r14, r.r15,
            ][register.number()],
        }
    }

    fn extended(&self) -> Result<ExtendedState> {
        static OFFSETS: LazyLock<[usize; 8]> = LazyLock::new(ExtendedState::host_offsets);
        // The AVX-512 components end within 2,688 bytes. Linux leaves out whatever does not fit.
        let mut area = vec![0u8; 4096];
        let mut buffer = libc::iovec { iov_base: area.as_mut_ptr().cast(), iov_len: area.len() };
        // SAFETY: the kernel writes to `buffer`, and at most `iov_len` bytes to `area`.
        let status = unsafe {
            libc::ptrace(libc::PTRACE_GETREGSET, self.pid.as_raw(), NT_X86_XSTATE, &raw mut buffer)
        };
        Errno::result(status).context("cannot read the vector registers")?;
        area.truncate(buffer.iov_len);
        Ok(ExtendedState { area, offsets: *OFFSETS })
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Result<()> {
        self.memory
            .read_exact_at(bytes, address)
            .with_context(|| format!("cannot read memory at {address:#x}"))
    }
}

impl Drop for Tracee {
    fn drop(&mut self) {
        let _ = kill(self.pid, Signal::SIGKILL).and_then(|()| waitpid(self.pid, None));
    }
}

fn wait(pid: Pid) -> Result<user_regs_struct> {
    let status = waitpid(pid, None)?;
    ensure!(
        status == WaitStatus::Stopped(pid, Signal::SIGTRAP),
        "a traced process ended early: {status:?}"
    );
    Ok(ptrace::getregs(pid)?)
}

/// Not inlined, so that all children run one copy with one stack frame.
#[inline(never)]
fn run_child(secret: &Secret, operations: &[Operation]) -> ! {
    ptrace::traceme().expect("this system forbids ptrace");
    mark();
    for operation in operations {
        (operation.run)(secret, Probe { mark });
    }
    std::process::exit(0)
}

fn mark() {
    // SAFETY: stops this process until the tracer resumes it, with nothing changed.
    unsafe { std::arch::asm!("int3") }
}
