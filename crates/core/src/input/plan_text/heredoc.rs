//! Strings of several lines, which may hold anything, even a plan.

use super::row::{Marker, Row};
use super::sides::Sides;
use crate::input::lines::{Lines, indent};
use crate::model::Value;

/// How far a heredoc's text is indented from its key.
const GUTTER: usize = 4;

/// Reads the lines after `opener`. Answers the string and the text after `EOT`, which is `None`
/// if the paste stops first.
pub(super) fn read<'a>(lines: &mut Lines<'a>, opener: &str) -> (Sides, Option<&'a str>) {
    let Row { marker, column, .. } = Row::new(opener);
    let start = column + GUTTER;
    let is_indented = { *lines }.skip_blank().is_some_and(|first| {
        Row::new(first).column >= start || first.trim_start().len() == 1 && indent(first) > column
    });
    let line_ending = &opener[opener.trim_end_matches('\r').len()..];
    let (mut before, mut after) = (String::new(), String::new());
    let (mut shows_change, mut is_exact) = (false, is_indented);
    let mut tail = None;
    while let Some(line) = lines.peek() {
        let is_outside = indent(line) <= column + 1;
        if is_indented && is_outside && indent(line) < column && super::is_landmark(line) {
            break;
        }
        let here = *lines;
        lines.next();
        tail = after_terminator(line).filter(|_| match is_indented {
            true => is_outside,
            false => here.following().next().is_none_or(continues_a_body),
        });
        if tail.is_some() {
            break;
        }
        let line = line.strip_suffix(line_ending).unwrap_or(line);
        let (sign, text) = split_gutter(line, start).filter(|_| is_indented).unwrap_or_else(|| {
            is_exact = false;
            let row = Row::new(line);
            if marker == Marker::Change { (row.marker, row.text) } else { (marker, line.trim()) }
        });
        shows_change |= sign != Marker::Same;
        if sign != Marker::Add {
            before.extend([text, "\n"]);
        }
        if sign != Marker::Remove {
            after.extend([text, "\n"]);
        }
    }
    let is_doubtful = !is_exact || tail.is_none() || shows_change && before == after;
    if marker == Marker::Change && is_doubtful {
        // What the paste has lost, indentation or a carriage return, may be the change.
        return (Sides::new(Value::string(before), Value::Withheld), tail);
    }
    if marker == Marker::Change && !shows_change && tail.is_some_and(|tail| !tail.contains("->")) {
        // Terraform trims both strings before it compares their lines.
        before.pop();
    }
    (Sides::new(Value::string(before), Value::string(after)), tail)
}

fn after_terminator(line: &str) -> Option<&str> {
    let tail = line.trim().strip_prefix("EOT")?.trim_start();
    (tail.is_empty() || tail.starts_with([',', '#']) || tail.starts_with("->")).then_some(tail)
}

/// Without indentation, only what comes next tells the terminator from a line that says `EOT`.
fn continues_a_body(line: &str) -> bool {
    let row = Row::new(line);
    row.fits_a_body() || row.marker != Marker::Same || row.text.starts_with(['"', '<', '#'])
}

fn split_gutter(line: &str, start: usize) -> Option<(Marker, &str)> {
    let (gutter, text) = line.split_at_checked(start.min(line.len()))?;
    match gutter.trim() {
        "" => Some((Marker::Same, text)),
        "+" => Some((Marker::Add, text)),
        "-" => Some((Marker::Remove, text)),
        _ => None,
    }
}
