//! hashicorp/aws. No tagged source was at hand, so each table says which copies were read.

mod container_definitions;
mod db_instance;
mod instance;
mod instance_noise;
mod policy;
mod unordered;

use super::common::{TIMEOUTS, lost_with_resource, repeats};
use crate::model::Version;
use crate::tables::{Condition, Effect, Hooks, Provider, Row, Table};

pub(super) static PROVIDER: Provider = Provider {
    source: "hashicorp/aws",
    repository: "hashicorp/terraform-provider-aws",
    releases: &[Version(2, 0, 0), Version(6, 46, 0)],
    tables: &[&instance::TABLE, &db_instance::TABLE, &VOLUME, &REDEPLOYED_BY_TAGS, &ANY_OTHER],
    noise: &[
        &instance_noise::SECURITY_GROUP_IDS,
        &instance_noise::ATTACHED_VOLUME,
        &instance_noise::NEWEST_IMAGE,
        &instance_noise::ELASTIC_IP,
        &db_instance::MINOR_UPGRADE,
        &policy::NOISE,
        &container_definitions::NOISE,
    ],
    ..Provider::DEFAULT
};

const MERGED_TAGS: Row = Row::on(&["tags_all"], Effect::Computed)
    .when(Condition::Test("`tags` has the same change", |subject, edit| {
        repeats(subject, edit, "tags")
    }));
const TAGS: Row = Row::on(&["tags", "tags_all", "description"], Effect::Live);
const TAGGING: &str = "`updateTags`, generated for each service";

static VOLUME: Table = Table {
    resource_types: &["aws_ebs_volume"],
    source: TAGGING,
    rows: &[MERGED_TAGS, TAGS, TIMEOUTS],
    hooks: Hooks { lost_disks: lost_with_resource, ..Hooks::NONE },
    ..Table::DEFAULT
};

/// A stack passes its tags on by updating what it holds, and a group can refresh its instances.
static REDEPLOYED_BY_TAGS: Table = Table {
    resource_types: &["aws_autoscaling_group", "aws_cloudformation_stack*"],
    rows: &[],
    ..Table::DEFAULT
};

static ANY_OTHER: Table = Table {
    resource_types: &["aws_*"],
    source: TAGGING,
    rows: &[MERGED_TAGS, TAGS, TIMEOUTS],
    ..Table::DEFAULT
};

#[cfg(test)]
mod tests {
    use crate::tables::testing::check_table;

    const BASE: &str = r#"{"id": "vol-1", "tags": {"a": "1"}, "tags_all": {"a": "1"}, "size": 1}"#;
    const RETAG: &str = r#"{"tags": {"a": "2"}, "tags_all": {"a": "2"}}"#;

    #[test]
    fn only_tags_and_descriptions_are_live_on_any_type() {
        let cases = [
            ("", "{}", RETAG, "live"),
            ("", "{}", r#"{"tags_all": {"a": "1", "default": "x"}, "description": "d"}"#, "live"),
            ("", "{}", r#"{"timeouts": {"create": "5m"}}"#, "live"),
            ("", "{}", r#"{"tags": {"a": "2"}, "size": 2}"#, "unknown"),
            ("1.60.0", "{}", RETAG, "unknown"),
        ];
        check_table(&super::ANY_OTHER, BASE, &cases);
        check_table(
            &super::VOLUME,
            BASE,
            &[&cases[..], &[("", "{}", "null", "destroy loses vol-1")]].concat(),
        );
        check_table(&super::REDEPLOYED_BY_TAGS, BASE, &[("", "{}", RETAG, "unknown")]);
    }
}
