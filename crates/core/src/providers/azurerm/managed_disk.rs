//! A disk's plan does not show whether it is attached, so its VM only ever may be stopped.

use super::TAGS;
use crate::providers::common::{TIMEOUTS, lost_with_resource};
use crate::tables::{Condition, Effect, Failure, Hooks, Row, Table};

const SHUT_DOWN: &str = "resourceManagedDiskUpdateWithVmShutDown";

pub(super) static TABLE: Table = Table {
    resource_types: &["azurerm_managed_disk"],
    source: "resourceManagedDiskUpdate",
    rows: &[
        Row::on(&["disk_size_gb"], Effect::Live)
            .when(Condition::All(&[Condition::Shrinks, Condition::Not(&Condition::BecomesUnknown)]))
            .fails(Failure::Early)
            .says("Azure cannot shrink a disk, so the provider refuses the change to {path}."),
        Row::on(&["disk_size_gb"], Effect::MayReboot)
            .says(
                "The provider shuts down the VM that the disk is attached to, unless the disk can grow online: \
                 a data disk that is not shared, does not grow past 4 TiB, and is on a VM size that allows it.",
            )
            .source("determineIfDataDiskSupportsNoDowntimeResize")
            .issue(29039),
        Row::on(&["disk_encryption_set_id", "on_demand_bursting_enabled", "storage_account_type", "tier"], Effect::MayReboot)
            .says("If the disk is attached, the provider shuts down its VM to change {path}. The plan does not name that VM.")
            .source(SHUT_DOWN),
        TAGS,
        TIMEOUTS,
        Row::on(
            &["disk_access_id", "disk_iops_*", "disk_mbps_*", "network_access_policy", "public_network_access_enabled"],
            Effect::Live,
        ),
    ],
    power_off: "shut down",
    hooks: Hooks { lost_disks: lost_with_resource, ..Hooks::NONE },
    ..Table::DEFAULT
};

#[test]
fn every_row_holds() {
    let cases = [
        ("", "{}", r#"{"disk_size_gb": 512}"#, "may_reboot"),
        ("", "{}", r#"{"disk_size_gb": 64}"#, "live fails"),
        ("", "{}", r#"{"tier": "P30"}"#, "may_reboot"),
        (
            "",
            "{}",
            r#"{"disk_iops_read_write": 5000, "tags": {"a": "1"}, "timeouts": {"create": "1m"}}"#,
            "live",
        ),
        ("", "{}", "null", "destroy loses data"),
    ];
    crate::tables::testing::check_table(&TABLE, r#"{"name": "data", "disk_size_gb": 128}"#, &cases);
}
