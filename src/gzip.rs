//! The size of a file as a web server would send it.

use std::io;

use flate2::Compression;
use flate2::bufread::GzEncoder;

/// Up to this length the best compression is quick too.
const SHORT_BYTES: usize = 16 * 1024;

pub fn size(bytes: &[u8]) -> u64 {
    size_at(bytes, Compression::best())
}

/// The size of a short file. For a long one it is somewhat more, and found several times as fast.
pub fn estimate(bytes: &[u8]) -> u64 {
    if bytes.len() <= SHORT_BYTES { size(bytes) } else { size_at(bytes, Compression::new(5)) }
}

fn size_at(bytes: &[u8], level: Compression) -> u64 {
    io::copy(&mut GzEncoder::new(bytes, level), &mut io::sink()).expect("memory can always be read")
}
