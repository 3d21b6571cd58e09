use whyplan_core::report::Crash;

use crate::support::Recording;
use crate::{each_line, paste};

const NIL: &str = "panic: runtime error: invalid memory address or nil pointer dereference";
const SERVER: &str = "example.org/terraform-plugin-sdk/v2/helper/schema.(*GRPCProviderServer)";

fn trace(panic: &str, functions: &[&str]) -> String {
    let frame = |function| {
        format!("{function}(0xc0004a2180, {{0xf31a20?, 0x0}})\n\t/home/kim/src/file.go:12 +0x2c\n")
    };
    format!(
        "{panic}\n\ngoroutine 58 [running]:\n{}",
        functions.iter().map(frame).collect::<String>()
    )
}

/// A crash of `plugin` in `functions` of its own, as Terraform 1.x prints it.
fn log(plugin: &str, panic: &str, functions: &[&str], phase: &str) -> String {
    let own = functions.iter().map(|name| format!("example.org/terraform-provider-x/x.{name}"));
    let frames: Vec<_> = own.chain([format!("{SERVER}.{phase}")]).collect();
    let frames: Vec<_> = frames.iter().map(String::as_str).collect();
    format!("Stack trace from the terraform-provider-{plugin} plugin:\n\n{}", trace(panic, &frames))
}

fn failed_call(address: &str, phase: &str) -> String {
    format!(
        "╷\n│ Error: Request cancelled\n│ \n│   with {address},\n│ \n│ The plugin6.(*GRPCProvider).{phase} request was cancelled.\n╵\n"
    )
}

#[track_caller]
fn crash(text: &str) -> Crash {
    let mut crashes = paste(text).crashes;
    assert_eq!(crashes.len(), 1, "{crashes:?}");
    crashes.remove(0)
}

#[test]
fn every_recorded_crash_is_located_and_known() {
    let recordings: Vec<_> =
        Recording::all().into_iter().filter(|it| it.expected["crash"].is_object()).collect();
    assert!(!recordings.is_empty());
    for recording in recordings {
        let text = recording.files(&["apply.log", "input.txt"]).remove(0).1;
        let found = crash(&text);
        for (field, expected) in recording.expected["crash"].as_object().unwrap() {
            assert_eq!(
                &serde_json::to_value(&found).unwrap()[field],
                expected,
                "{}",
                recording.name
            );
        }
        assert!(found.known, "{}", recording.name);
        assert_eq!(
            crash(&each_line(&text, |number, line| format!("job {number} | {line}\r"))),
            found
        );
    }
}

#[test]
fn the_fixing_release_depends_on_the_version_that_crashed() {
    let panic = "panic: interface conversion: interface {} is map[string]interface {}, not map[string]string";
    let in_version = |version| {
        crash(&log(
            &format!("nutanix_v{version}_x4.exe"),
            panic,
            &["getVMResources"],
            "ApplyResourceChange",
        ))
    };
    assert_eq!(in_version("1.0.2").fixed_in.as_deref(), Some("1.1.0"));
    assert_eq!(in_version("1.7.0-beta.1").fixed_in.as_deref(), Some("1.7.0"));
    let later = in_version("1.7.0");
    assert!(!later.known && later.fixed_in.is_none() && later.bug_report.is_some());
}

#[test]
fn a_crash_at_the_power_step_warns_that_the_machine_may_be_off() {
    let state = |functions: &[&str]| {
        crash(&log("nutanix_v2.4.2", NIL, functions, "ApplyResourceChange")).state
    };
    assert!(state(&["preFillResUpdateRequest", "changePowerState"]).contains("left off"));
    assert!(state(&["preFillResUpdateRequest"]).contains("as it was"));
}

#[test]
fn errors_of_another_type_or_phase_are_bystanders() {
    let calls = [
        failed_call("aws_sqs_queue.a", "ApplyResourceChange"),
        failed_call("aws_sqs_queue.b", "ReadResource"),
        failed_call("module.m[\"x\"].aws_instance.c", "ApplyResourceChange"),
    ];
    let found = crash(
        &(calls.concat()
            + &log("aws_v5.0.0_x5", NIL, &["resourceQueueCreate"], "ApplyResourceChange")),
    );
    assert_eq!(found.suspects, ["aws_sqs_queue.a"]);
    assert_eq!(found.bystanders, ["aws_sqs_queue.b", "module.m[\"x\"].aws_instance.c"]);
    assert!(found.state.contains("import"));
}

#[test]
fn an_old_log_names_the_provider_only_in_its_prefix() {
    let lines = trace(NIL, &[&format!("{SERVER}.PlanResourceChange")]);
    let prefixed = each_line(&lines, |_, line| {
        format!(
            "2019-11-04T15:20:09.118Z [DEBUG] plugin.terraform-provider-google_v2.18.0_x4: {line}"
        )
    });
    let found = crash(&format!("{NIL}\n{prefixed}!!!!!! TERRAFORM CRASH !!!!!!\nAgain:\n{NIL}"));
    assert_eq!(
        (found.provider.as_deref(), found.fixed_in.as_deref()),
        (Some("google"), Some("3.55.0"))
    );
}

#[test]
fn terraforms_own_crash_blames_no_provider() {
    let frames = [
        "runtime/debug.Stack",
        "example.org/terraform/internal/logging.PanicHandler",
        "panic",
        "example.org/go-cty/cty.Value.assertUnmarked",
    ];
    let banner =
        "+ provider registry.terraform.io/hashicorp/aws v5.0.0\n!!!!!! TERRAFORM CRASH !!!!!!\n\n";
    let found =
        crash(&format!("{banner}{}", trace("value is marked, so must be unmarked first", &frames)));
    assert_eq!(
        (found.provider, found.function.as_deref(), found.known),
        (None, Some("Value.assertUnmarked"), true)
    );
}

#[test]
fn an_unknown_crash_gets_a_bug_report_with_nothing_of_the_users() {
    let log = log(
        "acme_v0.3.0",
        "panic: cannot log in as kim:hunter2",
        &["resourceBoxRead"],
        "ReadResource",
    );
    let found = crash(&format!(
        "Terraform v1.9.0\n{}{log}",
        failed_call("acme_box.payroll", "ReadResource")
    ));
    assert!(!found.panic.contains("hunter2"));
    let draft = found.bug_report.unwrap();
    for part in ["1.9.0", "`acme` 0.3.0", "`acme_box`", "x.resourceBoxRead file.go:12"] {
        assert!(draft.contains(part), "{part} in {draft}");
    }
    assert!(
        ["hunter2", "payroll", "kim", "0xc000"].iter().all(|private| !draft.contains(private)),
        "{draft}"
    );
}

#[test]
fn a_title_and_cut_lines_do_not_disturb_the_trace() {
    let log = log("nutanix_v2.4.2", NIL, &["flattenDisk"], "ReadResource");
    let cut = log.replace(", {0xf31a20?, 0x0})", ", {0xf");
    assert_eq!(crash(&format!("panic: runtime error when I plan\n\n{cut}")), crash(&log));
}

#[test]
fn a_plugin_that_died_without_a_trace_is_still_reported() {
    let found = crash(&failed_call("aws_instance.a", "ReadResource"));
    assert_eq!(
        (found.provider.as_deref(), found.phase.as_deref()),
        (Some("aws"), Some("ReadResource"))
    );
    assert!(found.function.is_none() && found.cause.contains("no stack trace"));
}
