//! Set-up, build and test commands. Each installs what it needs.

mod node;
mod serve;
mod site;
mod wasm;
mod workspace;

use anyhow::Result;
use clap::{Args, Parser};

/// Set-up, build and test commands for whyplan.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the page and serves it on loopback.
    Serve {
        #[command(flatten)]
        mode: Mode,
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Writes dist/site and dist/whyplan.html.
    Site(Mode),
    /// Writes dist/site, dist/whyplan.html and dist/npm.
    Dist(Mode),
}

/// How much to optimise.
#[derive(Args, Debug, Clone, Copy)]
struct Mode {
    /// Builds quickly, with no optimisation.
    #[arg(long)]
    dev: bool,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Serve { mode, port } => {
            build_site(mode)?;
            serve::serve(&workspace::path("dist/site"), port)
        }
        Task::Site(mode) | Task::Dist(mode) => build_site(mode),
    }
}

fn build_site(mode: Mode) -> Result<()> {
    node::install_packages()?;
    wasm::ENGINE.build(mode)?;
    wasm::PAGE.build(mode)?;
    site::assemble(mode)
}
