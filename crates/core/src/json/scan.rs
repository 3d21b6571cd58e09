//! Finds the end of a string, a list or an object, many bytes at a time.

use wide::u8x16;

const LANES: usize = 16;
const BLOCK: usize = 64;

/// The first quote, backslash or control character from `at` on, or else the end.
#[inline(always)]
pub(super) fn plain_text_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        let mut spare = [b' '; LANES];
        let lanes = u8x16::new(*padded(&bytes[at..], &mut spare));
        let found = (equal(lanes, b'"') | equal(lanes, b'\\') | control(lanes)).to_bitmask();
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += LANES;
    }
    bytes.len()
}

/// Where the list or object that opens at `start` ends. `None` if it never does, or if a string in
/// it holds a line break or a colour code, as one does after a log has wrapped or tinted it.
pub(super) fn container_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut depth) = (start, 0);
    let (mut starts_in_string, mut starts_escaped) = (false, false);
    let mut spare = [b' '; BLOCK];
    while at < bytes.len() {
        let block = padded(&bytes[at..], &mut spare);
        let mut quotes = bits(block, |lanes| equal(lanes, b'"'));
        let mut controls = 0;
        if starts_escaped || any(block, |lanes| equal(lanes, b'\\') | control(lanes)) {
            quotes &= !escaped(bits(block, |lanes| equal(lanes, b'\\')), &mut starts_escaped);
            controls = bits(block, control);
        }
        let in_string = after_odd_count(quotes) ^ if starts_in_string { u64::MAX } else { 0 };
        starts_in_string = in_string >> (BLOCK - 1) == 1;

        // `[` and `{` differ in one bit, and so do `]` and `}`.
        let openers = bits(block, |lanes| equal(lanes | u8x16::splat(0x20), b'{')) & !in_string;
        let closers = bits(block, |lanes| equal(lanes | u8x16::splat(0x20), b'}')) & !in_string;
        let faults = controls & in_string;
        if closers.count_ones() < depth && faults == 0 {
            depth = depth + openers.count_ones() - closers.count_ones();
        } else {
            let mut marks = openers | closers | faults;
            while marks != 0 {
                let mark = marks & marks.wrapping_neg();
                if mark & faults != 0 {
                    return None;
                }
                depth = if mark & openers != 0 { depth + 1 } else { depth - 1 };
                if depth == 0 {
                    return Some(at + mark.trailing_zeros() as usize + 1);
                }
                marks ^= mark;
            }
        }
        at += BLOCK;
    }
    None
}

/// The bytes that follow a backslash which is not itself escaped. `carry` says that the first
/// byte is one, and is left saying so of the next block.
fn escaped(mut backslashes: u64, carry: &mut bool) -> u64 {
    let mut escaped = u64::from(std::mem::take(carry));
    backslashes &= !escaped;
    while backslashes != 0 {
        let backslash = backslashes & backslashes.wrapping_neg();
        *carry = backslash >> (BLOCK - 1) == 1;
        escaped |= backslash << 1;
        backslashes &= !(backslash | backslash << 1);
    }
    escaped
}

/// Sets each bit up to which an odd number of bits are set: from an opening quote to its closing one.
#[inline(always)]
fn after_odd_count(mut bits: u64) -> u64 {
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= bits << 16;
    bits ^ bits << 32
}

/// The first `N` bytes, copied over the spaces of `spare` when there are fewer.
#[inline(always)]
fn padded<'a, const N: usize>(bytes: &'a [u8], spare: &'a mut [u8; N]) -> &'a [u8; N] {
    if let Some(whole) = bytes.first_chunk() {
        return whole;
    }
    spare[..bytes.len()].copy_from_slice(bytes);
    spare
}

#[inline(always)]
fn quarters(block: &[u8; BLOCK], test: impl Fn(u8x16) -> u8x16) -> [u8x16; 4] {
    let (parts, _) = block.as_chunks();
    [
        test(u8x16::new(parts[0])),
        test(u8x16::new(parts[1])),
        test(u8x16::new(parts[2])),
        test(u8x16::new(parts[3])),
    ]
}

/// One bit for each byte that passes `test`.
#[inline(always)]
fn bits(block: &[u8; BLOCK], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let [a, b, c, d] = quarters(block, test);
    let (low, high) =
        (a.to_bitmask() | b.to_bitmask() << 16, c.to_bitmask() | d.to_bitmask() << 16);
    u64::from(low) | u64::from(high) << 32
}

#[inline(always)]
fn any(block: &[u8; BLOCK], test: impl Fn(u8x16) -> u8x16) -> bool {
    let [a, b, c, d] = quarters(block, test);
    (a | b | c | d).to_bitmask() != 0
}

#[inline(always)]
fn equal(lanes: u8x16, byte: u8) -> u8x16 {
    lanes.simd_eq(u8x16::splat(byte))
}

#[inline(always)]
fn control(lanes: u8x16) -> u8x16 {
    equal(lanes & u8x16::splat(0xE0), 0)
}
