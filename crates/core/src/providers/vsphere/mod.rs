//! vmware/vsphere, read at 2.16.1. What restarts a VM was also read at 1.16.2.

mod noise;
mod virtual_machine;

use crate::model::Version;
use crate::tables::{Effect, Provider, Row, Table};

pub(super) static PROVIDER: Provider = Provider {
    source: "vmware/vsphere",
    repository: "vmware/terraform-provider-vsphere",
    releases: &[Version(1, 16, 2), Version(2, 16, 1)],
    tables: &[&virtual_machine::TABLE, &ANY_OTHER],
    noise: &[&noise::VIRTUALIZATION_MODES, &noise::SET_BY_VCENTER],
    ..Provider::DEFAULT
};

static ANY_OTHER: Table = Table {
    resource_types: &["vsphere_*"],
    source: "processTagDiff",
    rows: &[Row::on(&["tags", "custom_attributes", "description"], Effect::Live)],
    ..Table::DEFAULT
};

#[test]
fn only_tags_and_descriptions_are_live_on_any_type() {
    let cases = [
        ("", "{}", r#"{"tags": ["urn:a"]}"#, "live"),
        ("", "{}", r#"{"drs_enabled": true}"#, "unknown"),
    ];
    crate::tables::testing::check_table(&ANY_OTHER, "{}", &cases);
}
