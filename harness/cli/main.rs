//! The `azconform` binary. The commands are in the library, so that their futures are compiled only once.

mod embedded;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    azconform::main(embedded::built_in)
}
