//! A plan that is being read, and the checks that it is whole.

use crate::model::{Plan, PlanFormat, PlannedChange};
use crate::report::{Action, Notice, NoticeKind};

/// The numbers of a summary line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::input) struct Totals {
    add: usize,
    change: usize,
    destroy: usize,
}

impl Totals {
    /// `Plan: 1 to import, 2 to add, 0 to change, 1 to destroy.`
    pub(in crate::input) fn parse(line: &str) -> Option<Self> {
        let counts = line.trim().trim_start_matches('*').strip_prefix("Plan:")?;
        let count = |verb| counts.split_once(verb)?.0.rsplit([' ', ',']).next()?.parse().ok();
        Some(Self {
            add: count(" to add")?,
            change: count(" to change")?,
            destroy: count(" to destroy")?,
        })
    }

    fn of(changes: &[PlannedChange]) -> Self {
        let count = |action| changes.iter().filter(|change| change.action == action).count();
        let replaced = count(Action::Replace);
        Self {
            add: count(Action::Create) + replaced,
            change: count(Action::Update),
            destroy: count(Action::Delete) + replaced,
        }
    }

    fn words(self) -> String {
        format!("{} to add, {} to change and {} to destroy", self.add, self.change, self.destroy)
    }
}

#[derive(Debug)]
pub(in crate::input) struct Draft {
    pub(in crate::input) plan: Plan,
    /// What the plan's last line says; "No changes." counts as zeros.
    pub(in crate::input) totals: Option<Totals>,
    /// What a summary line above the plan says, where bots put it.
    announced: Option<Totals>,
}

impl Draft {
    pub(in crate::input) fn new(format: PlanFormat) -> Self {
        Self { plan: Plan { format, ..Plan::default() }, totals: None, announced: None }
    }

    /// Answers whether more changes can belong to this plan: it has no summary line yet, or only
    /// one that announces them.
    pub(super) fn reopen(&mut self) -> bool {
        if self.plan.changes.is_empty() && self.announced.is_none() {
            self.announced = self.totals.take_if(|totals| *totals != Totals::default());
        }
        self.totals.is_none()
    }

    /// Rules out an all-clear, once for each message.
    pub(in crate::input) fn limit(&mut self, kind: NoticeKind, message: &str) {
        if self.plan.notices.iter().all(|notice| notice.message != message) {
            self.plan.notices.push(Notice::limiting(kind, message));
        }
    }

    pub(in crate::input) fn note_error(&mut self) {
        self.limit(
            NoticeKind::ErroredPlan,
            "Terraform reported an error, so the plan may list only some of the changes.",
        );
    }

    pub(in crate::input) fn note_targeting(&mut self) {
        self.limit(
            NoticeKind::IncompletePlan,
            "The plan was made with `-target` or `-exclude`, so it leaves out the changes to other \
             resources.",
        );
    }

    pub(in crate::input) fn note_deferral(&mut self) {
        self.limit(
            NoticeKind::IncompletePlan,
            "The plan defers some changes to a later plan, and does not say what they will do.",
        );
    }

    pub(in crate::input) fn note_actions(&mut self) {
        self.limit(
            NoticeKind::IncompletePlan,
            "The plan invokes actions, which can do anything, such as stop a machine.",
        );
    }

    pub(in crate::input) fn finish(mut self) -> Plan {
        let found = Totals::of(&self.plan.changes);
        let has = |kind| self.plan.notices.iter().any(|notice| notice.kind == kind);
        match self.announced.filter(|totals| *totals != found).or(self.totals).or(self.announced) {
            Some(stated) if stated != found => {
                let message = format!(
                    "The plan's summary line says {}, but the paste shows {}. Paste the whole plan.",
                    stated.words(),
                    found.words()
                );
                self.limit(NoticeKind::CutPlan, &message);
            }
            None if !has(NoticeKind::ErroredPlan) && !has(NoticeKind::CutPlan) => self.limit(
                NoticeKind::CutPlan,
                "The paste stops before the plan's summary line, so the plan may hold more changes.",
            ),
            _ => {}
        }
        self.plan
    }
}
