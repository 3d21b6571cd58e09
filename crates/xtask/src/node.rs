//! The tools that come from npm.

use std::process::Command;

use anyhow::{Context, Result};

use crate::Mode;
use crate::workspace::{self, command, output, run};

fn npm() -> Result<Command> {
    Ok(command(which::which("npm").context("npm is not on PATH; install Node.js 20 or later")?))
}

/// Installs the locked packages, unless they are there already.
pub(crate) fn install_packages() -> Result<()> {
    workspace::unless_current(
        "node_modules/.installed-lock",
        &workspace::read("package-lock.json")?,
        || {
            eprintln!("Installing the npm packages");
            run(npm()?.args(["ci", "--include=dev", "--ignore-scripts", "--loglevel=error"]))
        },
    )
}

/// The program of an installed package.
pub(crate) fn tool(name: &str) -> Result<Command> {
    let program =
        which::which_in(name, Some(workspace::path("node_modules/.bin")), workspace::path(""));
    Ok(command(program.with_context(|| format!("{name} is not in node_modules; run `npm ci`"))?))
}

/// Bundles `entry` with everything that it imports. `flags` are esbuild's.
pub(crate) fn bundle(entry: &str, mode: Mode, flags: &[&str]) -> Result<String> {
    let mut esbuild = tool("esbuild")?;
    esbuild.args([entry, "--bundle", "--target=es2022", "--log-level=warning"]).args(flags);
    if !mode.dev {
        esbuild.arg("--minify");
    }
    output(&mut esbuild)
}
