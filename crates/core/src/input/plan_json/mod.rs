//! The output of `terraform show -json`, in every format from Terraform 0.12 on.

mod change;
mod hidden_secrets;
mod wire;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

pub(super) use self::change::unreadable;
use self::hidden_secrets::Scanner;
use crate::json::{Fault, Reader};
use crate::model::{Plan, PriorResource, Value};
use crate::report::{Action, Notice, NoticeKind};
use crate::secrets::Secrets;
use crate::{Error, Options};

/// What the JSON value at the start of a text is. A length is in bytes from the start of the text.
pub(super) enum Document {
    Plan(Box<Plan>, usize),
    /// Sound JSON that is no plan and no state.
    Other(usize),
    Malformed(serde_json::Error),
}

/// Reads the JSON value at the start of `text` in one pass; anything may follow it. A state file
/// and a plan in a newer major format are errors.
pub(super) fn read(
    text: &str,
    options: &Options,
    secrets: &mut Secrets,
) -> Result<Document, Error> {
    if !text.trim_start().starts_with('{') {
        return Ok(skip(text));
    }
    let read = read_object(text, options, secrets);
    if matches!(&read, Ok(Document::Plan(..))) {
        return read;
    }
    // The reader checks only what it needs, so a flaw in the syntax may be behind any other outcome.
    match skip(text) {
        Document::Other(_) => read,
        malformed => Ok(malformed),
    }
}

fn read_object(text: &str, options: &Options, secrets: &mut Secrets) -> Result<Document, Error> {
    let (mut wire, mut reader) = (wire::Plan::default(), Reader::new(text));
    match wire.read(&mut reader) {
        Ok(()) => {}
        Err(Fault::At(at)) => return misshapen(text, at),
        Err(fault) => return Err(unreadable(fault)),
    }
    if wire.is_state() {
        return Err(Error::input(
            "this is a state file, which says what exists but not what will change; \
             run `terraform plan -out=tfplan`, then give the output of `terraform show -json tfplan`",
        ));
    }
    check_format(wire.format.as_deref())?;
    if !wire.is_plan() {
        return Ok(Document::Other(reader.position()));
    }
    // Damage to a part that was passed over could have swallowed the changes.
    if wire.resource_changes.is_none()
        && let malformed @ Document::Malformed(_) = skip(text)
    {
        return Ok(malformed);
    }
    let keep_untouched_vms = options.audit || options.upgrade_to.is_some();
    let plan = convert(&wire, keep_untouched_vms, &mut Scanner::new(secrets))?;
    Ok(Document::Plan(Box::new(plan), reader.position()))
}

fn skip(text: &str) -> Document {
    let mut stream = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match stream.next() {
        Some(Err(error)) => Document::Malformed(error),
        _ => Document::Other(stream.byte_offset()),
    }
}

/// JSON whose fields are not of a plan's types: a damaged or newer plan, or something else.
fn misshapen(text: &str, at: usize) -> Result<Document, Error> {
    let (mut reader, mut format, mut is_plan) = (Reader::new(text), None, false);
    let read = reader.entries(&mut |reader, key| {
        let is_null = reader.peek() == Some(b'n');
        is_plan |= !is_null && matches!(key, "format_version" | "resource_changes");
        reader.raw().map(|raw| format = format.or((key == "format_version").then_some(raw)))
    });
    if read.is_err() || !is_plan {
        return Ok(skip(text));
    }
    check_format(change::tree(format)?.scalar())?;
    let before = &text.as_bytes()[..at];
    let line = memchr::memchr_iter(b'\n', before).count() + 1;
    let column = at - memchr::memrchr(b'\n', before).map_or(0, |end| end + 1) + 1;
    Err(Error::input(format!(
        "this JSON plan is not shaped as Terraform writes it at line {line}, column {column}; \
         give the unedited output of `terraform show -json tfplan`"
    )))
}

fn check_format(version: Option<&str>) -> Result<(), Error> {
    match version.and_then(|version| version.split('.').next()?.parse::<u32>().ok()) {
        Some(major) if major > 1 => Err(Error::input(format!(
            "this plan is in JSON format {major}, newer than the formats 0 and 1 that whyplan reads; \
             upgrade whyplan, or give the text of `terraform show tfplan`"
        ))),
        _ => Ok(()),
    }
}

