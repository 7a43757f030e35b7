/// The static Linux builds take nearly twice as long with musl's own allocator. Elsewhere the system's starts sooner.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    pixpub::main()
}
