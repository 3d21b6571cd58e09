//! Runs the stages in order.

use crate::{Error, Input, Options, Report, input, report};

/// Explains the inputs, which may come in any order.
///
/// # Errors
/// When an input or an option cannot be used; the message says what to do instead.
pub fn explain(inputs: &[Input], options: &Options) -> Result<Report, Error> {
    let inputs = input::read(inputs, options)?;
    Ok(Report {
        report_version: report::VERSION,
        inputs: inputs.summaries,
        notices: inputs.notices,
        crashes: inputs.crashes,
        ..Report::default()
    })
}
