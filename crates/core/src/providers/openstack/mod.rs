//! terraform-provider-openstack/openstack, read at 1.40.0, 2.0.0 and 3.4.0.

mod instance;
mod noise;

use super::common::{TIMEOUTS, repeats};
use crate::model::Version;
use crate::tables::{Condition, Effect, Provider, Row, Table};

pub(super) static PROVIDER: Provider = Provider {
    source: "terraform-provider-openstack/openstack",
    repository: "terraform-provider-openstack/terraform-provider-openstack",
    releases: &[Version(1, 40, 0), Version(3, 4, 0)],
    tables: &[&instance::TABLE, &ANY_OTHER],
    noise: &[&noise::RETIRED_IMAGE, &noise::SECURITY_GROUP_IDS],
    ..Provider::DEFAULT
};

const MERGED_TAGS: Row = Row::on(&["all_tags"], Effect::Computed)
    .when(Condition::Test("`tags` changes", |subject, edit| repeats(subject, edit, "tags")));
const TAGS: Row = Row::on(&["tags", "description"], Effect::Live);

static ANY_OTHER: Table = Table {
    resource_types: &["openstack_*"],
    source: "expandObjectUpdateTags",
    rows: &[MERGED_TAGS, TAGS, TIMEOUTS],
    ..Table::DEFAULT
};

#[test]
fn only_tags_and_descriptions_are_live_on_any_type() {
    let cases = [
        ("", "{}", r#"{"tags": ["a"], "all_tags": "?", "timeouts": {"create": "1m"}}"#, "live"),
        ("", "{}", r#"{"admin_state_up": false}"#, "unknown"),
    ];
    crate::tables::testing::check_table(&ANY_OTHER, "{}", &cases);
}
