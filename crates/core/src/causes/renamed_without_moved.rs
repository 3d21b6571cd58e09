//! A resource that was renamed, or moved between modules, with no `moved` block.

use super::finding;
use crate::model::Address;
use crate::report::{Certainty, Finding};

const RULE: &str = "renamed-without-moved";

pub(super) fn explain(old: &Address, new: &Address, certainty: Certainty) -> Finding {
    let how = if old.calls == new.calls { "renamed" } else { "moved" };
    let seems =
        if certainty == Certainty::Possible { "may have been" } else { "seems to have been" };
    let message = format!(
        "`{}` {seems} {how} to `{}`. Terraform knows an object by its address, so without a `moved` block it destroys the old one and creates a new one.",
        old.text, new.text
    );
    finding(RULE, certainty, message)
}
