use crate::import::damaged;
use crate::problem::Problem;

/// The unread part of a file or a chunk. Numbers are little-endian.
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Problem> {
        self.0.split_off(..length).ok_or_else(|| broken("it ends too soon"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Problem> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    pub fn u8(&mut self) -> Result<u8, Problem> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Problem> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, Problem> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Problem> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32, Problem> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<String, Problem> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    /// A frame or a chunk, which starts with a size that counts itself.
    pub fn block(&mut self) -> Result<Self, Problem> {
        let size = self.u32()? as usize;
        self.take(size.saturating_sub(4)).map(Self)
    }
}

pub fn broken(reason: impl std::fmt::Display) -> Problem {
    damaged("Aseprite file", reason)
}
