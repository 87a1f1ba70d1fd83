//! GIF, played as browsers play it: the background is clear, and a delay under 20 ms counts as none.

#[cfg(feature = "all-formats")]
mod write;

use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod};
#[cfg(feature = "all-formats")]
pub use write::{encode_gif, write};

use super::canvas::{Canvas, Disposal, Patch};
use super::decoded::{Frame, Frames, MAX_FRAMES, MAX_PIXELS, Picture, check_size};
use super::error::{PictureFault, ReadError};
use super::guard::guarded;

/// In hundredths of a second.
const SHORTEST_DELAY: u16 = 2;

pub fn recognizes(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a")
}

pub fn size(bytes: &[u8]) -> Result<[u32; 2], ReadError> {
    let size = canvas_size(&open(bytes)?);
    check_size(size, 1)?;
    Ok(size)
}

pub fn read(bytes: &[u8], frames: Frames) -> Result<Picture, ReadError> {
    let most = match frames {
        Frames::Still => 1,
        Frames::All => MAX_FRAMES + 1,
    };
    Ok(guarded(PictureFault::Damaged, || play(bytes, count_frames(bytes, most)?))?)
}

fn open(bytes: &[u8]) -> Result<Decoder<&[u8]>, PictureFault> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.allow_unknown_blocks(true);
    Ok(options.read_info(bytes)?)
}

fn canvas_size(decoder: &Decoder<&[u8]>) -> [u32; 2] {
    [decoder.width().into(), decoder.height().into()]
}

/// Counts up to `most` frames without keeping a pixel, and checks them against the limits.
fn count_frames(bytes: &[u8], most: u32) -> Result<u32, PictureFault> {
    let mut decoder = open(bytes)?;
    let size = canvas_size(&decoder);
    let mut count = 0;
    let mut patch_pixels = 0;
    while count < most {
        let frame = match decoder.next_frame_info() {
            Ok(Some(frame)) => frame,
            Ok(None) => break,
            // Some files lack the byte that ends them. A frame that is cut short fails when it is played.
            Err(gif::DecodingError::UnexpectedEof) if count > 0 => break,
            Err(error) => return Err(error.into()),
        };
        count += 1;
        // A patch may be larger than the canvas.
        patch_pixels += u64::from(frame.width) * u64::from(frame.height);
        if patch_pixels > MAX_PIXELS {
            let width = frame.width.into();
            let height = frame.height.into();
            return Err(PictureFault::TooLong { frames: count, width, height, limit: MAX_PIXELS });
        }
    }
    check_size(size, count)?;
    Ok(count)
}

fn play(bytes: &[u8], count: u32) -> Result<Picture, PictureFault> {
    let mut decoder = open(bytes)?;
    let mut canvas = Canvas::new(canvas_size(&decoder));
    let mut frames = Vec::new();
    for _ in 0..count {
        let info = decoder.next_frame_info()?.ok_or(PictureFault::Damaged)?.clone();
        let mut pixels = vec![0; decoder.buffer_size()];
        if !pixels.is_empty() {
            decoder.read_into_buffer(&mut pixels)?;
        }
        let mut frame = Frame::from(canvas.show(&Patch {
            corner: [info.left.into(), info.top.into()],
            width: info.width.into(),
            pixels: pixels.as_chunks().0,
            blends: true,
            disposal: match info.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
                DisposalMethod::Background => Disposal::Clear,
                DisposalMethod::Previous => Disposal::Restore,
            },
        }));
        if info.delay >= SHORTEST_DELAY {
            frame.milliseconds = Some(10 * u32::from(info.delay));
        }
        frames.push(frame);
    }
    Ok(Picture { frames, warnings: Vec::new() })
}
