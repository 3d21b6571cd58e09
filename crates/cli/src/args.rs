//! The command line's options.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Parser, ValueEnum, ValueHint};
use clap_complete::Shell;
use whyplan_core::Options;

const EXAMPLES: &str = "\
Examples:
  terraform show -json tfplan | whyplan
  whyplan plan.json vm.json .                  with Prism JSON and the configuration
  whyplan plan.json --fail-on downtime --format markdown > comment.md

Exit status:
  0  explained
  1  --fail-on tripped
  2  unusable input or usage";

/// Explains a Terraform plan: what will reboot, what will be recreated, what is only noise, why,
/// and the fix.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 110)]
pub(crate) struct Args {
    /// Plans (JSON or text), Prism JSON, .tf files or folders of them, lock files and crash logs,
    /// in any order; `-` or none reads standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub(crate) paths: Vec<PathBuf>,

    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub(crate) format: Format,

    /// The installed version of a provider, such as nutanix=1.9.3 or Telmate/proxmox=2.9.14
    #[arg(long = "provider", value_name = "NAME=VERSION", value_parser = provider)]
    providers: Vec<(String, String)>,

    /// Exit 1 if the plan holds any of these, or is errored, cut short, missing or unreadable
    #[arg(long, value_name = "WHAT", value_delimiter = ',', value_parser = conditions())]
    pub(crate) fail_on: Vec<String>,

    /// Exempt addresses from --fail-on; `*` is any text, brackets and quotes are literal
    #[arg(long, value_name = "GLOB")]
    pub(crate) allow: Vec<String>,

    /// The most characters that --format markdown prints
    #[arg(long, value_name = "N", default_value_t = 65_536)]
    pub(crate) max_chars: usize,

    /// Print only the patch that fixes this address, for `git apply`; needs the .tf files
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["format", "fail_on"])]
    pub(crate) patch: Option<String>,

    /// Do not mask secrets
    #[arg(long)]
    show_secrets: bool,

    /// List the traps of every Nutanix VM in the plan, untouched ones included
    #[arg(long)]
    audit: bool,

    /// Audit, and list the traps that each VM gains and loses with this Nutanix provider version
    #[arg(long, value_name = "VERSION")]
    upgrade_to: Option<String>,

    /// Print the completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub(crate) completions: Option<Shell>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    Html,
}

impl Args {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.providers.extend(self.providers.iter().cloned());
        options.show_secrets = self.show_secrets;
        options.audit = self.audit;
        options.upgrade_to.clone_from(&self.upgrade_to);
        options
    }
}

fn provider(pair: &str) -> Result<(String, String), &'static str> {
    match pair.split_once('=').map(|(name, version)| (name.trim(), version.trim())) {
        Some((name, version)) if !name.is_empty() && !version.is_empty() => {
            Ok((name.to_owned(), version.to_owned()))
        }
        _ => Err("write it as NAME=VERSION, such as nutanix=1.9.3"),
    }
}

fn conditions() -> PossibleValuesParser {
    let value = PossibleValue::new;
    PossibleValuesParser::new([
        value("downtime").help(
            "Recommended: a machine may be stopped, replaced or destroyed, has an unknown change \
             or loses a disk",
        ),
        value("disk-loss").alias("disk_loss").help("A disk's content will be gone"),
        value("fails").help("The apply is known to crash or be refused"),
        value("spurious").help("A change is noise"),
        value("destroy").help("Anything is destroyed"),
        value("replace").help("Anything is replaced, or the above"),
        value("reboot").help("A machine restarts, or the above"),
        value("may-reboot").alias("may_reboot").help("A machine may restart, or the above"),
        value("unknown").help("An update has an unknown effect, or the above"),
        value("live").help("Anything is updated, or the above"),
        value("create").help("Anything is created, or the above"),
        value("none").help("Anything is read, moved, imported or forgotten, or the above"),
    ])
}
