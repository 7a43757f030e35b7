//! Sizes as a web server would send them, and content hashes.

use std::io::{self, Read};

pub fn gzip(bytes: &[u8]) -> u64 {
    length(flate2::bufread::GzEncoder::new(bytes, flate2::Compression::best()))
}

pub fn brotli(bytes: &[u8]) -> u64 {
    const BUFFER: usize = 1 << 16;
    const QUALITY: u32 = 11;
    const WINDOW_BITS: u32 = 22;
    length(brotli::CompressorReader::new(bytes, BUFFER, QUALITY, WINDOW_BITS))
}

pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

fn length(mut compressed: impl Read) -> u64 {
    io::copy(&mut compressed, &mut io::sink()).expect("compressing in memory cannot fail")
}
