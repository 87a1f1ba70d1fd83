//! The tags in front of a sound.

/// What follows the ID3v2 tags that some taggers put in front of any sound file.
pub fn after_id3(mut bytes: &[u8]) -> &[u8] {
    const HEADER: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    while let Some(&[b'I', b'D', b'3', _, _, flags, length @ ..]) = bytes.first_chunk::<HEADER>() {
        let length = length.iter().fold(0, |length, &byte| length << 7 | usize::from(byte & 0x7f));
        let footer = if flags & HAS_FOOTER != 0 { HEADER } else { 0 };
        bytes = bytes.get(HEADER + length + footer..).unwrap_or_default();
        let padding = bytes.iter().take_while(|&&byte| byte == 0).count();
        bytes = &bytes[padding..];
    }
    bytes
}
