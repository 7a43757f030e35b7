//! The folder that pixpub keeps beside a site, and the lock on it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{failure, folder_of, resolve};
use crate::problem::Problem;

const STATE_FOLDER: &str = ".pixpub";

/// The folder that a manifest's site lives in: its own, or the one above `manifests/`.
pub fn site_root(manifest: &Path) -> PathBuf {
    let folder = resolve(folder_of(manifest));
    if folder.ends_with("manifests") { folder_of(&folder).to_owned() } else { folder }
}

/// `.pixpub/`, which holds a site's cache and lock.
pub fn state_folder(manifest: &Path) -> PathBuf {
    site_root(manifest).join(STATE_FOLDER)
}

/// pixpub's folder among the user's own data, for what belongs to no one site.
pub fn user_folder() -> PathBuf {
    dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("pixpub")
}

/// Makes a state folder if need be and waits to be its only user, until the file is dropped.
pub fn lock(folder: &Path) -> Result<File, Problem> {
    let take = || {
        // A folder that the user chose and filled must not vanish from git.
        let is_ours = folder.ends_with(STATE_FOLDER) || !folder.exists();
        fs::create_dir_all(folder)?;
        let file = File::options().create(true).write(true).truncate(false).open(folder.join("pixpub.lock"))?;
        file.lock()?;
        let ignore = folder.join(".gitignore");
        if is_ours && !ignore.metadata().is_ok_and(|file| file.len() > 0) {
            fs::write(ignore, "*\n")?;
        }
        Ok(file)
    };
    take().map_err(|error| failure("use", folder, &error))
}
