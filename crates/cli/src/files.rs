//! Reads the files, folders and standard input that the command line names.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

/// The engine's own limit, checked here so that a larger input is never held in memory.
const MAX_BYTES: u64 = 256 << 20;
const LOCK_FILE: &str = ".terraform.lock.hcl";

pub(crate) struct NamedBytes {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

/// A file that is named twice, or named and also in a named folder, is read once.
pub(crate) fn read(arguments: &[PathBuf]) -> Result<Vec<NamedBytes>> {
    let mut paths = Vec::new();
    for argument in arguments {
        if !is_stdin(argument) && argument.is_dir() {
            paths.extend(configuration_in(argument)?);
        } else {
            paths.push(argument.clone());
        }
    }
    if arguments.is_empty() {
        paths.push("-".into());
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    paths.iter().map(|path| read_one(path)).collect()
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn read_one(path: &Path) -> Result<NamedBytes> {
    let name = if is_stdin(path) { "stdin".to_owned() } else { name_of(path) };
    let bytes = if is_stdin(path) { read_all(io::stdin().lock(), 0) } else { read_file(path) };
    Ok(NamedBytes { bytes: bytes.with_context(|| name.clone())?, name })
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_all(file, size)
}

/// `known_size` is 0 for a pipe, which is given up on as soon as it passes the limit.
fn read_all(source: impl Read, known_size: u64) -> Result<Vec<u8>> {
    let too_large = format!(
        "This is larger than the limit of {} MiB. Plan fewer resources at a time.",
        MAX_BYTES >> 20
    );
    ensure!(known_size <= MAX_BYTES, too_large);
    let mut bytes = Vec::with_capacity(usize::try_from(known_size)?);
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, too_large);
    Ok(bytes)
}

/// The configuration at any depth, and the folder's own lock file: one further down belongs to
/// another root module. Hidden folders hold downloaded modules, which a patch must not touch.
fn configuration_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_lock_file = |entry: &DirEntry| entry.depth() == 1 && entry.file_name() == LOCK_FILE;
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|it| it.depth() == 0 || !is_hidden(it) || is_lock_file(it)) {
        let entry = entry?;
        let is_configuration =
            entry.path().extension().is_some_and(|it| it == "tf" || it == "tofu");
        // An empty `outputs.tf` is common, and no reason to refuse the folder.
        let has_content = || entry.path().metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        if (is_configuration || is_lock_file(&entry)) && has_content() {
            paths.push(entry.into_path());
        }
    }
    ensure!(
        !paths.is_empty(),
        "{}: This folder holds no .tf file. Name a plan as a file, not by its folder.",
        folder.display()
    );
    Ok(paths)
}

/// The path as a patch needs it: from the working directory, with `/` and without `./`.
fn name_of(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path);
    let tidy: PathBuf = relative.components().filter(|part| *part != Component::CurDir).collect();
    tidy.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
