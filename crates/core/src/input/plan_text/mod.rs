//! What `terraform plan` prints, from 0.11 on, and any part of it.

mod body;
mod draft;
mod flat;
mod header;
mod heredoc;
mod resource;
mod row;
mod sides;
mod values;

pub(super) use draft::{Draft, Totals};
use header::{Header, Opening};

use super::lines::{Lines, is_fence, starts_with_any};
use crate::Error;
use crate::model::{Plan, PlanFormat};
use crate::report::NoticeKind;

/// Terraform's sentences between the parts of a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sentence {
    Drift,
    /// The first line of a plan up to Terraform 0.14.
    OldIntroduction,
    Introduction,
    Failure,
    Outputs,
    /// Ends a plan that changes no resource, which has no summary line.
    NothingToDo,
    Targeting,
    Deferral,
    Actions,
}

/// How each starts, once the tool's name is taken off.
const SENTENCES: &[(&str, Sentence)] = &[
    ("Note: Objects have changed outside of", Sentence::Drift),
    ("detected the following changes made outside of", Sentence::Drift),
    ("An execution plan has been generated", Sentence::OldIntroduction),
    ("used the selected providers to generate", Sentence::Introduction),
    ("will perform the following actions:", Sentence::Introduction),
    ("planned the following actions, but then", Sentence::Failure),
    ("Changes to Outputs:", Sentence::Outputs),
    ("No changes. Your infrastructure", Sentence::NothingToDo),
    ("No changes. Infrastructure is up-to-date", Sentence::NothingToDo),
    ("No changes. No objects need to be destroyed", Sentence::NothingToDo),
    ("You can apply this plan to save these new output values", Sentence::NothingToDo),
    ("This is a refresh-only plan", Sentence::NothingToDo),
    ("Warning: Resource targeting is in effect", Sentence::Targeting),
    ("Note: This is a partial plan", Sentence::Deferral),
    ("will invoke the following action", Sentence::Actions),
];

fn sentence(line: &str) -> Option<Sentence> {
    let line = line.trim_start();
    let line = line.strip_prefix("Terraform ").or(line.strip_prefix("OpenTofu ")).unwrap_or(line);
    SENTENCES.iter().find(|(start, _)| line.starts_with(start)).map(|&(_, sentence)| sentence)
}

fn is_error(line: &str) -> bool {
    let starts = [
        "Error: ",
        "Planning failed.",
        "Error running plan",
        "Error refreshing state",
        "::error::Terraform exited",
    ];
    // Terragrunt says so of a unit that failed, or that it never ran.
    let parts = ["│ Error: ", "has finished with an error", "error occurred:", "errors occurred:"];
    starts_with_any(line.trim_start(), &starts) || parts.iter().any(|part| line.contains(part))
}

pub(super) fn is_header(line: &str) -> bool {
    Header::parse(line).is_some()
}

/// Whether a planned change starts here, as opposed to a comment that reads like its header.
pub(super) fn starts_resource(lines: Lines) -> bool {
    let has_symbol = |line| Opening::parse(line).is_some_and(|opening| opening.action.is_some());
    lines.peek().is_some_and(|line| {
        has_symbol(line) || is_header(line) && lines.following().take(4).any(has_symbol)
    })
}

/// Whether Terraform prints this line only at the top level of a plan.
pub(super) fn is_plan_line(line: &str) -> bool {
    is_header(line) || sentence(line).is_some() || Totals::parse(line).is_some()
}

/// Whether this line shows that the body before it is over, closed or not.
fn is_landmark(line: &str) -> bool {
    // Most lines are attributes, and this runs on every one.
    let is_attribute = line.as_bytes().array_windows().any(|three| three == b" = ")
        && !line.trim_start().starts_with('#');
    !is_attribute
        && (is_plan_line(line)
            || is_fence(line)
            || Opening::parse(line).is_some()
            || starts_with_any(line.trim_start(), &["Error: ", "Warning: ", "panic: "]))
}

/// What is wrong with the paste of one resource.
#[derive(Debug, Default)]
struct Flaws {
    /// Someone has left lines out, and said so with `...` or the like.
    is_elided: bool,
    /// It stops short, or has changed lines that cannot be read.
    lost_changes: bool,
}

/// Finds the plans in a log, whose other lines are none of its business.
#[derive(Debug, Default)]
pub(super) struct Reader {
    plans: Vec<Plan>,
    draft: Option<Draft>,
    /// The layout may be that of 0.12 or 0.13, which hide nothing.
    may_show_everything: bool,
    is_in_drift: bool,
    spare_items: usize,
    /// No fragment starts while more than this much text is left.
    next_fragment: Option<usize>,
    is_applying: bool,
    /// A run has begun since the last plan ended.
    is_refreshing: bool,
    has_failed: bool,
}

