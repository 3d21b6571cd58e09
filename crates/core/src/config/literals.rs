//! Finds the secrets that are written out in configuration.

use std::ops::Range;

use hcl_edit::expr::{Expression, ObjectKey, ObjectValue};
use hcl_edit::structure::{Attribute, Block, Body};
use hcl_edit::visit::{self, Visit};

use super::Expr;
use super::expr::Lowering;
use super::read::Source;
use crate::secrets::{Secrets, is_secret_name};

/// Functions whose arguments are secret wherever they are called.
const TAKE_SECRETS: [&str; 2] = ["sensitive", "bcrypt"];

/// Functions whose first argument is a file's name, not its content.
const READ_FILES: [&str; 3] = ["file", "filebase64", "templatefile"];

/// Gives the secret literals to `secrets`, and answers the spans of their expressions.
pub(super) fn collect(body: &Body, source: &Source, secrets: &mut Secrets) -> Vec<Range<usize>> {
    let mut finder = Finder { source, secrets, spans: Vec::new() };
    finder.visit_body(body);
    finder.spans
}

struct Finder<'a> {
    source: &'a Source<'a>,
    secrets: &'a mut Secrets,
    spans: Vec<Range<usize>>,
}

impl Finder<'_> {
    fn take(&mut self, secret: &Expression) {
        if self.add_literals(&Lowering::default().expr(secret)) {
            self.spans.push(self.source.span(secret));
        }
    }

    /// Answers whether there was any.
    fn add_literals(&mut self, expr: &Expr) -> bool {
        let parts: Vec<&Expr> = match expr {
            Expr::Literal(crate::model::Value::Bool(_)) | Expr::Reference(_) => return false,
            Expr::Literal(value) => {
                let text = value.scalar().filter(|text| !text.is_empty());
                return text.inspect(|text| self.secrets.add(text)).is_some();
            }
            Expr::Object(entries) => entries.values().collect(),
            Expr::Call(name, arguments) if READ_FILES.contains(&name.as_str()) => {
                arguments.iter().skip(1).collect()
            }
            Expr::List(parts) | Expr::Template(parts) | Expr::Call(_, parts) | Expr::Mix(parts) => {
                parts.iter().collect()
            }
            Expr::Conditional(parts) => parts[1..].iter().collect(),
            Expr::Part(whole, _) => vec![whole],
            Expr::Repeated(content) => vec![content],
        };
        parts.into_iter().fold(false, |found, part| self.add_literals(part) | found)
    }
}

impl Visit for Finder<'_> {
    fn visit_block(&mut self, block: &Block) {
        let argument = |name| block.body.get_attribute(name).map(|attribute| &attribute.value);
        let is_marked = argument("sensitive").and_then(Expression::as_bool) == Some(true);
        let name = match block.labels.as_slice() {
            [] => block.ident.as_str(),
            [label] => label.as_str(),
            _ => "",
        };
        let holds_secret = is_marked || is_secret_name(name);
        for structure in &block.body {
            match structure.as_attribute() {
                Some(it) if holds_secret && (it.has_key("default") || it.has_key("value")) => {
                    self.take(&it.value)
                }
                _ => self.visit_structure(structure),
            }
        }
    }

    fn visit_attr(&mut self, attribute: &Attribute) {
        if is_secret_name(&attribute.key) {
            self.take(&attribute.value);
        } else {
            self.visit_expr(&attribute.value);
        }
    }

    fn visit_object_item(&mut self, key: &ObjectKey, value: &ObjectValue) {
        let name = match key {
            ObjectKey::Ident(name) => Some(name.as_str()),
            ObjectKey::Expression(key) => key.as_str(),
        };
        if name.is_some_and(is_secret_name) {
            self.take(value.expr());
        } else {
            self.visit_expr(value.expr());
        }
    }

    fn visit_expr(&mut self, expression: &Expression) {
        match expression.as_func_call() {
            Some(call) if TAKE_SECRETS.contains(&call.name.name.as_str()) => {
                call.args.iter().take(1).for_each(|secret| self.take(secret));
            }
            _ => visit::visit_expr(self, expression),
        }
    }
}
