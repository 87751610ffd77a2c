//! The data that is signed.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};

/// A message of any size, which is read in pieces.
pub trait Message {
    /// Gives all of the message to `consume`.
    fn read(&mut self, consume: &mut dyn FnMut(&[u8])) -> io::Result<()>;

    /// Says that [`read`](Self::read) will be called more than once, as in raw signing.
    fn keep(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The name for minisign's trusted comment.
    fn file_name(&self) -> Option<&[u8]> {
        None
    }
}

impl Message for &[u8] {
    fn read(&mut self, consume: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        consume(self);
        Ok(())
    }
}

/// A regular file, from its start.
impl Message for File {
    fn read(&mut self, consume: &mut dyn FnMut(&[u8])) -> io::Result<()> {
        self.rewind()?;
        let mut chunk = vec![0; 64 << 10];
        loop {
            match Read::read(self, &mut chunk) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => consume(&chunk[..count?]),
            }
        }
    }
}
