//! bpg/proxmox, read at 0.111.1. What reboots a VM was also read at 0.60.0, 0.80.0, 0.90.0 and
//! 0.100.0, and its hot-plug rules in every release from 0.80.0.

mod noise;
mod vm;

use crate::model::Version;
use crate::tables::{Effect, Provider, Row, Table};

pub(super) static PROVIDER: Provider = Provider {
    source: "bpg/proxmox",
    repository: "bpg/terraform-provider-proxmox",
    releases: &[
        Version(0, 60, 0),
        Version(0, 89, 0),
        Version(0, 89, 1),
        Version(0, 94, 0),
        Version(0, 95, 0),
        Version(0, 98, 1),
        Version(0, 99, 0),
        Version(0, 100, 0),
        Version(0, 111, 1),
    ],
    tables: &[&vm::TABLE, &ANY_OTHER],
    noise: &[&noise::NOISE],
    ..Provider::DEFAULT
};

static ANY_OTHER: Table = Table {
    resource_types: &["proxmox_virtual_environment_*"],
    source: "containerUpdate",
    rows: &[Row::on(&["comment", "description", "tags"], Effect::Live)],
    ..Table::DEFAULT
};

#[test]
fn only_tags_and_descriptions_are_live_on_any_type() {
    let cases = [
        ("", "{}", r#"{"tags": ["web"]}"#, "live"),
        ("", "{}", r#"{"started": false}"#, "unknown"),
    ];
    crate::tables::testing::check_table(&ANY_OTHER, "{}", &cases);
}