/// What a log holds.
pub(super) struct Outcome {
    pub(super) plans: Vec<Plan>,
    pub(super) unfinished: Option<Unfinished>,
}

/// A run of Terraform that printed no plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unfinished {
    Stopped,
    Failed,
    /// It is an apply of a saved plan, or one that asked for no approval.
    Applied,
}

impl Reader {
    pub(super) fn new(text: &str) -> Self {
        Self { spare_items: text.len() / 2 + 1000, ..Self::default() }
    }

    /// Reads the part of a plan that starts at the current line, if one does.
    pub(super) fn read(&mut self, lines: &mut Lines) -> Result<bool, Error> {
        let Some(line) = lines.peek() else { return Ok(false) };
        if let Some(totals) = Totals::parse(line) {
            self.read_summary(totals, line);
            lines.next();
        } else if let Some(sentence) = sentence(line) {
            lines.next();
            self.read_sentence(sentence, lines)?;
        } else {
            return self.read_resource(lines);
        }
        Ok(true)
    }

    /// Takes note of a line that is no part of a plan.
    pub(super) fn observe(&mut self, line: &str) {
        if is_error(line) {
            match &mut self.draft {
                Some(draft) if self.is_applying => draft.limit(
                    NoticeKind::ErroredPlan,
                    "The apply of this plan ended in an error, so only part of it may have been \
                     carried out. Plan again.",
                ),
                Some(draft) if !self.is_refreshing => draft.note_error(),
                _ => self.has_failed |= !self.is_applying,
            }
        } else if line.contains(": Refreshing state...") {
            // Up to 0.12, an apply says so too of the data sources that it reads.
            self.is_applying &= line.contains("data.");
            self.is_refreshing |= !self.is_applying;
        } else if [": Creating...", ": Modifying...", ": Destroying..."]
            .iter()
            .any(|verb| line.contains(verb))
        {
            self.is_applying = true;
        } else if line.trim().starts_with("# ") && line.trim().ends_with(" was deferred") {
            self.current().note_deferral();
        }
    }

    pub(super) fn finish(mut self) -> Outcome {
        self.plans.extend(self.draft.take().map(Draft::finish));
        let unfinished = if self.has_failed {
            Some(Unfinished::Failed)
        } else if self.is_applying {
            self.plans.is_empty().then_some(Unfinished::Applied)
        } else {
            self.is_refreshing.then_some(Unfinished::Stopped)
        };
        Outcome { plans: self.plans, unfinished }
    }

    fn current(&mut self) -> &mut Draft {
        self.draft.get_or_insert_with(|| Draft::new(PlanFormat::Text))
    }

    fn close(&mut self) {
        if let Some(draft) = self.draft.take() {
            self.plans.push(draft.finish());
            self.may_show_everything = false;
            self.is_in_drift = false;
            self.is_applying = false;
        }
    }

    /// The plan that more changes belong to: a new one, if the last has had its summary line.
    fn open(&mut self) -> &mut Draft {
        if self.draft.as_mut().is_some_and(|draft| !draft.reopen()) {
            self.close();
        }
        self.is_refreshing = false;
        self.current()
    }

    fn read_summary(&mut self, totals: Totals, line: &str) {
        // Bots repeat the summary line above or below the plan.
        let is_repeated = !self.is_refreshing
            && self.draft.as_ref().is_some_and(|draft| draft.totals == Some(totals));
        let draft = if is_repeated { self.current() } else { self.open() };
        draft.totals = Some(totals);
        if line.contains(" to invoke") && !line.contains(" 0 to invoke") {
            draft.note_actions();
        }
    }

    fn read_sentence(&mut self, sentence: Sentence, lines: &mut Lines) -> Result<(), Error> {
        let has_changes = self.draft.as_ref().is_some_and(|draft| !draft.plan.changes.is_empty());
        match sentence {
            Sentence::Drift | Sentence::OldIntroduction | Sentence::Introduction => {
                if has_changes {
                    self.close();
                }
                self.open();
                self.is_in_drift = sentence == Sentence::Drift;
                self.may_show_everything |= sentence == Sentence::OldIntroduction;
            }
            Sentence::Failure => {
                self.open().note_error();
                self.is_in_drift = false;
            }
            Sentence::Outputs => {
                if self.is_refreshing {
                    self.open();
                }
                self.read_outputs(lines)?;
            }
            Sentence::NothingToDo => {
                let is_ended = self.draft.as_ref().is_some_and(|draft| draft.totals.is_some());
                // A plan that only moves or imports has a summary line and outputs too.
                if self.is_refreshing || !is_ended {
                    self.open().totals = Some(Totals::default());
                }
            }
            Sentence::Targeting => self.current().note_targeting(),
            Sentence::Deferral => self.current().note_deferral(),
            Sentence::Actions => self.current().note_actions(),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
