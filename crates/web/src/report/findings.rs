//! Findings with their evidence, and fixes.

use whyplan_core::report::{Certainty, Evidence, Finding, Fix, Location, Settle};
use yew::prelude::*;

use super::View;
use super::labels::{certainty_tag, snippet_label};
use crate::draw::{code, code_block, disclosure, prose, shell_command};

pub(super) fn place(location: &Location) -> String {
    format!("{}:{}", location.file, location.line)
}

pub(super) fn findings(findings: &[Finding]) -> Vec<Html> {
    findings.iter().map(finding).collect()
}

pub(super) fn finding(finding: &Finding) -> Html {
    let doubt = (finding.certainty != Certainty::Certain).then(|| certainty_tag(finding.certainty));
    let location = finding.location.as_ref().map(|location| code(&place(location)));
    html! {
        <div class="finding">
            <p>{ prose(&finding.message) }{ " " }{ location }{ " " }{ doubt }</p>
            { for finding.settle.iter().map(settle) }
            { evidence(&finding.evidence, finding.certainty, Some(&finding.rule)) }
        </div>
    }
}

fn settle(settle: &Settle) -> Html {
    html! {
        <div class="settle">
            <p><strong>{ "To settle it, add: " }</strong>{ prose(&settle.input) }</p>
            { settle.posix.as_deref().map(|posix| shell_command(posix, settle.powershell.as_deref())) }
        </div>
    }
}

pub(super) fn evidence(evidence: &[Evidence], certainty: Certainty, rule: Option<&str>) -> Html {
    let body = html! {
        <ul class="evidence">
            { for evidence.iter().map(source) }
            <li>
                { rule.map(|rule| prose(&format!("Rule `{rule}`. "))) }
                { "Certainty: " }{ certainty_tag(certainty) }
            </li>
        </ul>
    };
    disclosure("Evidence", body)
}

fn source(evidence: &Evidence) -> Html {
    // A saved report can hold any URL, `javascript:` included.
    let link =
        evidence.url.as_ref().and_then(|url| Some((url.clone(), url.strip_prefix("https://")?)));
    html! {
        <li>
            { prose(&evidence.source) }
            { evidence.versions.as_ref().map(|versions| format!(" ({versions})")) }{ " " }
            { link.map(|(href, text)| html! { <a {href} target="_blank" rel="noreferrer">{ text }</a> }) }
        </li>
    }
}

impl View<'_> {
    pub(super) fn fixes(&self, fixes: &[Fix]) -> Option<Html> {
        let items = fixes.iter().enumerate().map(|(index, fix)| self.fix(fix, index > 0));
        (!fixes.is_empty())
            .then(|| html! { <div class="part fixes"><h4>{ "What to do" }</h4>{ for items }</div> })
    }

    fn fix(&self, fix: &Fix, is_alternative: bool) -> Html {
        html! {
            <div class="fix">
                <p class="fix-title">
                    if is_alternative { <span class="or">{ "Or " }</span> }
                    { prose(&fix.title) }
                </p>
                { fix.placement.as_deref().map(|text| html! { <p class="muted">{ prose(text) }</p> }) }
                { (!fix.hcl.is_empty()).then(|| code_block(snippet_label(fix.kind), &fix.hcl)) }
                { fix.command.as_deref().map(|posix| shell_command(posix, fix.powershell.as_deref())) }
                if !fix.hides.is_empty() {
                    <p class="hides"><strong>{ "What it hides or costs: " }</strong>{ prose(&fix.hides) }</p>
                }
                { fix.patch.as_deref().map(|patch| disclosure("As a patch", code_block("For git apply", patch))) }
                { self.fix_switch(fix) }
            </div>
        }
    }
}
