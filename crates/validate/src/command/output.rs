//! Printing.

use std::io::{ErrorKind, Write};

use super::exit::{Exit, Failure};

pub(super) fn completions<C: clap::CommandFactory>(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut C::command(), C::command().get_name(), &mut script);
    print_bytes(std::io::stdout().lock(), &script).map(|()| Exit::Passed)
}

/// Writes to stdout, without colours where they are unwanted.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    print_bytes(anstream::stdout().lock(), text.as_bytes())
}

/// A reader that has gone away, as `head` does, changes no verdict.
pub(super) fn print_bytes(mut stream: impl Write, bytes: &[u8]) -> Result<(), Failure> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}").into()),
        _ => Ok(()),
    }
}
