//! Runs a call in a child process under ptrace, which stops it at every instruction.

#![allow(unsafe_code)]

use std::fs::File;
use std::os::unix::fs::FileExt;

use anyhow::{Context, Result, ensure};
use iced_x86::Register;
use nix::errno::Errno;
use nix::libc::{self, user_regs_struct};
use nix::sys::ptrace;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, fork};

use super::machine::{ExtendedState, Machine, Runner, Start};
use super::stride::{End, Stride};

/// The register set that holds the XSAVE area, from Linux's elf.h.
const NT_X86_XSTATE: usize = 0x202;

/// A stopped child.
pub struct Tracee {
    pid: Pid,
    memory: File,
    registers: user_regs_struct,
}

impl Tracee {
    /// A copy of this process, about to make the call.
    pub fn fork(start: Start) -> Result<Self> {
        // SAFETY: this program has one thread.
        let ForkResult::Parent { child: pid } = (unsafe { fork() })? else {
            ptrace::traceme().expect("this system forbids ptrace");
            // SAFETY: stops this process until the tracer sends it elsewhere.
            unsafe { std::arch::asm!("int3", options(noreturn)) }
        };
        let registers =
            user_regs_struct { rip: start.ip, rsp: start.stack, rdi: start.argument, ..wait(pid)? };
        ptrace::setoptions(pid, ptrace::Options::PTRACE_O_EXITKILL)?;
        ptrace::setregs(pid, registers)?;
        let path = format!("/proc/{pid}/mem");
        Ok(Self { pid, memory: File::open(&path).context(path)?, registers })
    }
}

impl Runner for Tracee {
    fn ip(&self) -> u64 {
        self.registers.rip
    }

    /// Also checks that the stride foresaw each instruction.
    fn advance(&mut self, stride: &Stride) -> Result<()> {
        for instruction in &stride.instructions {
            ensure!(self.ip() == instruction.ip(), "a stride missed {:#x}", self.ip());
            // A string instruction stops once for each repetition.
            while self.ip() == instruction.ip() {
                ptrace::step(self.pid, None)?;
                self.registers = wait(self.pid)?;
            }
        }
        if let End::Before(end) = stride.end {
            ensure!(self.ip() == end, "a stride ended at {:#x}, not {end:#x}", self.ip());
        }
        Ok(())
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
        // The AVX-512 components end within 2,688 bytes. Linux leaves out whatever does not fit.
        let mut area = vec![0u8; 4096];
        let mut buffer = libc::iovec { iov_base: area.as_mut_ptr().cast(), iov_len: area.len() };
        // SAFETY: the kernel writes to `buffer`, and at most `iov_len` bytes to `area`.
        let status = unsafe {
            libc::ptrace(libc::PTRACE_GETREGSET, self.pid.as_raw(), NT_X86_XSTATE, &raw mut buffer)
        };
        Errno::result(status).context("cannot read the vector registers")?;
        area.truncate(buffer.iov_len);
        Ok(ExtendedState::of_host(area))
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
