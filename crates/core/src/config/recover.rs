//! Parses a file and, where it is broken as pasted configuration often is, the blocks in it.

use hcl_edit::parser::parse_body;
use hcl_edit::structure::Body;

/// Each repair parses the block again, so their number is bounded.
const MOST_REPAIRS: usize = 12;

/// Top-level blocks that were parsed together.
pub(super) struct Piece {
    pub(super) body: Body,
    /// What to add to a span in `body` to get its place in the file.
    pub(super) offset: usize,
    /// Lines inside a block were skipped, so an argument may be missing.
    pub(super) damaged: bool,
}

pub(super) struct Parsed {
    pub(super) pieces: Vec<Piece>,
    /// Where the file first stops being valid.
    pub(super) error_at: Option<usize>,
}

pub(super) fn parse(file: &str) -> Parsed {
    let text = file.trim_start_matches('\u{feff}');
    let offset = file.len() - text.len();
    let error = match parse_body(text) {
        Ok(body) => {
            return Parsed { pieces: vec![Piece { body, offset, damaged: false }], error_at: None };
        }
        Err(error) => error,
    };
    let mut starts = Vec::new();
    let mut at = offset;
    for line in text.split_inclusive('\n') {
        if opens_top_level_block(line) {
            starts.push(at);
        }
        at += line.len();
    }
    starts.push(file.len());
    let pieces = starts.windows(2).filter_map(|ends| repair(&file[ends[0]..ends[1]], ends[0]));
    Parsed { pieces: pieces.collect(), error_at: Some(offset + error.location().offset()) }
}

fn opens_top_level_block(line: &str) -> bool {
    let Some((header, _)) = line.split_once('{') else { return false };
    let mut words = header.split_whitespace();
    let labels = match words.next() {
        Some("resource" | "data") => 2,
        Some("module" | "variable" | "output" | "provider") => 1,
        Some("locals" | "terraform" | "moved" | "import" | "removed") => 0,
        _ => return false,
    };
    !header.contains('=') && words.count() == labels
}

/// Blanks each line that the parser rejects, which keeps every offset, and closes what is left open.
fn repair(block: &str, offset: usize) -> Option<Piece> {
    let mut text = format!("{block}\n");
    let mut damaged = false;
    for _ in 0..MOST_REPAIRS {
        let error_at = match parse_body(&text) {
            Ok(body) => return Some(Piece { body, offset, damaged }),
            Err(error) => text.floor_char_boundary(error.location().offset()),
        };
        if text[error_at..].trim().is_empty() {
            text.push_str("}\n");
            damaged = true;
            continue;
        }
        let start = text[..error_at].rfind('\n').map_or(0, |at| at + 1);
        if let Ok(body) = parse_body(&text[..start]) {
            return (start > 0).then_some(Piece { body, offset, damaged });
        }
        let end = text[error_at..].find('\n').map_or(text.len(), |at| error_at + at);
        let line = &text[start..end];
        // A rejected line that opens a block is kept as an empty one, so that the braces pair up.
        let kept = if line.trim_end().ends_with('{') && line.len() > 2 { "_{" } else { "" };
        let blank = kept.to_owned() + &" ".repeat(line.len() - kept.len());
        if line == blank || start >= block.len() {
            text.truncate(text[..start].trim_end().rfind('\n')? + 1);
        } else {
            text.replace_range(start..end, &blank);
        }
        damaged = true;
    }
    None
}
