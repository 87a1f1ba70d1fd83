//! Walks an Aseprite file before `ah_asefile` does, which allocates whatever a file states and decompresses
//! without a bound.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;

use super::{FRAME_HEADER_SIZE, HEADER_SIZE, MAX_PIXELS};
use crate::import::sprite::MAX_SIDE;

/// The most frames times layers. The decoder keeps a place for each.
const MAX_CELS: u64 = 1 << 20;

const CEL_CHUNK: u64 = 0x2005;
const EXTERNAL_FILES_CHUNK: u64 = 0x2008;
const TILESET_CHUNK: u64 = 0x2023;
const CUT_SHORT: &str = "it is cut short or damaged";

/// The number of `width` bytes at `at`.
fn number(bytes: &[u8], at: usize, width: usize) -> Result<u64, &'static str> {
    let digits = bytes.get(at..at + width).ok_or(CUT_SHORT)?;
    Ok(digits.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

pub fn check(file: &[u8]) -> Result<(), String> {
    if number(file, 4, 2)? != 0xa5e0 {
        return Err("it does not start as one".to_owned());
    }
    let (frames, width, height) = (number(file, 6, 2)?, number(file, 8, 2)?, number(file, 10, 2)?);
    if !(1..=MAX_PIXELS).contains(&(frames * width * height)) || width.max(height) > MAX_SIDE.into() {
        return Err(format!("{frames} frames of {width}×{height} are outside the limits"));
    }
    let (mut rest, mut total) = (file.get(HEADER_SIZE..).ok_or(CUT_SHORT)?, 0);
    for _ in 0..frames {
        let head = rest.split_off(..FRAME_HEADER_SIZE).ok_or(CUT_SHORT)?;
        let count = if number(head, 12, 4)? == 0 { number(head, 6, 2)? } else { number(head, 12, 4)? };
        for _ in 0..count {
            let chunk = rest.split_off(..number(rest, 0, 4)? as usize).ok_or(CUT_SHORT)?;
            let (pixels, zlib) = stated_pixels(number(chunk, 4, 2)?, &chunk[6..], frames)?;
            total = pixels.saturating_add(total);
            if total > MAX_PIXELS {
                return Err(format!("its layers hold more than the limit of {MAX_PIXELS} pixels"));
            }
            let Some(zlib) = zlib else { continue };
            // No pixel or tile takes more than 4 bytes.
            let length = io::copy(&mut ZlibDecoder::new(zlib).take(4 * pixels + 1), &mut io::sink());
            if !length.is_ok_and(|length| (pixels..=4 * pixels).contains(&length)) {
                return Err("a layer's pixels do not match its size".to_owned());
            }
        }
    }
    Ok(())
}

/// How many pixels a chunk says that it holds, and their zlib stream if they are compressed.
fn stated_pixels(kind: u64, body: &[u8], frames: u64) -> Result<(u64, Option<&[u8]>), String> {
    let area = |at: usize| Ok::<_, &str>(number(body, at, 2)? * number(body, at + 2, 2)?);
    Ok(match kind {
        CEL_CHUNK if (number(body, 0, 2)? + 1) * frames > MAX_CELS => {
            return Err(format!("its frames times its layers are past the limit of {MAX_CELS}"));
        }
        CEL_CHUNK => match number(body, 7, 2)? {
            0 => (area(16)?, None),
            2 => (area(16)?, body.get(20..)),
            3 => (area(16)?, body.get(48..)),
            _ => (0, None),
        },
        TILESET_CHUNK if number(body, 4, 4)? & 2 != 0 => {
            let link = if number(body, 4, 4)? & 1 != 0 { 8 } else { 0 };
            (number(body, 8, 4)? * area(12)?, body.get(34 + number(body, 32, 2)? as usize + link + 4..))
        }
        EXTERNAL_FILES_CHUNK if number(body, 0, 4)? > body.len() as u64 => return Err(CUT_SHORT.to_owned()),
        _ => (0, None),
    })
}
