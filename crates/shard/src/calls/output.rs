//! A call's output on its way from the shard to the Worker.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;

pub trait Output: Sized {
    fn into_bytes(self) -> Result<Vec<u8>>;

    fn from_bytes(bytes: Vec<u8>) -> Result<Self>;
}

impl<T: Serialize + DeserializeOwned> Output for T {
    fn into_bytes(self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&self)?)
    }

    fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Ok(serde_json::from_slice(&bytes)?)
    }
}

/// A JSON value on each line, so that the Worker can put each in its place without parsing it.
#[derive(Debug, Default)]
pub struct JsonLines(Vec<u8>);

impl JsonLines {
    pub fn push(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.0, value)?;
        self.0.push(b'\n');
        Ok(())
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        memchr::memchr_iter(b'\n', &self.0)
            .map(move |end| &self.0[std::mem::replace(&mut start, end + 1)..end])
    }
}

impl Output for JsonLines {
    fn into_bytes(self) -> Result<Vec<u8>> {
        Ok(self.0)
    }

    fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Ok(Self(bytes))
    }
}
