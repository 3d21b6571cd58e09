//! The last pass over a report: copies of secrets in text that the engine composed.

use std::borrow::Cow;

use super::Masker;
use crate::report::{Change, Finding, Fix, Report};

/// Values are masked as they are written into a [`Change`]; this covers every other field that
/// can quote an input. Addresses stay, since Terraform allows no sensitive value in one.
pub(crate) fn sweep(report: &mut Report, masker: &Masker) {
    if masker.reveals() {
        return;
    }
    let sweeper = Sweeper(masker);
    sweeper.texts(report.notices.iter_mut().map(|notice| &mut notice.message));
    for resource in &mut report.resources {
        sweeper.text(&mut resource.reason);
        sweeper.texts(resource.steps.iter_mut().map(|step| &mut step.text));
        for device in &mut resource.devices {
            sweeper.texts(
                [&mut device.before, &mut device.after, &mut device.prism].into_iter().flatten(),
            );
        }
        sweeper.changes(&mut resource.changes);
        sweeper.advice(&mut resource.findings, &mut resource.fixes);
    }
    report.drift.iter_mut().for_each(|drift| sweeper.changes(&mut drift.changes));
    sweeper.changes(&mut report.outputs);
    report
        .advice
        .iter_mut()
        .for_each(|advice| sweeper.advice(&mut advice.findings, &mut advice.fixes));
    for crash in &mut report.crashes {
        crash.panic = masker.value(&crash.panic).into_owned();
        sweeper
            .texts([&mut crash.cause, &mut crash.advice].into_iter().chain(&mut crash.bug_report));
    }
}

struct Sweeper<'a>(&'a Masker);

impl Sweeper<'_> {
    fn text(&self, text: &mut String) {
        if let Cow::Owned(masked) = self.0.prose(text) {
            *text = masked;
        }
    }

    fn texts<'a>(&self, texts: impl Iterator<Item = &'a mut String>) {
        texts.for_each(|text| self.text(text));
    }

    fn changes(&self, changes: &mut [Change]) {
        for change in changes {
            self.text(&mut change.path);
            self.texts(change.note.iter_mut());
        }
    }

    fn advice(&self, findings: &mut [Finding], fixes: &mut Vec<Fix>) {
        self.texts(findings.iter_mut().map(|finding| &mut finding.message));
        // A fix with a hole in it would not work.
        let is_clean = |text: &String| matches!(self.0.prose(text), Cow::Borrowed(_));
        fixes.retain(|fix| is_clean(&fix.hcl) && fix.command.iter().all(is_clean));
        for fix in fixes {
            self.texts([&mut fix.title, &mut fix.hides].into_iter().chain(&mut fix.placement));
        }
    }
}
