//! Resources that exist only in the state.

use crate::tables::{Effect, Provider, Row, Table};

pub(super) static PROVIDER: Provider =
    Provider { source: "builtin/terraform", tables: &[&DATA], ..Provider::DEFAULT };

static DATA: Table = Table {
    resource_types: &["terraform_data"],
    source: "applyDataStoreResourceChange",
    rows: &[
        Row::on(&["output"], Effect::Computed),
        Row::on(&["input"], Effect::Live).says("Only the state takes the change to {path}."),
        Row::on(&["triggers_replace"], Effect::Replace),
    ],
    ..Table::DEFAULT
};

#[test]
fn terraform_data_touches_nothing_real() {
    let cases = [
        ("", "{}", r#"{"input": 2, "output": "?"}"#, "live"),
        ("", "{}", r#"{"triggers_replace": 2}"#, "replace"),
    ];
    crate::tables::testing::check_table(
        &DATA,
        r#"{"input": 1, "output": 1, "triggers_replace": 1}"#,
        &cases,
    );
}