fn convert(
    wire: &wire::Plan,
    keep_untouched_vms: bool,
    scanner: &mut Scanner,
) -> Result<Plan, Error> {
    let mut plan = Plan {
        tool_version: wire.terraform_version.clone(),
        timestamp: wire.timestamp.clone(),
        configuration: change::tree(wire.configuration)?,
        variables: change::tree(wire.variables)?,
        notices: notices(wire)?,
        ..Plan::default()
    };
    for entry in wire.resource_changes.iter().flatten() {
        if !entry.is_untouched() {
            plan.changes.push(change::resource(entry, &mut plan.notices)?);
            continue;
        }
        let change = &entry.change;
        plan.untouched_ids.extend(scanner.scan(
            &entry.kind,
            change.before,
            change.before_sensitive,
        )?);
        if keep_untouched_vms && entry.kind.starts_with("nutanix_virtual_machine") {
            plan.untouched_vms.push(change::resource(entry, &mut plan.notices)?);
        }
    }
    for entry in wire.resource_drift.iter().filter(|entry| !entry.is_untouched()) {
        plan.drift.push(change::resource(entry, &mut plan.notices)?);
    }
    for (name, entry) in &wire.output_changes {
        let declared_sensitive =
            plan.configuration.dig("root_module.outputs").get(name).get("sensitive");
        let output = change::output(name, entry, declared_sensitive == &Value::Bool(true))?;
        scanner.secrets.collect(name, &output.before);
        scanner.secrets.collect(name, &output.after);
        if output.action != Action::NoOp {
            plan.outputs.push(output);
        }
    }
    for relevant in change::tree(wire.relevant_attributes)?.items() {
        let resource = relevant.get("resource").as_str().unwrap_or_default();
        plan.relevant_attributes
            .push((resource.to_owned(), change::path(relevant.get("attribute"))));
    }
    read_prior_module(&wire.prior_root, &mut plan.prior_resources, scanner)?;
    hidden_secrets::collect_from_configuration(
        &plan.configuration,
        &plan.variables,
        scanner.secrets,
    );
    Ok(plan)
}

fn read_prior_module(
    module: &wire::Module,
    found: &mut Vec<PriorResource>,
    scanner: &mut Scanner,
) -> Result<(), Error> {
    for resource in &module.resources {
        // A data source that was read at plan time appears nowhere else.
        if resource.mode == "data" {
            scanner.scan(&resource.kind, resource.values, resource.sensitive_values)?;
        }
        if resource.tainted || resource.depends_on.is_some() {
            found.push(PriorResource {
                address: full_address(module, resource),
                depends_on: resource.depends_on.clone().unwrap_or_default(),
                tainted: resource.tainted,
            });
        }
    }
    module.child_modules.iter().try_for_each(|child| read_prior_module(child, found, scanner))
}

/// Terraform 0.12 leaves the module and the instance key out of a state's addresses.
fn full_address(module: &wire::Module, resource: &wire::StateResource) -> String {
    let mut address = resource.address.to_string();
    if !module.address.is_empty() && !address.starts_with("module.") {
        address = format!("{}.{address}", module.address);
    }
    match resource.index {
        Some(key) if !address.ends_with(']') => format!("{address}[{key}]"),
        _ => address,
    }
}

fn notices(wire: &wire::Plan) -> Result<Vec<Notice>, Error> {
    let mut notices = Vec::new();
    let deferred = change::tree(wire.deferred_changes)?.items().len();
    if wire.errored == Some(true) {
        let message = "Planning failed, so this plan lists only some of the changes. Mend the error and plan again.";
        notices.push(Notice::limiting(NoticeKind::ErroredPlan, message));
    } else if deferred > 0 {
        let message = format!(
            "The plan defers {deferred} of its changes to a later run, and those are not judged."
        );
        notices.push(Notice::limiting(NoticeKind::IncompletePlan, message));
    } else if wire.complete == Some(false) {
        let message =
            "The plan is incomplete, as after `-target`: a full plan may hold more changes.";
        notices.push(Notice::limiting(NoticeKind::IncompletePlan, message));
    }
    for action in change::tree(wire.action_invocations)?.items() {
        let address = action.get("address").as_str().unwrap_or("an action");
        let message =
            format!("The apply also runs `{address}`, and we do not know what that does.");
        notices.push(Notice::limiting(NoticeKind::IncompletePlan, message));
    }
    for check in change::tree(wire.checks)?.items() {
        if matches!(check.get("status").as_str(), Some("fail" | "error")) {
            let address = check.dig("address.to_display").as_str().unwrap_or("a resource");
            notices.push(Notice::informing(
                NoticeKind::Input,
                format!("A check on `{address}` fails."),
            ));
        }
    }
    Ok(notices)
}
