//! Says why: one finding for each table row and each sort of noise that takes part.

use std::collections::BTreeMap;

use super::assessment::Assessment;
use super::judgement::Judgement;
use crate::model::{PlanFormat, Version, Versions};
use crate::prose;
use crate::report::{Certainty, Finding, Impact, Resource, Settle};
use crate::rules::{Subject, declare_rule};
use crate::tables::{Effect, Provider, Row, Table, Trigger, Truth};

declare_rule! {
    /// What the provider does with a change, from the table of its resource type.
    PROVIDER_BEHAVIOUR = "provider-behaviour"
}

declare_rule! {
    /// An update of a type or an attribute that no table lists. It is `unknown` and never `live`:
    /// Terraform prints "updated in-place" for a restart too.
    NO_KNOWLEDGE = "no-knowledge"
}

declare_rule! {
    /// Disks whose content the apply deletes, by an update as well as by a replacement or a destroy.
    DISK_LOST = "disk-lost"
}

declare_rule! {
    /// The plan undoes something that was done outside Terraform. Somebody did it, so it is real
    /// and not noise. There are two ways to keep it: adopt it in the configuration, or ignore it.
    /// Only JSON plans from Terraform 0.15.4 on list all drift.
    DRIFT = "drift-undone"
}

declare_rule! {
    /// Another provider version makes the same update harmless, or more harmful.
    OTHER_VERSION = "other-provider-version"
}

#[cfg(test)]
pub(crate) static RULES: &[&crate::rules::Rule] =
    &[&PROVIDER_BEHAVIOUR, &NO_KNOWLEDGE, &DISK_LOST, &DRIFT, &OTHER_VERSION];

pub(super) fn of_resource(
    subject: &Subject,
    judgement: &Judgement,
    assessment: &Assessment,
    resource: &Resource,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !resource.disks_lost.is_empty() {
        let message = format!("Everything on {} will be gone.", prose::disks(&resource.disks_lost));
        findings.push(DISK_LOST.finding(message, Certainty::Certain));
    }
    let since = judgement.table().map_or(Version(0, 0, 0), |table| table.since);
    findings.extend(of_noise(subject, assessment, since));
    let drifted: Vec<_> = subject
        .edits
        .iter()
        .zip(&assessment.edits)
        .filter(|(_, assessed)| assessed.drift)
        .collect();
    if !drifted.is_empty() {
        let paths = prose::names(drifted.iter().map(|(edit, _)| &edit.path));
        let message =
            format!("Somebody changed {paths} outside Terraform, and this plan undoes that.");
        findings.push(DRIFT.finding(message, Certainty::Certain));
    }
    if let Some((table, candidates)) = judgement.knowledge {
        let mut rows = of_rows(subject, judgement, table, candidates.provider, resource);
        if candidates.has_newer() {
            rows.iter_mut()
                .for_each(|finding| finding.certainty = finding.certainty.min(Certainty::Likely));
        }
        findings.extend(rows.into_iter().chain(of_versions(judgement, candidates.provider)));
    }
    if judgement.outcome.unknown && resource.impact != Impact::Create {
        findings.extend(of_ignorance(subject, judgement, assessment));
    }
    findings
}

pub(super) fn add_vanished(resource: &mut Resource) {
    let message = "It was deleted outside Terraform, and this plan creates a new one. `ignore_changes` cannot stop that.";
    resource.findings.insert(0, DRIFT.finding(message, Certainty::Certain));
}

fn of_noise(subject: &Subject, assessment: &Assessment, since: Version) -> Vec<Finding> {
    let mut by_message = BTreeMap::new();
    for (edit, assessed) in subject.edits.iter().zip(&assessment.edits) {
        if let Some(found) = &assessed.noise {
            by_message
                .entry(&found.noise.message)
                .or_insert((found, Vec::new()))
                .1
                .push(&edit.path);
        }
    }
    let finding = |(message, (found, paths)): (&String, (&super::assessment::Found, Vec<_>))| {
        let rule = found.rule;
        let evidence = found
            .provider
            .map(|provider| provider.evidence(rule.source, rule.versions.since(since), rule.issue));
        let message = message.replace("{path}", &prose::names(paths));
        Finding {
            evidence: evidence.into_iter().collect(),
            ..rule.rule.finding(message, found.noise.certainty)
        }
    };
    by_message.into_iter().map(finding).collect()
}

/// A row's part in the outcome, over all versions and edits.
struct Part {
    row: &'static Row,
    edits: Vec<usize>,
    /// How sure its condition is where its version holds.
    truth: Truth,
    versions: Vec<Version>,
}

