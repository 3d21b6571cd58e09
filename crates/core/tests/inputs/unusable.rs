use whyplan_core::report::NoticeKind;
use whyplan_core::{ErrorKind, Options, Report};

use crate::support::explain_texts;
use crate::{EMPTY_JSON_PLAN, limits_of, try_paste};

const STATE: &str =
    r#"{"version":4,"terraform_version":"1.9.0","serial":1,"lineage":"CANARY","resources":[]}"#;
const SAVED_PLAN: &str = "PK\x03\x04\x14\0CANARY";

fn beside_a_plan(name: &str, text: &str) -> Report {
    explain_texts(&[("plan.json", EMPTY_JSON_PLAN), (name, text)], &Options::default()).unwrap()
}

#[test]
fn each_message_says_what_the_input_is_and_quotes_none_of_it() {
    let cases = [
        (" \n", "empty"),
        (SAVED_PLAN, "`terraform show -json`"),
        ("C\0A\0N\0A\0R\0Y\0", "UTF-16"),
        (STATE, "state"),
        ("{", "cut short at line 1, column 1"),
        ("{\"format_version\": \"1.2\",\n \"a\": \"CANARY", "cut short at line 2, column 13"),
        ("banner\nout: {\"format_version\": CANARY}", "damaged at line 2, column 25"),
        (r#"{"format_version":"2.0","planned_values":{},"resource_changes":[]}"#, "newer"),
        (r#"{"report_version": 2}"#, "newer whyplan"),
        (r#"{"name": "CANARY"}"#, "neither a plan nor"),
        ("password = \"CANARY\"", "variables"),
        ("Dear CANARY,\n- one\n- a = b", "not a plan"),
        ("a_b.c: Refreshing state... [id=CANARY]", "stops before its plan"),
        ("│ Error: CANARY", "ended in an error"),
        ("a_b.c: Creating...\nError: CANARY", "log of an apply"),
    ];
    for (text, expected) in cases {
        let error = try_paste(text).expect_err(text);
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(message.starts_with("paste: ") && message.contains(expected), "{message}");
        assert!(!message.contains("CANARY"), "{message}");
    }
}

#[test]
fn what_might_have_been_a_plan_rules_out_an_all_clear() {
    for text in ["", SAVED_PLAN, "some words", r#"{"a": 1}"#, "Error: Invalid index"] {
        let report = beside_a_plan("other", text);
        assert_eq!(limits_of(&report), [NoticeKind::Input], "{text}");
        assert!(!report.summary.safe && report.notices[0].message.contains("`other`"));
    }
}

#[test]
fn what_lies_about_in_a_folder_is_noted_and_does_no_harm() {
    for text in [STATE, r#"{"Modules":[{"Key":"","Dir":"."}]}"#, "region = \"eu\""] {
        let report = beside_a_plan("other", text);
        assert!(report.summary.safe && report.notices.len() == 1, "{text}: {:?}", report.notices);
    }
    assert!(beside_a_plan("outputs.tf", "").summary.safe);
}

#[test]
fn a_plan_that_cannot_be_read_fails_the_run_whatever_is_beside_it() {
    let cases =
        [(EMPTY_JSON_PLAN, &EMPTY_JSON_PLAN[..40]), ("locals {}", SAVED_PLAN), ("locals {}", "")];
    for (usable, broken) in cases {
        let error =
            explain_texts(&[("a", usable), ("b", broken)], &Options::default()).unwrap_err();
        assert!(error.to_string().starts_with("b: "), "{error}");
    }
}
