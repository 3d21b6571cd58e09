//! Assembles `dist/site` from the built crates.

use anyhow::Result;

use crate::{Mode, node, wasm, workspace};

pub(crate) fn assemble(mode: Mode) -> Result<()> {
    let site = workspace::fresh_dir("dist/site")?;
    workspace::copy(wasm::ENGINE.binary(), site.join("engine.wasm"))?;
    workspace::copy(wasm::PAGE.binary(), site.join("page.wasm"))?;
    workspace::write(
        site.join("engine.js"),
        node::bundle("crates/wasm/js/engine.js", mode, &["--format=esm"])?,
    )
}