fn of_rows(
    subject: &Subject,
    judgement: &Judgement,
    table: &Table,
    provider: &Provider,
    resource: &Resource,
) -> Vec<Finding> {
    let mut parts: Vec<Part> = Vec::new();
    for camp in &judgement.camps {
        for hit in camp
            .active
            .iter()
            .filter(|hit| is_worth_telling(hit.row, hit.truth, judgement, resource))
        {
            let at = parts.iter().position(|part| std::ptr::eq(part.row, hit.row)).unwrap_or_else(
                || {
                    parts.push(Part {
                        row: hit.row,
                        edits: Vec::new(),
                        truth: hit.truth,
                        versions: Vec::new(),
                    });
                    parts.len() - 1
                },
            );
            let part = &mut parts[at];
            part.edits.extend(hit.edit);
            part.truth = part.truth.or(hit.truth);
            if !part.versions.contains(&camp.versions[0]) {
                part.versions.extend(&camp.versions);
            }
        }
    }
    parts.sort_by_key(|part| {
        (part.row.failure.is_none(), !takes_down(part.row), !part.truth.is_yes())
    });
    let mut settled = Vec::new();
    let finding = |mut part: Part| {
        part.edits.sort_unstable();
        part.edits.dedup();
        let row = part.row;
        let paths = prose::names(part.edits.iter().map(|&edit| &subject.edits[edit].path));
        let mut message = says(row).replace("{path}", &paths);
        let in_every_version = part.versions.len() == subject.versions.len();
        let names_its_versions = row.says.contains(|character: char| character.is_ascii_digit());
        let is_harmless = !takes_down(row) && !row.ignored && row.failure.is_none();
        if is_harmless {
            part.truth = Truth::Yes;
        } else if !part.truth.is_yes() {
            message += " The inputs do not show whether that happens here.";
        } else if takes_down(row)
            && row.effect != Effect::Replace
            && judgement.stopped == Truth::Maybe
            && settled.is_empty()
        {
            message += " The plan hides whether the machine runs; we take it that it does.";
        }
        if !in_every_version && !names_its_versions {
            part.versions.sort_unstable();
            message += &format!(" That holds for provider {}.", provider.describe(&part.versions));
        }
        let mut settle =
            if part.truth.is_yes() { Vec::new() } else { missing_values(subject, table, &part) };
        let versions_disagree =
            !in_every_version && (!is_harmless || !resource.by_version.is_empty());
        settle.extend(versions_disagree.then(missing_version));
        settle.retain(|input: &Settle| !settled.contains(&input.input));
        settled.extend(settle.iter().map(|input| input.input.clone()));
        let is_sure = part.truth.is_yes() && in_every_version && row.effect != Effect::MayReboot;
        Finding {
            evidence: vec![provider.evidence(
                row.source.unwrap_or(table.source),
                row.versions.since(table.since),
                row.issue,
            )],
            settle,
            ..row
                .rule
                .unwrap_or(&PROVIDER_BEHAVIOUR)
                .finding(message, if is_sure { row.certainty } else { Certainty::Possible })
        }
    };
    parts.into_iter().map(finding).collect()
}

fn takes_down(row: &Row) -> bool {
    matches!(row.effect, Effect::Reboot | Effect::MayReboot | Effect::Stop | Effect::Replace)
}

/// Leaves out what changes nothing in the answer, such as a possible reboot beside a certain one.
fn is_worth_telling(row: &Row, truth: Truth, judgement: &Judgement, resource: &Resource) -> bool {
    let is_on_attribute = matches!(row.trigger, Trigger::Attributes(_));
    let has_side_effect = row.ignored || row.failure.is_some();
    match row.effect {
        Effect::Computed => false,
        Effect::Replace => !row.says.is_empty() || resource.action == crate::report::Action::Update,
        Effect::Reboot | Effect::MayReboot | Effect::Stop => {
            (judgement.is_running() || has_side_effect)
                && (truth.is_yes() || resource.impact != Impact::Reboot)
        }
        Effect::Start if !has_side_effect => judgement.stopped.is_yes() && truth.is_yes(),
        _ if has_side_effect => truth.is_yes() || (is_on_attribute && row.failure.is_some()),
        Effect::Unknown => !row.says.is_empty(),
        _ if row.says.is_empty() => {
            resource.impact == Impact::Live && resource.disks_lost.is_empty()
        }
        _ => truth.is_yes() || resource.impact == Impact::Live,
    }
}

