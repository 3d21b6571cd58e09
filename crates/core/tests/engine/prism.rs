//! Prism's JSON in its many forms, and how it is checked against a plan.

use serde_json::{Value, json};
use whyplan_core::report::{Impact, InputKind, NoticeKind};
use whyplan_core::{Options, Report};

use crate::support::{Recording, explain_texts};
use crate::{explain_json, recorded};

/// Only Prism's `spec` shows why this VM reboots.
const V3: &str = "nutanix-v3/description-boot-disk-only-in-spec-reboots--2.4.2";
/// The text hides that this VM is off.
const V4: &str = "nutanix-v4/stopped-vm-resize--2.4.2";

fn with_plan(case: &str, plan: &str, prism: &Value) -> Report {
    let recording = Recording::open(case);
    explain_texts(
        &[(plan, recording.text(plan)), ("prism.json", prism.to_string())],
        &recording.options(),
    )
    .unwrap()
}

fn notice_kinds(report: &Report) -> Vec<(NoticeKind, bool)> {
    report.notices.iter().map(|notice| (notice.kind, notice.limits)).collect()
}

fn snake_cased(value: &Value) -> Value {
    let snake = |key: &str| {
        key.chars()
            .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase()))
            .collect()
    };
    match value {
        Value::Array(items) => items.iter().map(snake_cased).collect(),
        Value::Object(entries) => Value::Object(
            entries
                .iter()
                .filter(|(key, _)| !key.starts_with('$'))
                .map(|(key, entry)| (snake(key), snake_cased(entry)))
                .collect(),
        ),
        other => other.clone(),
    }
}

#[test]
fn every_v3_form_gives_the_same_answer() {
    let vm = recorded(V3, "prism.json");
    for form in [
        vm.clone(),
        json!([vm]),
        json!({"metadata": {"kind": "vm", "total_matches": 1}, "entities": [vm]}),
        json!({"metadata": vm["metadata"], "spec": vm["spec"], "status": {"state": "PENDING"}}),
        json!({"results": [{"changed": false, "response": vm}]}),
        json!({"spec": vm["spec"]}),
        vm["spec"].clone(),
    ] {
        let report = with_plan(V3, "plan.json", &form);
        assert_eq!(
            (report.summary.impact, notice_kinds(&report)),
            (Impact::Reboot, vec![]),
            "{form}"
        );
    }
}

#[test]
fn every_v4_and_v2_form_gives_the_same_answer() {
    let answer = recorded(V4, "prism.json");
    let vm = &answer["data"];
    for form in [
        answer.clone(),
        vm.clone(),
        json!({"data": [vm], "metadata": {"totalAvailableResults": 1}}),
        json!({"changed": false, "response": [snake_cased(vm)], "total_available_results": 1}),
        json!({"uuid": vm["extId"], "name": vm["name"], "memory_mb": 8192, "power_state": "off"}),
    ] {
        let report = with_plan(V4, "plan.txt", &form);
        assert_eq!(
            (report.summary.impact, notice_kinds(&report)),
            (Impact::Live, vec![]),
            "{form}"
        );
    }
}

#[test]
fn a_block_pinned_to_another_disk_loses_the_right_one_in_a_text_plan() {
    let recording = Recording::open("nutanix-v4/disk-remove-middle-pinned--2.4.2");
    for files in [&["plan.txt"][..], &["plan.txt", "prism"]] {
        let resource = recording.explain(files).resources.remove(0);
        assert_eq!((resource.disks_lost, resource.ignored), (vec!["SCSI.1".to_owned()], false));
    }
}

#[test]
fn a_vm_that_has_moved_on_makes_the_plan_stale() {
    let mut answer = recorded(V4, "prism.json");
    answer["data"]["powerState"] = json!("ON");
    let report = with_plan(V4, "plan.json", &answer);
    assert_eq!(
        (report.summary.impact, notice_kinds(&report)),
        (Impact::Reboot, vec![(NoticeKind::StalePlan, true)])
    );
}

#[test]
fn no_recording_is_taken_for_stale() {
    for recording in Recording::all().iter().filter(|recording| recording.has("prism.json")) {
        for plan in ["plan.json", "plan.txt"] {
            let notices = recording.explain(&[plan, "prism"]).notices;
            assert!(
                notices.iter().all(|notice| notice.kind != NoticeKind::StalePlan),
                "{} {notices:?}",
                recording.name
            );
        }
    }
}

#[test]
fn a_vm_is_matched_by_uuid_and_not_by_name() {
    let mut vm = recorded(V3, "prism.json");
    vm["metadata"]["uuid"] = json!("00000000-0000-4000-8000-000000000001");
    let report = with_plan(V3, "plan.json", &vm);
    assert_eq!(notice_kinds(&report), [(NoticeKind::Prism, true)]);
    assert!(!report.summary.safe);
}

#[test]
fn other_vms_of_a_list_limit_nothing() {
    let other = recorded("nutanix-v3/cluster-reboots--2.4.2", "prism.json");
    let list =
        json!({"metadata": {"total_matches": 30}, "entities": [other, recorded(V3, "prism.json")]});
    assert_eq!(notice_kinds(&with_plan(V3, "plan.json", &list)), [(NoticeKind::Prism, false); 2]);
}

#[test]
fn error_bodies_and_cut_powershell_output_are_named() {
    for (body, words) in [
        (
            json!({"state": "ERROR", "code": 404, "message_list": [{"reason": "ENTITY_NOT_FOUND", "message": "x"}]}),
            "ENTITY_NOT_FOUND",
        ),
        (json!({"data": {"error": [{"code": "VMM-30100", "message": "x"}]}}), "VMM-30100"),
        (json!({"message": "x", "error_code": {"code": 1202}}), "1202"),
        (
            json!({"metadata": {"kind": "vm", "uuid": "u"}, "spec": {"resources": "@{num_sockets=2}"}}),
            "-Depth",
        ),
    ] {
        let report = with_plan(V4, "plan.json", &body);
        assert!(
            report.notices.iter().any(|notice| notice.limits && notice.message.contains(words)),
            "{body}"
        );
        assert!(report.inputs.iter().any(|input| input.kind == InputKind::Prism));
    }
}

#[test]
fn one_vm_is_fetched_by_uuid_and_many_by_one_paged_list() {
    let commands = |case| {
        let report = Recording::open(case).explain(&["plan.txt"]);
        let findings = report.resources.iter().flat_map(|resource| &resource.findings);
        findings
            .flat_map(|finding| &finding.settle)
            .flat_map(|settle| [&settle.posix, &settle.powershell])
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
    };
    let uuid = recorded(V3, "prism.json")["metadata"]["uuid"].as_str().unwrap().to_owned();
    assert_eq!(
        commands(V3).iter().filter(|command| command.ends_with(&format!("/v3/vms/{uuid}"))).count(),
        2
    );
    assert_eq!(
        commands("nutanix-v3/for-each-memory-stays-up-reboots--2.4.2")
            .iter()
            .filter(|command| command.contains("/vms/list"))
            .count(),
        2
    );
}

#[test]
fn prism_json_alone_is_audited() {
    let report = explain_json(&[&recorded(V3, "prism.json")], &Options::default());
    assert_eq!(report.summary.verdict, "Of 1 VM, 1 may reboot on any update.");
}
