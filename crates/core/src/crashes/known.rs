//! What a known crash is, and how a trace is matched to one.

use semver::Version;

use super::table::KNOWN;
use super::trace::Trace;
use crate::model::matches_pattern;
use crate::report::{Certainty, Evidence};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Program {
    /// Providers with one of these names.
    Provider(&'static [&'static str]),
    AnyProvider,
    Terraform,
}

#[derive(Debug)]
pub(super) struct Known {
    pub(super) program: Program,
    /// A function between the panic and the provider's first frame; `*` stands for any text.
    pub(super) function: &'static str,
    /// Part of the name of a function anywhere in the trace.
    pub(super) under: &'static str,
    /// Part of the panic's message.
    pub(super) panic: &'static str,
    /// The first release that has it, where earlier ones are known not to.
    pub(super) since: Option<&'static str>,
    pub(super) fixed_in: Option<&'static str>,
    pub(super) certainty: Certainty,
    pub(super) cause: &'static str,
    /// What it leaves behind, where the phase alone does not tell.
    pub(super) state: Option<&'static str>,
    /// What to do besides upgrading.
    pub(super) advice: &'static str,
    /// The repository on GitHub and the number of the issue there.
    pub(super) issue: Option<(&'static str, u32)>,
}

impl Known {
    /// `provider` is `None` for Terraform itself.
    pub(super) fn find(
        trace: &Trace,
        provider: Option<&str>,
        version: Option<&str>,
    ) -> Option<&'static Self> {
        let version = version.and_then(|version| Version::parse(version).ok());
        KNOWN.iter().find(|known| {
            known.is_in(provider)
                && known.shows_in(trace)
                && version.as_ref().is_none_or(|v| known.affects(v))
        })
    }

    fn is_in(&self, provider: Option<&str>) -> bool {
        match self.program {
            Program::Provider(names) => provider.is_some_and(|name| names.contains(&name)),
            Program::AnyProvider => provider.is_some(),
            Program::Terraform => provider.is_none(),
        }
    }

    fn shows_in(&self, trace: &Trace) -> bool {
        let mut top = trace.top().iter();
        (self.function == "*" || top.any(|frame| matches(self.function, &frame.function)))
            && (self.under.is_empty() || trace.passes_through(self.under))
            && (trace.panic.contains(self.panic)
                || trace.panic.is_empty() && !self.function.contains('*'))
    }

    fn affects(&self, version: &Version) -> bool {
        let bound = |release: Option<&str>| Version::parse(release?).ok();
        bound(self.since).is_none_or(|since| *version >= since)
            && bound(self.fixed_in).is_none_or(|fixed| *version < fixed)
    }

    pub(super) fn releases(&self) -> Option<String> {
        match (self.since, self.fixed_in) {
            (Some(since), Some(fixed)) => Some(format!("from {since}, before {fixed}")),
            (Some(since), None) => Some(format!("from {since}")),
            (None, Some(fixed)) => Some(format!("before {fixed}")),
            (None, None) => None,
        }
    }

    pub(super) fn url(&self) -> Option<String> {
        self.issue
            .map(|(repository, number)| format!("https://github.com/{repository}/issues/{number}"))
    }

    pub(super) fn evidence(&self, function: Option<&str>) -> Evidence {
        let source = function.unwrap_or(self.panic).to_owned();
        Evidence { source, versions: self.releases(), url: self.url() }
    }
}

/// Compares the last part of a name, so that a method needs no receiver. Case varies by release.
fn matches(pattern: &str, function: &str) -> bool {
    let pattern = pattern.to_ascii_lowercase();
    function.to_ascii_lowercase().split('.').any(|name| matches_pattern(&pattern, name))
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;

    const MARKER: &str = "<!-- Generated from crates/core/src/crashes/table.rs. -->\n";

    fn listing() -> String {
        let mut text = "\n| program | function | panic | releases | cause | what to do |\n|---|---|---|---|---|---|\n".to_owned();
        let code = |text: &str| {
            if text.is_empty() || text == "*" { "any".to_owned() } else { format!("`{text}`") }
        };
        for known in KNOWN {
            let program = match known.program {
                Program::Provider(names) => names.join(", "),
                Program::AnyProvider => "any provider".to_owned(),
                Program::Terraform => "Terraform".to_owned(),
            };
            let under = if known.under.is_empty() {
                String::new()
            } else {
                format!(" under `{}`", known.under)
            };
            let report = known.url().map(|url| format!(" [Report]({url})")).unwrap_or_default();
            let upgrade =
                known.fixed_in.map(|release| format!("Upgrade to {release}. ")).unwrap_or_default();
            let releases = known.releases().unwrap_or_else(|| "no known bound".to_owned());
            let (function, panic, cause) = (code(known.function), code(known.panic), known.cause);
            let advice = format!("{upgrade}{}", known.advice);
            let advice = advice.trim_end();
            writeln!(text, "| {program} | {function}{under} | {panic} | {releases} | {cause}{report} | {advice} |").unwrap();
        }
        text
    }

    #[test]
    fn the_manual_lists_every_known_crash() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/crashes.md");
        let manual = std::fs::read_to_string(path).unwrap();
        let (prose, _) = manual.split_once(MARKER).unwrap();
        expect_test::expect_file![path].assert_eq(&format!("{prose}{MARKER}{}", listing()));
    }

    #[test]
    fn every_bound_is_a_version_and_every_crash_has_a_remedy() {
        for known in KNOWN {
            let mut bounds = known.since.iter().chain(&known.fixed_in);
            assert!(bounds.all(|bound| Version::parse(bound).is_ok()), "{known:?}");
            assert!(known.fixed_in.is_some() || !known.advice.is_empty(), "{known:?}");
        }
    }
}
