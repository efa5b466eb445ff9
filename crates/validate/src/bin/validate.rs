//! The gate.

fn main() -> std::process::ExitCode {
    pargate::validate()
}
