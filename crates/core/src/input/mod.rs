//! One reader for each kind of text, chosen by content and never by file name.

mod plan_json;
pub(crate) mod prism;

use crate::model::Plan;
use crate::report::{Crash, InputKind, InputSummary, Notice, Report};
use crate::secrets::Secrets;
use crate::{Error, Options};

/// A named text: a plan, Prism JSON, configuration, a lock file, a log, or a paste of several.
#[derive(Debug, Clone, Copy)]
pub struct Input<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl<'a> Input<'a> {
    /// Text that is already decoded. The name labels it in the report; for configuration it is the
    /// path that patches use.
    pub fn text(name: &'a str, text: &'a str) -> Self {
        Self::bytes(name, text.as_bytes())
    }

    /// A file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    pub fn bytes(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes }
    }
}

/// Everything that the inputs hold.
#[derive(Debug, Default)]
pub(crate) struct Inputs {
    pub(crate) summaries: Vec<InputSummary>,
    pub(crate) plans: Vec<Plan>,
    pub(crate) prism: prism::Fleet,
    pub(crate) config_texts: Vec<ConfigText>,
    pub(crate) version_hints: Vec<VersionHint>,
    pub(crate) crashes: Vec<Crash>,
    pub(crate) saved_report: Option<Report>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) secrets: Secrets,
}

/// Terraform configuration, not yet parsed.
#[derive(Debug, Clone)]
pub(crate) struct ConfigText {
    pub(crate) name: String,
    pub(crate) text: String,
    /// The line of the input that `text` starts on, counted from 1.
    pub(crate) first_line: u32,
    /// It is the whole input, byte for byte, so a patch against it applies.
    pub(crate) is_whole_file: bool,
}

/// Something that an input says of a provider's version.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct VersionHint {
    /// A short name or a source, with or without the registry's host.
    pub(crate) provider: String,
    /// An exact version, or for `VersionSource::Constraint` a constraint.
    pub(crate) version: String,
    pub(crate) source: VersionSource,
}

/// Where a hint comes from, most trusted first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum VersionSource {
    Option,
    LockFile,
    /// The output of `terraform version` or `terraform init`.
    CommandOutput,
    CrashLog,
    Constraint,
}

pub(crate) fn read(inputs: &[Input], options: &Options) -> Result<Inputs, Error> {
    let mut found = Inputs::default();
    for input in inputs {
        let (text, ..) = encoding_rs::UTF_8.decode(input.bytes);
        let kind = match plan_json::read(&text, options, &mut found.secrets)? {
            plan_json::Document::Plan(plan, _) => {
                found.plans.push(Plan { input: input.name.to_owned(), ..*plan });
                InputKind::PlanJson
            }
            plan_json::Document::Other(_) => {
                let value =
                    crate::model::Value::from_json(&text).map_err(|_| Error::input("not JSON"))?;
                if !found.prism.read(&value, &mut found.notices, &mut found.secrets) {
                    continue;
                }
                InputKind::Prism
            }
            plan_json::Document::Malformed(_) => continue,
        };
        found.summaries.push(InputSummary { name: input.name.to_owned(), kind });
    }
    Ok(found)
}
