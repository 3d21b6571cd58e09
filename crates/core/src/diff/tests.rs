use proptest::prelude::*;

use super::*;

fn described(before: &str, after: &str) -> Vec<String> {
    let (before, after) = (Value::from_json(before).unwrap(), Value::from_json(after).unwrap());
    edits(&before, &after).iter().map(|edit| format!("{:?} {}", edit.kind, edit.path)).collect()
}

#[test]
fn an_insertion_is_one_change() {
    assert_eq!(described(r#"{"a": [1, 2, 3]}"#, r#"{"a": [0, 1, 2, 3]}"#), ["Added a[0]"]);
}

#[test]
fn items_are_matched_by_name_before_position() {
    let before = r#"{"rule": [{"name": "ssh", "port": 22}]}"#;
    let after = r#"{"rule": [{"name": "dns", "port": 53}, {"name": "ssh", "port": 2222}]}"#;
    assert_eq!(described(before, after), ["Added rule[0]", "Changed rule[1].port"]);
}

#[test]
fn disks_without_ids_are_matched_by_bus_address() {
    let disk = |index, size| {
        format!(r#"{{"disk_address": [{{"bus_type": "SCSI", "index": {index}}}], "size": {size}}}"#)
    };
    let before = format!(r#"{{"disks": [{}, {}]}}"#, disk(0, 1), disk(2, 1));
    let after = format!(r#"{{"disks": [{}, {}, {}]}}"#, disk(0, 1), disk(1, 5), disk(2, 9));
    assert_eq!(described(&before, &after), ["Added disks[1]", "Changed disks[2].size"]);
}

#[test]
fn a_new_order_is_a_change_even_beside_another() {
    assert_eq!(described(r#"{"a": [1, 2]}"#, r#"{"a": [2, 1]}"#), ["Reordered a"]);
    let before = r#"{"a": [{"name": "x", "n": 1}, {"name": "y"}]}"#;
    let after = r#"{"a": [{"name": "y"}, {"name": "x", "n": 2}]}"#;
    assert_eq!(described(before, after), ["Reordered a", "Changed a[1].n"]);
}

/// Replays edits on `before` by the meaning that `Edit::path` documents.
fn apply(before: &Value, edits: &[&Edit], depth: usize) -> Value {
    if let Some(whole) = edits.iter().find(|edit| edit.path.steps().len() == depth) {
        return whole.after.clone();
    }
    let under =
        |step: Step| edits.iter().copied().filter(move |edit| edit.path.steps()[depth] == step);
    if matches!(edits.first().map(|edit| &edit.path.steps()[depth]), Some(Step::Key(_))) {
        let mut result = before.clone();
        for edit in edits {
            let step = &edit.path.steps()[depth..=depth];
            let old = before.at(&Path(step.to_vec()));
            *result.at_mut(step).unwrap() =
                apply(old, &under(step[0].clone()).collect::<Vec<_>>(), depth + 1);
        }
        return result;
    }
    if edits.is_empty() {
        return before.clone();
    }
    let is = |edit: &Edit, kind| edit.kind == kind && edit.path.steps().len() == depth + 1;
    let kept = |(index, _): &(usize, &Value)| {
        !under(Step::Index(*index)).any(|edit| is(edit, EditKind::Removed))
    };
    let mut kept = before.items().iter().enumerate().filter(kept).map(|(_, item)| item);
    let mut items = Vec::new();
    loop {
        let here: Vec<_> =
            under(Step::Index(items.len())).filter(|edit| !is(edit, EditKind::Removed)).collect();
        let old = if here.iter().any(|edit| is(edit, EditKind::Added)) {
            Some(&Value::Null)
        } else {
            kept.next()
        };
        let Some(old) = old else { return Value::list(items) };
        items.push(apply(old, &here, depth + 1));
    }
}

/// A missing key, a null and a list of no blocks are the same to Terraform.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::List(list) => Value::list(list.items.iter().map(without_nulls).collect()),
        Value::Object(object) => {
            let present = object
                .entries()
                .iter()
                .filter(|(_, value)| !value.is_null() && value != &Value::list(Vec::new()));
            Value::object(present.map(|(key, value)| (key.clone(), without_nulls(value))))
        }
        other => other.clone(),
    }
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        "[a-c]".prop_map(Value::string),
        Just(Value::Unknown)
    ];
    leaf.prop_recursive(3, 40, 5, |inner| {
        let objects = prop::collection::vec(("name|uuid|size", inner.clone()), 0..3)
            .prop_map(Value::object)
            .boxed();
        prop_oneof![
            prop::collection::vec(inner, 0..5).prop_map(Value::list),
            prop::collection::vec(objects.clone(), 0..5).prop_map(Value::list),
            objects,
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn applying_the_edits_to_before_gives_after(before in values(), after in values()) {
        let edits = edits(&before, &after);
        prop_assert_eq!(without_nulls(&apply(&before, &edits.iter().collect::<Vec<_>>(), 0)), without_nulls(&after));
    }
}
