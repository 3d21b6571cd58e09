//! Where secrets hide, and what a report still says of them.

use serde_json::{Value, json};
use whyplan_core::Options;

use crate::{explain_json, plan_of, renderings, update};

const SECRET: &str = "Tr0ub4dor-and-3";

/// A plan in which an ordinary attribute holds a copy of the secret.
fn plan_with_a_copy() -> Value {
    plan_of(&[update(
        "acme_job.a",
        json!({"command": "run"}),
        json!({"command": format!("run --login {SECRET}")}),
    )])
}

fn assert_masked(plan: &Value) {
    assert!(!renderings(&explain_json(&[plan], &Options::default())).contains(SECRET), "{plan}");
}

#[test]
fn a_copy_is_masked_wherever_the_original_is() {
    assert!(
        renderings(&explain_json(&[&plan_with_a_copy()], &Options::default())).contains(SECRET)
    );
    let untouched = |before, marks| json!({"address": "acme_key.k", "change": {"actions": ["no-op"], "before": before, "before_sensitive": marks}});
    for original in [
        untouched(json!({"result": SECRET}), json!({"result": true})),
        untouched(json!({"auth": [{"password": SECRET}]}), json!({})),
        untouched(json!({"env": [{"name": "DB_PASSWORD", "value": SECRET}]}), json!({})),
    ] {
        let mut plan = plan_with_a_copy();
        plan["resource_changes"].as_array_mut().unwrap().push(original);
        assert_masked(&plan);
    }
    let data_source = json!({"address": "data.a.b", "mode": "data", "type": "a", "values": {"x": SECRET}, "sensitive_values": {"x": true}});
    let sensitive_x = json!({"variables": {"x": {"sensitive": true}}});
    for parts in [
        json!({"variables": {"db_password": {"value": SECRET}}}),
        json!({"variables": {"x": {"value": SECRET}}, "configuration": {"root_module": sensitive_x}}),
        json!({"configuration": {"root_module": {"module_calls": {"m": {"expressions": {"x": {"constant_value": SECRET}}, "module": sensitive_x}}}}}),
        json!({"configuration": {"provider_config": {"a": {"expressions": {"password": {"constant_value": SECRET}}}}}}),
        json!({"output_changes": {"x": {"actions": ["no-op"], "before": SECRET, "before_sensitive": true}}}),
        json!({"prior_state": {"values": {"root_module": {"resources": [data_source]}}}}),
    ] {
        let mut plan = plan_with_a_copy();
        plan.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
        assert_masked(&plan);
    }
}

#[test]
fn a_credential_is_masked_inside_any_kind_of_string() {
    for value in [
        json!(format!("mysql://app:{SECRET}@db/x")),
        json!(format!(r#"{{"env": [{{"name": "DB_PASSWORD", "value": "{SECRET}"}}]}}"#)),
        json!(format!("db:\n  user: app\n  password: {SECRET}\n")),
        json!(format!("env:\n- name: API_TOKEN\n  value: {SECRET}\n")),
        json!(format!("#!/bin/sh\nexport API_TOKEN={SECRET}\n")),
        json!(format!("#cloud-config\nruncmd: [{SECRET}]\n")),
        json!([{"name": "adminPassword", "value": SECRET}]),
    ] {
        let earlier: Value =
            serde_json::from_str(&value.to_string().replace(SECRET, "earlier")).unwrap();
        assert_masked(&plan_of(&[update(
            "acme_job.a",
            json!({"body": earlier}),
            json!({"body": value}),
        )]));
        assert_masked(&plan_of(&[update("acme_job.a", json!({}), json!({"body": value}))]));
    }
}

#[test]
fn a_key_of_a_sensitive_map_is_masked_too() {
    let mut change =
        update("acme_acl.a", json!({"users": {}}), json!({"users": {SECRET: "admin"}}));
    change["change"]["after_sensitive"] = json!({"users": true});
    assert_masked(&plan_of(&[change]));
}

#[test]
fn the_report_says_where_user_data_differs() {
    let user_data = |content| json!({"user_data": format!("#cloud-config\nwrite_files:\n  - path: /a\n    content: {content}\n")});
    let plan = plan_of(&[update("acme_vm.a", user_data("old"), user_data(SECRET))]);
    assert_masked(&plan);
    let change = explain_json(&[&plan], &Options::default()).resources.remove(0).changes.remove(0);
    assert_eq!(
        (change.masked, change.note.as_deref()),
        (true, Some("differs at `write_files[0].content`, line 4"))
    );
}

#[test]
fn secrets_are_shown_only_on_request() {
    let plan =
        plan_of(&[update("acme_db.a", json!({"password": "old"}), json!({"password": SECRET}))]);
    let mut options = Options::default();
    options.show_secrets = true;
    let report = explain_json(&[&plan], &options);
    assert!(report.secrets_shown && renderings(&report).contains(SECRET));
}

#[test]
fn a_copy_is_masked_however_a_function_has_spelled_it() {
    for (original, is_marked, copy) in [
        (json!("a&b-Kw9pLm"), true, r#"{"conn":"a\u0026b-Kw9pLm"}"#),
        (json!("a\"b-Kw9pLm"), true, r#"{"a":"{\"b\":\"a\\\"b-Kw9pLm\"}"}"#),
        (json!("a&\\-Kw9pLm"), true, r#""conn": "a&\\-Kw9pLm""#),
        (json!("a@ b-Kw9pLm"), true, "https://host/?q=a%40+b-Kw9pLm"),
        (json!("first-1\nsecond-Kw9pLm\n"), true, "key:\n  first-1\n  second-Kw9pLm\n"),
        (json!(r#"{"db": "a-Kw9pLm"}"#), true, "a-Kw9pLm"),
        (json!(r#"{"password": "a\u0026-Kw9pLm"}"#), false, "a&-Kw9pLm"),
        (json!(["admin-user-01", "user-01Kw9pLm"]), true, "admin-user-01Kw9pLm"),
        (json!(84_629_175), true, "pin 84629175"),
    ] {
        let untouched = json!({"address": "acme_key.k", "change": {
            "actions": ["no-op"], "before": {"result": original}, "before_sensitive": {"result": is_marked},
        }});
        let key = original.as_str().unwrap_or("key");
        let user = update(
            "acme_job.a",
            json!({"text": "old", "env": {}}),
            json!({"text": copy, "env": {key: 1}}),
        );
        let shown = renderings(&explain_json(&[&plan_of(&[untouched, user])], &Options::default()));
        assert!(!shown.contains("Kw9pLm") && !shown.contains("84629175"), "{copy}: {shown}");
    }
}
