fn main() -> std::process::ExitCode {
    pixpub::main()
}
