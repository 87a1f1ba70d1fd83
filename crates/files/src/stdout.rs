//! Writing a program's result to standard output.

use std::io::{self, Write};

/// Output that was lost, for example on a full disk. The program must end in failure.
#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {cause}")]
pub struct StdoutError {
    pub cause: io::Error,
}

/// Writes to standard output and flushes it. A closed pipe is no error: its reader, such as `head`,
/// has all that it wants.
pub fn write_stdout(bytes: impl AsRef<[u8]>) -> Result<(), StdoutError> {
    write_to(io::stdout().lock(), bytes.as_ref())
}

fn write_to(mut output: impl Write, bytes: &[u8]) -> Result<(), StdoutError> {
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(StdoutError { cause }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_output_is_an_error_even_behind_a_buffer() {
        let mut room = [0; 2];
        let error = write_to(io::BufWriter::new(&mut room[..]), b"long").unwrap_err();
        assert!(error.to_string().starts_with("cannot write to standard output"));
    }

    #[test]
    fn a_closed_pipe_is_no_error() {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert!(write_to(writer, b"text").is_ok());
    }
}
