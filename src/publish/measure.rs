//! The size of a file under brotli, as a web server would send it.

use std::io;

pub fn brotli(bytes: &[u8]) -> u64 {
    const BUFFER: usize = 1 << 16;
    const QUALITY: u32 = 11;
    const WINDOW_BITS: u32 = 22;
    let mut compressed = brotli::CompressorReader::new(bytes, BUFFER, QUALITY, WINDOW_BITS);
    io::copy(&mut compressed, &mut io::sink()).expect("compressing in memory cannot fail")
}
