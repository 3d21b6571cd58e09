//! The reader against serde_json.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value as Json;

use super::{Fault, Reader};
use crate::model::Value;

/// Text that is dense in what the scanner must tell apart, and long enough to cross its blocks.
fn text() -> impl Strategy<Value = String> {
    let pieces = ["\\", "\"", "{", "}", "[", "]", "\n", "é", "🙂", "a", "some plain words"];
    let piece = prop::sample::select(pieces.to_vec());
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

fn json() -> impl Strategy<Value = Json> {
    let scalar = prop_oneof![
        Just(Json::Null),
        any::<bool>().prop_map(Json::from),
        any::<i64>().prop_map(Json::from),
        (-1e3..1e3).prop_map(Json::from),
        text().prop_map(Json::from),
    ];
    scalar.prop_recursive(4, 40, 6, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Json::from),
            prop::collection::vec((text(), inner), 0..6).prop_map(Json::from_iter),
        ]
    })
}

fn converted(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => Value::Number(number.to_string().into()),
        Json::String(text) => Value::string(text.as_str()),
        Json::Array(items) => Value::list(items.iter().map(converted).collect()),
        Json::Object(map) => {
            Value::object(map.iter().map(|(key, value)| (key.as_str(), converted(value))))
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn sound_json_is_read_and_skipped_whole(json in json(), after in text()) {
        for written in [format!("{json}"), format!("{json:#}")] {
            prop_assert_eq!(Value::from_json(&written), Ok(converted(&json)));
            let followed = format!("{written} {after}");
            prop_assert_eq!(Reader::new(&followed).raw(), Ok(written.as_str()));
        }
    }

    #[test]
    fn cut_json_is_never_skipped(json in json(), at in any::<prop::sample::Index>()) {
        let written = format!("[{json}]");
        let cut = &written[..written.floor_char_boundary(at.index(written.len()))];
        prop_assert!(Reader::new(cut).skip().is_err());
    }

    #[test]
    fn edited_json_is_refused_exactly_when_serde_refuses_it(
        json in json(),
        at in any::<prop::sample::Index>(),
        added in prop::sample::select(vec!["\\", "\"", ",", ":", "0", "-", ".", "e", "]", "\n", "é"]),
    ) {
        let mut edited = json.to_string();
        edited.insert_str(edited.floor_char_boundary(at.index(edited.len() + 1)), added);
        let is_sound = serde_json::from_str::<serde::de::IgnoredAny>(&edited).is_ok();
        prop_assert_eq!(Value::from_json(&edited).is_ok(), is_sound);
        prop_assert!(Reader::new(&edited).raw().is_ok() || !is_sound);
    }
}

#[test]
fn a_string_that_a_log_wrapped_is_not_skipped() {
    for length in 0..130 {
        let wrapped = format!("[\"{}\n\"]", "a".repeat(length));
        assert_eq!(Reader::new(&wrapped).skip(), Err(Fault::At(0)));
    }
}

#[test]
fn depth_and_half_a_surrogate_pair_are_faults_of_their_own() {
    assert_eq!(Value::from_json(&"[".repeat(100_000)), Err(Fault::TooDeep));
    assert_eq!(Value::from_json(r#""\ud83d""#), Err(Fault::Escape));
}
