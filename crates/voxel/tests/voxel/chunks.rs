//! `.vox` files put together chunk by chunk, as other programs may write them.

pub fn chunk(id: &[u8; 4], words: &[u32]) -> Vec<u8> {
    let header = [u32::from_le_bytes(*id), words.len() as u32 * 4, 0];
    header.iter().chain(words).flat_map(|word| word.to_le_bytes()).collect()
}

pub fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let body = chunks.concat();
    [b"VOX \x96\0\0\0MAIN\0\0\0\0", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}
