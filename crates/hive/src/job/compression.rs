//! Compressed text: the names of its files, by which a later job knows that it cannot split them.

use crate::session::Session;
use crate::settings;

/// A word of each codec's class, and its extension.
const CODECS: [(&str, &str); 7] = [
    ("Gzip", ".gz"),
    ("Snappy", ".snappy"),
    ("Lz4", ".lz4"),
    ("ZStandard", ".zst"),
    ("BZip2", ".bz2"),
    ("Lzop", ".lzo"),
    ("Default", DEFLATE),
];
const DEFLATE: &str = ".deflate";

pub(super) fn is_compressed(name: &str) -> bool {
    CODECS.iter().any(|(_, extension)| name.ends_with(extension))
}

impl Session<'_> {
    /// For the text files that a job writes.
    pub(crate) fn compressed_extension(&self) -> &'static str {
        if !self.flag(&settings::COMPRESS_OUTPUT).value {
            return "";
        }
        let codec = self.text(&settings::OUTPUT_CODEC).value;
        CODECS.iter().find(|(word, _)| codec.contains(word)).map_or(DEFLATE, |(_, extension)| extension)
    }
}
