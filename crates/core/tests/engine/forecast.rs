//! Supposing a fix or another provider version.

use whyplan_core::report::{Action, Impact};
use whyplan_core::{Report, WhatIf};

use crate::support::{Recording, explain_texts};

const FILES: &[&str] = &["plan.json", "prism"];

fn forecast(recording: &Recording, suppose: impl FnOnce(&mut WhatIf)) -> Report {
    let mut options = recording.options();
    suppose(&mut options.what_if);
    explain_texts(&recording.files(FILES), &options).unwrap()
}

fn with_version(case: &str, version: &str) -> Report {
    forecast(&Recording::open(case), |what_if| {
        drop(what_if.providers.insert("nutanix".to_owned(), version.to_owned()))
    })
}

#[test]
fn each_fix_for_a_spurious_resource_empties_its_plan() {
    for recording in Recording::all().iter().filter(|recording| recording.has("plan.json")) {
        for actual in recording.explain(FILES).resources.iter().filter(|resource| resource.spurious)
        {
            for fix in actual.fixes.iter().filter(|fix| fix.forecastable) {
                let report = forecast(recording, |what_if| what_if.fixes.push(fix.id.clone()));
                let fixed = report
                    .resources
                    .iter()
                    .find(|resource| resource.address == actual.address)
                    .unwrap();
                assert_eq!(fixed.impact, Impact::None, "{}: {}", recording.name, fix.title);
                assert!(
                    report.forecast
                        && !report.summary.safe
                        && fixed.fixes.iter().any(|fix| fix.assumed)
                );
            }
        }
    }
}

#[test]
fn a_fix_at_the_root_ends_the_chain() {
    let recording = Recording::open("terraform/uuid-on-every-plan--3.9.0");
    let id = recording
        .explain(FILES)
        .resources
        .iter()
        .flat_map(|resource| &resource.fixes)
        .next()
        .unwrap()
        .id
        .clone();
    assert_eq!(forecast(&recording, |what_if| what_if.fixes.push(id)).summary.impact, Impact::None);
}

#[test]
fn an_upgrade_fix_gives_the_newer_answer() {
    let recording = Recording::open("nutanix-v3/description-on-uefi-reboots--1.9.3");
    let id = recording.explain(FILES).resources[0].fixes[0].id.clone();
    assert_eq!(forecast(&recording, |what_if| what_if.fixes.push(id)).summary.impact, Impact::Live);
}

#[test]
fn another_version_turns_a_reboot_into_a_replacement_and_back() {
    let upgraded =
        with_version("nutanix-v4/spurious-cloud-init--2.4.0", "2.4.2").resources.remove(0);
    assert_eq!(
        (upgraded.action, upgraded.disks_lost),
        (Action::Replace, vec!["SCSI.0".to_owned()])
    );
    let downgraded =
        with_version("nutanix-v4/spurious-cloud-init--2.4.2", "2.4.0").resources.remove(0);
    assert_eq!((downgraded.impact, downgraded.disks_lost), (Impact::Reboot, vec![]));
    assert_eq!(
        with_version("nutanix-v4/replace-requested--2.3.5", "2.4.2").summary.impact,
        Impact::Replace
    );
}
