//! Text to and from `v1/DATA/`, where the data is zlib in base64url.
//!
//! zlib's checksum tells a damaged link from a sound one. The last slash keeps chat programs from
//! taking a final `_` or `-` for punctuation, and whatever they add after it is ignored.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::LinkError;

const VERSION: u64 = 1;
const COMPRESSION_LEVEL: u8 = 6;
/// Room for two scenarios of the largest size, and a position.
pub const MOST_UNPACKED_BYTES: usize = 17 << 20;
/// What a browser makes of the breaks in a link that a mail program wrapped.
const BREAKS: [&str; 3] = ["%20", "%0A", "%0D"];

pub(crate) fn pack(text: &str) -> String {
    format!(
        "v{VERSION}/{}/",
        URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL))
    )
}

pub(crate) fn unpack(packed: &str) -> Result<String, LinkError> {
    let (version, rest) = packed.split_once('/').ok_or(LinkError::CutOff)?;
    match version.strip_prefix('v').and_then(|number| number.parse::<u64>().ok()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(LinkError::Newer),
        _ => return Err(LinkError::Damaged),
    }
    let (data, unsound) =
        rest.split_once('/').map_or((rest, LinkError::CutOff), |(data, _)| (data, LinkError::Damaged));
    let mut data = BREAKS.iter().fold(data.to_owned(), |data, gap| data.replace(gap, ""));
    data.retain(|letter| !letter.is_whitespace());
    let compressed = URL_SAFE_NO_PAD.decode(data).map_err(|_| unsound)?;
    match decompress_to_vec_zlib_with_limit(&compressed, MOST_UNPACKED_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| unsound),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
        Err(_) => Err(unsound),
    }
}
