//! The checkout's files and the programs that run in it, with errors that name them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// A path from the root of the checkout. An absolute path stays as it is.
pub(crate) fn path(relative: impl AsRef<Path>) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("the crate is in crates/xtask").join(relative)
}

pub(crate) fn read(file: impl AsRef<Path>) -> Result<Vec<u8>> {
    let file = path(file);
    fs::read(&file).with_context(|| format!("cannot read {}", file.display()))
}

/// Writes a file, and makes its folder if need be.
pub(crate) fn write(file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
    let file = path(file);
    let written =
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, content));
    written.with_context(|| format!("cannot write {}", file.display()))
}

pub(crate) fn copy(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    write(to, read(from)?)
}

pub(crate) fn files_in(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let folder = path(folder);
    let entries =
        fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

/// Copies a folder that holds only files.
pub(crate) fn copy_dir(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    let from = path(from);
    files_in(&from)?
        .iter()
        .try_for_each(|file| copy(file, to.as_ref().join(file.strip_prefix(&from)?)))
}

/// Makes an empty folder, so that nothing of an earlier build is shipped.
pub(crate) fn fresh_dir(folder: impl AsRef<Path>) -> Result<PathBuf> {
    let folder = path(folder);
    if folder.exists() {
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot empty {}", folder.display()))?;
    }
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// Runs `step` unless the file `stamp` shows that it last succeeded with this `key`.
pub(crate) fn unless_current(
    stamp: impl AsRef<Path>,
    key: &[u8],
    step: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if read(&stamp).is_ok_and(|stamped| stamped == key) {
        return Ok(());
    }
    write(&stamp, "")?;
    step()?;
    write(&stamp, key)
}

/// A program that runs in the root of the checkout.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(path(""));
    command
}

pub(crate) fn cargo() -> Command {
    command(env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a program and returns what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args()).collect();
    let line = words.join(OsStr::new(" ")).display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
