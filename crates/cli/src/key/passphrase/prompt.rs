//! Asking for a line on the terminal, without showing it.

use std::io;

use oddcurve_formats::Bytes;

/// The line that is typed after `question`, byte for byte. Libraries for this drop control
/// characters and replace what is not UTF-8, which turns different passphrases into one.
#[cfg(unix)]
pub fn read_line(question: &str) -> io::Result<Bytes> {
    use std::fs::File;
    use std::io::{Read, Write};

    use rustix::process::{Signal, kill_current_process_group};
    use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex};

    const CTRL_C: u8 = 3;
    /// No terminal holds a longer line.
    const LINE_LIMIT: usize = 4096;

    let mut terminal = File::options().read(true).write(true).open("/dev/tty")?;
    let usual = termios::tcgetattr(&terminal)?;
    let mut hidden = usual.clone();
    // The terminal edits the line. Ctrl-C ends it instead of the program, so that echo comes back.
    hidden.local_modes -= LocalModes::ECHO | LocalModes::ECHONL | LocalModes::ISIG;
    hidden.local_modes |= LocalModes::ICANON;
    hidden.input_modes -= InputModes::ISTRIP;
    hidden.input_modes |= InputModes::ICRNL;
    // With this, erasing takes a whole character.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    hidden.input_modes.insert(InputModes::IUTF8);
    hidden.special_codes[SpecialCodeIndex::VEOL] = CTRL_C;

    let mut line = Bytes::new(Vec::with_capacity(LINE_LIMIT));
    termios::tcsetattr(&terminal, OptionalActions::Now, &hidden)?;
    let last = terminal.write_all(question.as_bytes()).and_then(|()| {
        let mut byte = [0];
        loop {
            terminal.read_exact(&mut byte)?;
            match byte {
                [last @ (b'\n' | CTRL_C)] => return Ok(last),
                [other] => line.push(other),
            }
        }
    });
    termios::tcsetattr(&terminal, OptionalActions::Now, &usual)?;
    terminal.write_all(b"\n")?;
    if last? == CTRL_C {
        kill_current_process_group(Signal::INT)?;
        return Err(io::ErrorKind::Interrupted.into());
    }
    Ok(line)
}

/// The line that is typed after `question`. A Windows console gives Unicode, so nothing is
/// replaced, and takes Tab for a key rather than a character.
#[cfg(not(unix))]
pub fn read_line(question: &str) -> io::Result<Bytes> {
    rpassword::prompt_password(question).map(|line| Bytes::new(line.into_bytes()))
}
