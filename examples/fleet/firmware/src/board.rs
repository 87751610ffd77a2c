//! The nRF51822's serial port, random generator and flash.

use core::fmt;

// SAFETY: `link.x` puts each in a part of the flash that nothing writes to.
unsafe extern "C" {
    /// The key files, as the command wrote them.
    pub safe static OWN_KEY: [u8; 2048];
    pub safe static GATEWAY_KEY: [u8; 2048];
}

#[derive(Clone, Copy)]
#[repr(usize)]
enum Register {
    UartStartTx = 0x4000_2008,
    UartTxReady = 0x4000_211c,
    UartEnable = 0x4000_2500,
    UartTxPin = 0x4000_250c,
    UartTxData = 0x4000_251c,
    RngStart = 0x4000_d000,
    RngReady = 0x4000_d100,
    RngConfig = 0x4000_d504,
    RngValue = 0x4000_d508,
    ResetControl = 0xe000_ed0c,
}

impl Register {
    fn read(self) -> u32 {
        // SAFETY: a device register, which no Rust object overlaps.
        unsafe { (self as usize as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: likewise.
        unsafe { (self as usize as *mut u32).write_volatile(value) }
    }

    /// Waits for an event, and clears it.
    fn wait(self) {
        while self.read() == 0 {}
        self.write(0);
    }
}

pub struct Serial(());

impl Serial {
    pub fn new() -> Self {
        Register::UartTxPin.write(24);
        Register::UartEnable.write(4);
        Register::UartStartTx.write(1);
        Self(())
    }
}

impl fmt::Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            Register::UartTxData.write(byte.into());
            Register::UartTxReady.wait();
        }
        Ok(())
    }
}

/// Bytes from the chip's noise source, with its bias correction on.
pub fn random_bytes() -> [u8; 32] {
    Register::RngConfig.write(1);
    Register::RngStart.write(1);
    core::array::from_fn(|_| {
        Register::RngReady.wait();
        Register::RngValue.read() as u8
    })
}

/// Resets the chip. Under `-no-reboot`, that ends QEMU.
#[unsafe(no_mangle)]
pub extern "C" fn restart() -> ! {
    loop {
        Register::ResetControl.write(0x05fa_0004);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    restart()
}
