//! Turning a bit set into the list of its members, with no branch that depends on the bits.

/// For each byte, the positions of its ones.
static POSITIONS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found) = (byte as u8, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u16;
            rest &= rest - 1;
            found += 1;
        }
        byte += 1;
    }
    table
};

/// The positions of the ones in the bytes pushed so far.
pub(crate) struct BitList<'a> {
    positions: &'a mut [u16],
    len: usize,
    /// The position of the next byte, repeated so that adding it is one vector operation.
    base: [u16; 8],
}

impl<'a> BitList<'a> {
    /// `positions` needs a place for every bit that will be pushed, set or not.
    #[inline(always)]
    pub(crate) fn new(positions: &'a mut [u16]) -> Self {
        let (len, base) = (0, [0; 8]);
        Self {
            positions,
            len,
            base,
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, bytes: [u8; 8]) {
        let free = &mut self.positions[self.len..][..64];
        let mut found = 0;
        for byte in bytes {
            // All eight places are written; the next byte overwrites those not needed.
            let mut positions = POSITIONS[usize::from(byte)];
            for (position, base) in positions.iter_mut().zip(&mut self.base) {
                *position += *base;
                *base += 8;
            }
            free[found..found + 8].copy_from_slice(&positions);
            found += byte.count_ones() as usize;
        }
        self.len += found;
    }

    /// The same as pushing so many zero bits.
    #[inline(always)]
    pub(crate) fn skip(&mut self, bits: u16) {
        for base in &mut self.base {
            *base += bits;
        }
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> &'a [u16] {
        &self.positions[..self.len]
    }
}
