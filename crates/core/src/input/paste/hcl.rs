//! Finds where configuration starts and ends, without parsing it: it may be broken or elided.

use crate::input::lines::{Lines, indent, is_fence, split_while, starts_with_any};
use crate::input::plan_text;

/// Terraform's top-level blocks, and how many labels each has.
const BLOCKS: [(&str, usize); 14] = [
    ("resource", 2),
    ("data", 2),
    ("ephemeral", 2),
    ("action", 2),
    ("module", 1),
    ("provider", 1),
    ("variable", 1),
    ("output", 1),
    ("check", 1),
    ("terraform", 0),
    ("locals", 0),
    ("moved", 0),
    ("import", 0),
    ("removed", 0),
];

/// Looking further for the end of each comment would take quadratic time.
const LONGEST_PASTED_COMMENT: usize = 4096;

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || "_-".contains(character)
}

pub(super) fn opens_block(line: &str) -> bool {
    let (keyword, rest) = split_while(line.trim_start(), is_name_part);
    let Some(&(_, labels)) = BLOCKS.iter().find(|(known, _)| *known == keyword) else {
        return false;
    };
    rest.split_once('{').is_some_and(|(head, _)| {
        let words = head.split(|next: char| next == '"' || next.is_whitespace());
        !head.contains('=') && words.filter(|word| !word.is_empty()).count() == labels
    })
}

/// Whether all of `text` is blocks and comments.
pub(super) fn is_whole_file(text: &str) -> bool {
    let mut lines = Lines::new(text);
    let mut has_blocks = false;
    loop {
        skip_comments(&mut lines, usize::MAX);
        if !lines.peek().is_some_and(opens_block) {
            break;
        }
        if skip_block(&mut lines, Heredocs::Trusted).is_in_text() {
            return false;
        }
        has_blocks = true;
    }
    // A list of a plan's headers is nothing but comments too, and so is a log of Docker's.
    let is_plan = |line| plan_text::is_header(line) || super::prefix::prefix_of(line).is_some();
    lines.rest.is_empty() && (has_blocks || !Lines::new(text).any(is_plan))
}

/// Passes the block that starts here, and any that follow with only comments between.
pub(super) fn skip_pasted_blocks(lines: &mut Lines) {
    let mut ahead = *lines;
    while ahead.peek().is_some_and(opens_block) {
        skip_block(&mut ahead, Heredocs::MayBeCut);
        *lines = ahead;
        skip_comments(&mut ahead, LONGEST_PASTED_COMMENT);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Heredocs {
    Trusted,
    /// One that has lost its end must not swallow the plan that follows it.
    MayBeCut,
}

fn skip_comments(lines: &mut Lines, longest: usize) {
    while let Some(line) = lines.skip_blank() {
        let text = line.trim_start();
        if text.starts_with("/*") {
            let near = &lines.rest[..lines.rest.floor_char_boundary(longest)];
            let Some(end) = near.find("*/") else { return };
            lines.rest = &lines.rest[end + 2..];
        } else if starts_with_any(text, &["#", "//"])
            && !(indent(line) > 0 && plan_text::is_header(line))
        {
            lines.next();
        } else {
            return;
        }
    }
}

/// Answers what was still open at the block's end.
fn skip_block<'a>(lines: &mut Lines<'a>, heredocs: Heredocs) -> Scanner<'a> {
    let margin = lines.peek().map_or(0, indent);
    let mut scanner = Scanner::default();
    let mut ahead = *lines;
    while let Some(line) = ahead.skip_blank() {
        let is_at_margin = indent(line) <= margin;
        let is_over = if scanner.is_in_text() {
            heredocs == Heredocs::MayBeCut
                && (plan_text::is_plan_line(line) || is_at_margin && is_fence(line))
        } else {
            let is_in_expression = scanner.open.last() != Some(&b'{');
            plan_text::starts_resource(ahead)
                || is_at_margin && ends_broken_block(line, is_in_expression)
        };
        if is_over && !scanner.open.is_empty() {
            break;
        }
        scanner.scan(line);
        ahead.next();
        *lines = ahead;
        if scanner.open.is_empty() {
            break;
        }
    }
    scanner
}

/// Whether this line, no deeper than the block's first, shows that a closing brace is missing.
fn ends_broken_block(line: &str, is_in_expression: bool) -> bool {
    let text = line.trim();
    let is_prose = text.starts_with(char::is_alphabetic) && !text.contains(['=', '{', '(', '[']);
    is_fence(line)
        || starts_with_any(text, &["╷", "│", "{\""]) && !is_in_expression
        || opens_block(line) && line.contains('"')
        || plan_text::is_plan_line(line) && !text.starts_with('#')
        || is_prose
            && (!is_in_expression || text.split(' ').count() > 3 && !text.contains(['?', ':']))
}

/// Follows brackets, strings, heredocs and comments from line to line.
#[derive(Default)]
struct Scanner<'a> {
    /// The brackets and quotes that are open.
    open: Vec<u8>,
    heredoc: Option<&'a str>,
    is_in_comment: bool,
}

impl<'a> Scanner<'a> {
    fn is_in_text(&self) -> bool {
        self.heredoc.is_some() || self.is_in_comment
    }

    fn scan(&mut self, line: &'a str) {
        if let Some(terminator) = self.heredoc {
            self.heredoc = Some(terminator).filter(|terminator| line.trim() != *terminator);
            return;
        }
        let bytes = line.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let is_in_string = self.open.last() == Some(&b'"');
            at += match &bytes[at..] {
                [b'*', b'/', ..] if self.is_in_comment => {
                    self.is_in_comment = false;
                    2
                }
                _ if self.is_in_comment => 1,
                rest if is_in_string => self.scan_string(rest),
                [b'#', ..] | [b'/', b'/', ..] => break,
                [b'/', b'*', ..] => {
                    self.is_in_comment = true;
                    2
                }
                [b'<', b'<', ..] => {
                    let name = line[at + 2..].strip_prefix('-').unwrap_or(&line[at + 2..]);
                    let (name, rest) = split_while(name, is_name_part);
                    self.heredoc =
                        (!name.is_empty() && rest.trim_start().is_empty()).then_some(name);
                    2
                }
                [opener @ (b'{' | b'[' | b'(' | b'"'), ..] => {
                    self.open.push(*opener);
                    1
                }
                [closer @ (b'}' | b']' | b')'), ..] => {
                    // A stray bracket in an elided line must not close a block.
                    self.open.pop_if(|opener| *closer == b'}' || *opener != b'{');
                    1
                }
                _ => 1,
            };
        }
        self.open.pop_if(|opener| *opener == b'"');
    }

    /// Answers how many bytes it has passed.
    fn scan_string(&mut self, rest: &[u8]) -> usize {
        match rest {
            [b'\\', ..] => 2,
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
            [b'$' | b'%', b'{', ..] => {
                self.open.push(b'(');
                2
            }
            [b'"', ..] => {
                self.open.pop();
                1
            }
            _ => 1,
        }
    }
}
