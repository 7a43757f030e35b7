fn main() -> std::process::ExitCode {
    pixpub::cli::main()
}
