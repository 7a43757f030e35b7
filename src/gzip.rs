//! The size of a file as a web server would send it.

use std::io;

use flate2::Compression;
use flate2::bufread::GzEncoder;

pub fn size(bytes: &[u8]) -> u64 {
    io::copy(&mut GzEncoder::new(bytes, Compression::best()), &mut io::sink()).expect("memory can always be read")
}
