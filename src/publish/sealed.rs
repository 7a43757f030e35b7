//! A value in a file, behind a hash that shows whether it is whole and was made under the same key.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::disk;

/// Reads what [`store`] wrote under the same key, unless it is damaged.
pub fn load<T: DeserializeOwned>(path: &Path, key: &str) -> Option<T> {
    let bytes = disk::read(path)?;
    let (seal, json) = bytes.split_at_checked(2 * blake3::OUT_LEN)?;
    let json = str::from_utf8(json).ok().filter(|json| seal == seal_of(key, json).as_bytes())?;
    serde_json::from_str(json).ok()
}

pub fn store(path: &Path, key: &str, value: &impl Serialize) {
    disk::sweep(&[path.to_owned()]);
    if let Ok(json) = serde_json::to_string(value) {
        let _ = disk::write(path, (seal_of(key, &json) + &json).as_bytes());
    }
}

fn seal_of(key: &str, json: &str) -> String {
    blake3::Hasher::new().update(key.as_bytes()).update(json.as_bytes()).finalize().to_hex().to_string()
}
