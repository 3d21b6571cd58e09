//! hashicorp/azurerm, read at 5.2.0. What stops a Linux VM was also read at 2.0.0, 3.0.0 and 4.0.0,
//! where it is part of the same list.

mod hidden_link_tags;
mod id_case;
mod managed_disk;
mod set_by_others;
mod virtual_machine;

use super::common::TIMEOUTS;
use crate::model::Version;
use crate::tables::{Effect, Provider, Row, Table};

pub(super) static PROVIDER: Provider = Provider {
    source: "hashicorp/azurerm",
    repository: "hashicorp/terraform-provider-azurerm",
    releases: &[Version(2, 0, 0), Version(5, 2, 0)],
    tables: &[&virtual_machine::TABLE, &virtual_machine::LEGACY, &managed_disk::TABLE, &ANY_OTHER],
    noise: &[&id_case::NOISE, &hidden_link_tags::NOISE, &set_by_others::NOISE],
    ..Provider::DEFAULT
};

const TAGS: Row = Row::on(&["tags", "description"], Effect::Live);

static ANY_OTHER: Table = Table {
    resource_types: &["azurerm_*"],
    source: "tags.Expand",
    rows: &[TAGS, TIMEOUTS],
    ..Table::DEFAULT
};

#[test]
fn only_tags_and_descriptions_are_live_on_any_type() {
    let cases = [
        ("", "{}", r#"{"tags": {"a": "2"}, "timeouts": {"create": "1m"}}"#, "live"),
        ("", "{}", r#"{"tags": {"a": "2"}, "sku_name": "P1"}"#, "unknown"),
    ];
    crate::tables::testing::check_table(&ANY_OTHER, r#"{"tags": {"a": "1"}}"#, &cases);
}
