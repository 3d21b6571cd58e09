//! hashicorp/google and google-beta, read at 7.45.0. What stops an instance was also read at 2.0.0,
//! 3.0.0 and 4.0.0, where it is part of the same list.

mod instance;
mod instance_noise;

use super::common::{TIMEOUTS, lost_with_resource, repeats};
use crate::model::Version;
use crate::tables::{Condition, Effect, Hooks, Provider, Row, Table};

pub(super) static PROVIDER: Provider = Provider {
    source: "hashicorp/google",
    aliases: &["google-beta"],
    repository: "hashicorp/terraform-provider-google",
    releases: &[Version(2, 0, 0), Version(7, 45, 0)],
    tables: &[&instance::TABLE, &DISK, &REDEPLOYED_BY_LABELS, &ANY_OTHER],
    noise: &[
        &instance_noise::SHARED_WITH_OTHERS,
        &instance_noise::RENAMED_TYPE,
        &instance_noise::NEWEST_IMAGE,
    ],
    ..Provider::DEFAULT
};

const MERGED_LABELS: Row =
    Row::on(&["effective_labels", "terraform_labels", "label_fingerprint"], Effect::Computed).when(
        Condition::Test("`labels` has the same change", |subject, edit| {
            repeats(subject, edit, "labels")
        }),
    );
const LABELS: Row =
    Row::on(&["labels", "effective_labels", "terraform_labels", "description"], Effect::Live);
const LABELLING: &str = "SetLabelsDiff";

static DISK: Table = Table {
    resource_types: &["google_compute_disk", "google_compute_region_disk"],
    source: LABELLING,
    rows: &[MERGED_LABELS, LABELS, TIMEOUTS],
    hooks: Hooks { lost_disks: lost_with_resource, ..Hooks::NONE },
    ..Table::DEFAULT
};

/// Any update of these can roll out a new revision or job.
static REDEPLOYED_BY_LABELS: Table = Table {
    resource_types: &["google_cloud_run_*", "google_cloudfunctions*_function", "google_dataflow_*"],
    rows: &[],
    ..Table::DEFAULT
};

static ANY_OTHER: Table = Table {
    resource_types: &["google_*"],
    source: LABELLING,
    rows: &[MERGED_LABELS, LABELS, TIMEOUTS],
    ..Table::DEFAULT
};

#[test]
fn only_labels_and_descriptions_are_live_on_any_type() {
    use crate::tables::testing::check_table;
    let base = r#"{"name": "data", "labels": {"a": "1"}, "effective_labels": {"a": "1"}}"#;
    let relabel =
        r#"{"labels": {"a": "2"}, "effective_labels": {"a": "2"}, "timeouts": {"create": "1m"}}"#;
    let cases = [
        ("", "{}", relabel, "live"),
        ("", "{}", r#"{"node_config": [{"labels": {"a": "2"}}]}"#, "unknown"),
    ];
    check_table(&ANY_OTHER, base, &cases);
    check_table(&DISK, base, &[cases[0], ("", "{}", "null", "destroy loses data")]);
    check_table(&REDEPLOYED_BY_LABELS, base, &[("", "{}", relabel, "unknown")]);
}
