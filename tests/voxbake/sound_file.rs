//! Writes WAV files of 8 kHz, and alters Ogg files.

pub const INTEGER: u16 = 1;
pub const FLOAT: u16 = 3;

pub fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let mut bytes = [id, &(body.len() as u32).to_le_bytes()[..], body].concat();
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes
}

pub fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".into(), chunks.concat()].concat())
}

pub fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[chunk(b"fmt ", format), chunk(b"data", data)])
}

pub fn wave64(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    const GUID_END: &[u8] = b"\xf3\xac\xd3\x11\x8c\xd1\x00\xc0\x4f\x8e\xdb\x8a";
    let mut body = [b"wave", GUID_END].concat();
    for &(id, content) in chunks {
        body.extend([id, GUID_END, &(24 + content.len() as u64).to_le_bytes(), content].concat());
        body.resize(body.len().next_multiple_of(8), 0);
    }
    let guid = b"riff\x2e\x91\xcf\x11\xa5\xd6\x28\xdb\x04\xc1\x00\x00";
    [&guid[..], &(24 + body.len() as u64).to_le_bytes(), &body].concat()
}

/// The body of a `fmt` chunk.
pub fn format(tag: u16, channels: u16, block_size: u16, bits: u16) -> Vec<u8> {
    let rates = [8000, 8000 * u32::from(block_size)].map(u32::to_le_bytes);
    let start = [tag, channels].map(u16::to_le_bytes);
    let end = [block_size, bits].map(u16::to_le_bytes);
    [start.as_flattened(), rates.as_flattened(), end.as_flattened()].concat()
}

/// The same in its extensible form, for one channel of samples that are `width` bytes.
pub fn extensible(tag: u16, width: u16, valid_bits: u16) -> Vec<u8> {
    let extension = [22, valid_bits, 4, 0, tag, 0].map(u16::to_le_bytes);
    let guid_end = b"\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71";
    [&format(0xfffe, 1, width, 8 * width), extension.as_flattened(), guid_end].concat()
}

/// Samples at the top of `width` bytes each.
pub fn pcm(samples: &[i16], width: u16) -> Vec<u8> {
    let widen =
        |&sample: &i16| (i64::from(sample) << 48).to_le_bytes().into_iter().skip(8 - usize::from(width));
    samples.iter().flat_map(widen).collect()
}

/// A `smpl` chunk with one loop, whose last frame is played too.
pub fn sampler(first: u32, last: u32) -> Vec<u8> {
    let fields = [0, 0, 125_000, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0];
    chunk(b"smpl", fields.map(u32::to_le_bytes).as_flattened())
}

pub fn ogg_pages(mut file: &[u8]) -> Vec<Vec<u8>> {
    let mut pages = Vec::new();
    while !file.is_empty() {
        let lengths = &file[27..][..usize::from(file[26])];
        let body: usize = lengths.iter().map(|&length| usize::from(length)).sum();
        pages.push(file.split_off(..27 + lengths.len() + body).unwrap().to_vec());
    }
    pages
}

/// An Ogg Vorbis file with another serial number, whose samples play at another rate.
pub fn restamped(file: &[u8], serial: u32, rate: u32) -> Vec<u8> {
    let mut pages = ogg_pages(file);
    pages[0][40..44].copy_from_slice(&rate.to_le_bytes());
    for page in &mut pages {
        page[14..18].copy_from_slice(&serial.to_le_bytes());
        page[22..26].fill(0);
        let checksum = ogg_checksum(page);
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
    }
    pages.concat()
}

fn ogg_checksum(page: &[u8]) -> u32 {
    let mut checksum = 0_u32;
    for &byte in page {
        checksum ^= u32::from(byte) << 24;
        for _ in 0..8 {
            checksum = (checksum << 1) ^ ((checksum >> 31) * 0x04c1_1db7);
        }
    }
    checksum
}
