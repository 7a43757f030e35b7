/// An sRGB colour with straight alpha. There is only one transparent colour, so equal looks compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(u32);

impl Color {
    pub const CLEAR: Self = Self(0);

    pub const fn new(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        if alpha == 0 { Self::CLEAR } else { Self(u32::from_be_bytes([red, green, blue, alpha])) }
    }

    pub const fn rgba(self) -> [u8; 4] {
        self.0.to_be_bytes()
    }

    pub const fn alpha(self) -> u8 {
        self.0 as u8
    }

    pub const fn is_clear(self) -> bool {
        self.0 == 0
    }

    pub const fn is_opaque(self) -> bool {
        self.alpha() == u8::MAX
    }

    /// Neither clear nor opaque.
    pub const fn is_half_clear(self) -> bool {
        !self.is_clear() & !self.is_opaque()
    }

    /// The shortest hex digits that CSS reads as this colour.
    pub fn hex(self) -> String {
        let channels = &self.rgba()[..if self.is_opaque() { 3 } else { 4 }];
        let digits = if channels.iter().all(|channel| channel % 17 == 0) { 1 } else { 2 };
        channels
            .iter()
            .map(|channel| format!("{:0digits$x}", if digits == 1 { channel / 17 } else { *channel }))
            .collect()
    }

    /// This colour painted source-over on `below`.
    #[inline]
    pub fn over(self, below: Self) -> Self {
        if self.is_opaque() || below.is_clear() {
            return self;
        }
        if self.is_clear() {
            return below;
        }
        let upper = u32::from(self.alpha()) * 255;
        let lower = u32::from(below.alpha()) * (255 - u32::from(self.alpha()));
        let total = upper + lower;
        let mix = |channel: usize| {
            let sum = u32::from(self.rgba()[channel]) * upper + u32::from(below.rgba()[channel]) * lower;
            ((sum + total / 2) / total) as u8
        };
        Self::new(mix(0), mix(1), mix(2), ((total + 127) / 255) as u8)
    }
}

impl From<[u8; 4]> for Color {
    fn from([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self::new(red, green, blue, alpha)
    }
}