fn says(row: &Row) -> &'static str {
    match row.effect {
        _ if !row.says.is_empty() => row.says,
        Effect::Reboot => "The provider stops the machine to change {path}.",
        Effect::MayReboot => "The provider may stop the machine to change {path}.",
        Effect::Stop => "The change to {path} stops the machine.",
        Effect::Start => "The apply starts the machine, which is off now.",
        Effect::Replace => "A change to {path} forces a replacement.",
        _ => "The provider changes {path} without a restart.",
    }
}

fn missing_values(subject: &Subject, table: &Table, part: &Part) -> Vec<Settle> {
    let is_pending = |edit: usize| subject.happens(edit) == Truth::Maybe;
    let all_pending = if part.edits.is_empty() {
        (0..subject.edits.len()).all(is_pending)
    } else {
        part.edits.iter().all(|&edit| is_pending(edit))
    };
    if all_pending {
        let input = "The value that is known only after apply: if it turns out the same, nothing is done. \
                     Apply what it comes from with `-target` first, then plan again.";
        return vec![Settle { input: input.to_owned(), ..Settle::default() }];
    }
    let json_plan = (subject.plan.format != PlanFormat::Json).then(missing_json_plan);
    json_plan.into_iter().chain((table.hooks.fetch)(subject)).collect()
}

fn missing_json_plan() -> Settle {
    Settle {
        input: "The plan as JSON, which shows the attributes that the text hides.".to_owned(),
        posix: Some(
            "terraform plan -out=tfplan && terraform show -json tfplan > plan.json".to_owned(),
        ),
        powershell: Some(
            "terraform plan -out=tfplan; terraform show -json tfplan > plan.json".to_owned(),
        ),
    }
}

fn missing_version() -> Settle {
    Settle {
        input: "The provider's version: add `.terraform.lock.hcl`, or the output of this command."
            .to_owned(),
        posix: Some("terraform version".to_owned()),
        powershell: Some("terraform version".to_owned()),
    }
}

fn of_versions(judgement: &Judgement, provider: &Provider) -> impl Iterator<Item = Finding> {
    let finding = |from: Version, message: String| Finding {
        evidence: judgement
            .table()
            .map(|table| provider.evidence(table.source, Versions::from(from), None))
            .into_iter()
            .collect(),
        ..OTHER_VERSION.finding(message, Certainty::Certain)
    };
    let cure = judgement.cure.map(|version| {
        finding(
            version,
            format!("From provider {version} on, this update goes through without a restart."),
        )
    });
    let worse = judgement.worse.map(|(version, impact)| {
        let fate = if impact == Impact::Replace {
            "destroys the machine and creates a new one"
        } else {
            "restarts the machine"
        };
        finding(
            version,
            format!(
                "An upgrade makes it worse: from provider {version} on, the same change {fate}."
            ),
        )
    });
    cure.into_iter().chain(worse)
}

fn of_ignorance(
    subject: &Subject,
    judgement: &Judgement,
    assessment: &Assessment,
) -> Option<Finding> {
    let unknown = subject
        .edits
        .iter()
        .zip(&assessment.edits)
        .filter(|(_, assessed)| assessed.impact == Impact::Unknown);
    let paths = prose::names(unknown.map(|(edit, _)| &edit.path));
    let resource_type = &subject.change.address.resource_type;
    let (message, settle) = match judgement.knowledge {
        _ if subject.edits.is_empty() => (
            "The input does not show what changes.".to_owned(),
            (subject.plan.format != PlanFormat::Json).then(missing_json_plan),
        ),
        _ if resource_type.is_empty() => {
            ("The fragment does not show its resource type.".to_owned(), Some(missing_json_plan()))
        }
        Some((_, candidates)) if candidates.is_older(candidates.versions[0]) => (
            "We have not read a provider this old, and it may restart the machine for any update."
                .to_owned(),
            None,
        ),
        _ if paths.is_empty() && judgement.knowledge.is_some() => return None,
        _ => {
            let what = if paths.is_empty() {
                "an update".to_owned()
            } else {
                format!("a change to {paths}")
            };
            let input = format!(
                "The provider's manual or source for `{resource_type}`, or a trial on a copy."
            );
            (
                format!("We have not read what {what} does to `{resource_type}`."),
                Some(Settle { input, ..Settle::default() }),
            )
        }
    };
    Some(Finding {
        settle: settle.into_iter().collect(),
        ..NO_KNOWLEDGE.finding(message, Certainty::Possible)
    })
}
