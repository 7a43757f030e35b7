//! A JSON value in a file, after a checksum that shows whether the file is whole and was stored under the same key.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads what [`store`] wrote under the same key, unless the file is damaged.
pub fn load<T: DeserializeOwned>(path: &Path, key: &str) -> Option<T> {
    let bytes = super::read(path)?;
    let (stored, json) = bytes.split_at_checked(2 * blake3::OUT_LEN)?;
    let json = str::from_utf8(json).ok().filter(|json| stored == checksum(key, json).as_bytes())?;
    serde_json::from_str(json).ok()
}

/// Ignores a failure, since every reader has to cope with a missing file anyway.
pub fn store(path: &Path, key: &str, value: &impl Serialize) {
    super::sweep(&[path.to_owned()]);
    if let Ok(json) = serde_json::to_string(value) {
        let _ = super::write(path, (checksum(key, &json) + &json).as_bytes());
    }
}

fn checksum(key: &str, json: &str) -> String {
    blake3::Hasher::new().update(key.as_bytes()).update(json.as_bytes()).finalize().to_hex().to_string()
}
