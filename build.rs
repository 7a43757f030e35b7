//! Gives the compiler an identity: a hash of its sources and its dependencies' versions. The cache is keyed by it.

use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let mut hasher = DefaultHasher::new();
    // A crate that depends on this one brings a lock file of its own, so ours may be absent.
    for path in ["src", "Cargo.toml", "Cargo.lock"].map(Path::new).into_iter().filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", path.display());
        hash(path, &mut hasher)?;
    }
    println!("cargo::rustc-env=PIXPUB_COMPILER={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> std::io::Result<()> {
    path.file_name().map(|name| name.to_string_lossy()).hash(hasher);
    if path.is_file() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    children.sort();
    // Editors keep dangling links beside the files they have open.
    children.iter().filter(|child| child.exists()).try_for_each(|child| hash(child, hasher))
}
