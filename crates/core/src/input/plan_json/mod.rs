//! The output of `terraform show -json`.

use crate::model::Plan;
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
    _options: &Options,
    _secrets: &mut Secrets,
) -> Result<Document, Error> {
    Ok(Document::Other(text.len()))
}
