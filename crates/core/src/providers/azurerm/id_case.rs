use crate::diff::{Edit, EditKind};
use crate::model::Value;
use crate::rules::{Noise, NoiseRule, Subject, declare_rule};

declare_rule! {
    /// A resource id, or the name of a resource group, differs only in letter case. Azure ignores
    /// case in both, and its services return them in spellings of their own. Case in any other
    /// value, a tag included, is real.
    RULE = "azure-id-case"
}

pub(super) static NOISE: NoiseRule = NoiseRule {
    resource_types: &["azurerm_*"],
    source: "the naming rules of Azure Resource Manager",
    ..NoiseRule::new(&RULE, check)
};

fn check(subject: &Subject, edit: &Edit) -> Option<Noise> {
    let is_recased = |one: &Value, other: &Value| {
        one.as_str().zip(other.as_str()).is_some_and(|(one, other)| {
            let is_id =
                one.get(..15).is_some_and(|start| start.eq_ignore_ascii_case("/subscriptions/"));
            (is_id || edit.path.is("resource_group_name"))
                && one != other
                && one.eq_ignore_ascii_case(other)
        })
    };
    // In a list, one spelling can be shown as removed and the other as added.
    let recased_list = || {
        let list = edit.path.prefix(edit.path.steps().len().saturating_sub(1));
        let (old, new) =
            (subject.change.before.at(&list).items(), subject.change.after.at(&list).items());
        let is_matched = |(one, other): (&Value, &Value)| one == other || is_recased(one, other);
        !old.is_empty() && old.len() == new.len() && old.iter().zip(new).all(is_matched)
    };
    let is_noise = match edit.kind {
        _ if edit.path.is_under("tags") || edit.path.is_under("app_settings") => false,
        EditKind::Changed => is_recased(edit.before, edit.after),
        EditKind::Added | EditKind::Removed => recased_list(),
        _ => false,
    };
    is_noise.then(|| {
        Noise::certain("{path} differs only in letter case, which Azure ignores.")
            .remedy("Spell {path} as Azure returns it, with `replace(…)` if it comes from another resource.", "")
    })
}

#[test]
fn case_is_noise_in_an_id_and_real_elsewhere() {
    let diagnose =
        |before, after| crate::rules::testing::diagnose("azurerm_lb_rule", "", before, after);
    let ids = diagnose(
        r#"{"probe_id": "/subscriptions/1/resourceGroups/RG", "pool_ids": ["/subscriptions/1/resourcegroups/a"]}"#,
        r#"{"probe_id": "/subscriptions/1/resourceGroups/rg", "pool_ids": ["/subscriptions/1/resourceGroups/a"]}"#,
    );
    let other_id = diagnose(
        r#"{"probe_id": "/subscriptions/1/RG1"}"#,
        r#"{"probe_id": "/subscriptions/1/rg2"}"#,
    );
    insta::assert_snapshot!(
        ids + &other_id + &diagnose(r#"{"path": "/Health"}"#, r#"{"path": "/health"}"#)
    );
}
