//! Telmate/proxmox, read at 2.9.14, 3.0.1-rc1, 3.0.1-rc10, 3.0.2-rc03 and 3.0.2-rc09.

mod noise;
mod vm_qemu;

use crate::model::Version;
use crate::tables::{Effect, Provider, Row, Table};

pub(super) static PROVIDER: Provider = Provider {
    source: "Telmate/proxmox",
    repository: "Telmate/terraform-provider-proxmox",
    releases: &[Version(2, 9, 14), Version(3, 0, 1), Version(3, 0, 2)],
    tables: &[&vm_qemu::TABLE, &CONTAINER],
    noise: &[&noise::TAG_SPELLING, &noise::FILLED_IN],
    ..Provider::DEFAULT
};

static CONTAINER: Table = Table {
    resource_types: &["proxmox_lxc"],
    source: "resourceLxcUpdate",
    rows: &[Row::on(&["description", "tags"], Effect::Live)],
    ..Table::DEFAULT
};

#[test]
fn only_tags_and_descriptions_are_live_on_a_container() {
    let cases =
        [("", "{}", r#"{"tags": "web"}"#, "live"), ("", "{}", r#"{"memory": 512}"#, "unknown")];
    crate::tables::testing::check_table(&CONTAINER, "{}", &cases);
}
