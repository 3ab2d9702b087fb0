//! A long text as bytes. The page takes a string into its module letter by letter, and bytes in one copy.

use std::rc::Rc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use serde_bytes::ByteBuf;

pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(text.as_bytes())
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rc<str>, D::Error> {
    let bytes = ByteBuf::deserialize(deserializer)?;
    str::from_utf8(&bytes).map(Rc::from).map_err(D::Error::custom)
}
