//! The solver's other uses.

fn main() -> std::process::ExitCode {
    pargate::tool()
}
