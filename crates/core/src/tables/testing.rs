//! Checks a table against cases written from the provider's source, and that every row has one.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::json;

use super::Table;
use crate::report::Resource;
use crate::{Input, Options, explain};

thread_local! {
    /// The address of each row that took part in a judgement on this thread.
    pub(crate) static ROWS_USED: std::cell::RefCell<BTreeSet<usize>> = const { std::cell::RefCell::new(BTreeSet::new()) };
}

/// A provider version, the JSON of `before` and of `after`, and the expected answer.
///
/// Both sides are laid over the base, `null` for a side makes a create or a destroy, `"?"` is an
/// unknown value, and an answer that starts with `replace` plans a replacement. An answer is the
/// impact, then whichever of `spurious`, `ignored`, `fails`, `left_off`, `starts` and `loses NAME`
/// hold, in that order.
pub(crate) type Case<'a> = (&'a str, &'a str, &'a str, &'a str);

/// Asserts each case, and that the cases between them use every row of the table.
pub(crate) fn check_table(table: &Table, base: &str, cases: &[Case]) {
    ROWS_USED.with_borrow_mut(BTreeSet::clear);
    let resource_type = table.resource_types[0].replace('*', "other");
    let mut faults = String::new();
    for case in cases {
        let answer = answer(&judge(&resource_type, base, case));
        if answer != case.3 {
            writeln!(faults, "{case:?} gave `{answer}`").unwrap();
        }
    }
    for (index, row) in table.rows.iter().enumerate() {
        if !ROWS_USED.with_borrow(|used| used.contains(&(std::ptr::from_ref(row) as usize))) {
            writeln!(
                faults,
                "no case uses row {index}: {}",
                crate::reference::describe_trigger(row)
            )
            .unwrap();
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

/// The report's entry for a one-resource plan.
pub(crate) fn judge(
    resource_type: &str,
    base: &str,
    &(version, before, after, expected): &Case,
) -> Resource {
    let side = |overlay: &str| {
        let mut value: serde_json::Value = serde_json::from_str(base).expect(base);
        match serde_json::from_str(overlay).expect(overlay) {
            serde_json::Value::Object(entries) => value.as_object_mut().unwrap().extend(entries),
            _ => value = json!(null),
        }
        value
    };
    let (before, after) = (side(before), side(after));
    let actions = match (before.is_null(), after.is_null()) {
        (true, _) => json!(["create"]),
        (_, true) => json!(["delete"]),
        _ if expected.starts_with("replace") => json!(["delete", "create"]),
        _ => json!(["update"]),
    };
    let change = json!({"actions": actions, "before": before, "after_unknown": unknowns(&after), "after": after});
    let plan = json!({"resource_changes": [{"address": format!("{resource_type}.this"), "change": change}]}).to_string();
    let mut options = Options::default();
    let provider = crate::providers::find(resource_type).filter(|_| !version.is_empty());
    options
        .providers
        .extend(provider.map(|(provider, _)| (provider.source.to_owned(), version.to_owned())));
    explain(&[Input::text("plan.json", &plan)], &options).unwrap().resources.remove(0)
}

fn unknowns(value: &serde_json::Value) -> serde_json::Value {
    match value {
        serde_json::Value::Array(items) => items.iter().map(unknowns).collect(),
        serde_json::Value::Object(entries) => {
            entries.iter().map(|(key, value)| (key.clone(), unknowns(value))).collect()
        }
        _ => json!(value == "?"),
    }
}

fn answer(resource: &Resource) -> String {
    let flags = [
        (resource.spurious, "spurious"),
        (resource.ignored, "ignored"),
        (resource.fails, "fails"),
        (resource.left_off, "left_off"),
        (resource.starts, "starts"),
    ];
    let mut words = vec![json!(resource.impact).as_str().unwrap().to_owned()];
    words.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned()));
    words.extend(resource.disks_lost.iter().map(|disk| format!("loses {disk}")));
    words.join(" ")
}
