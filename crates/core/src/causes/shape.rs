//! What the configuration fixes of a value that is unknown as a whole.
//!
//! `"v2-${timestamp()}"` is planned just as `"v1-${timestamp()}"` is. Only the old value, which
//! lacks `v2-`, shows that somebody also edited it.

use std::collections::HashMap;

use base64::Engine;

use super::scope::{Node, ScopeId, Scopes, Variable};
use crate::config::{Expr, Pick};
use crate::model::{Text, Value};

const MOST_STEPS: usize = 2000;
const DEEPEST: usize = 48;

#[derive(Debug, Clone)]
pub(super) enum Shape {
    /// The inputs do not tell.
    Open,
    Known(Value),
    /// Pieces of text, one after another.
    Joined(Vec<Shape>),
    Object(Vec<(Text, Shape)>),
    List(Vec<Shape>),
    Base64(Box<Shape>),
    Json(Box<Shape>),
    Either(Vec<Shape>),
}

/// Whether the old value could have come from today's configuration.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    Unsure,
    Yes,
}

pub(super) fn shape_of<'a>(
    scopes: &mut Scopes<'a>,
    scope: ScopeId,
    node: Node<'a>,
    picks: &[Pick],
) -> Shape {
    Evaluation { scopes, steps: 0, depth: 0 }.node(scope, node, picks)
}

struct Evaluation<'s, 'a> {
    scopes: &'s mut Scopes<'a>,
    steps: usize,
    depth: usize,
}

impl<'a> Evaluation<'_, 'a> {
    fn node(&mut self, scope: ScopeId, node: Node<'a>, picks: &[Pick]) -> Shape {
        match node {
            Node::Written(expr) => self.expr(scope, expr, picks),
            Node::Described(expression) => match expression.entries() {
                [(key, constant)] if key == "constant_value" => known(constant, picks),
                _ => Shape::Open,
            },
        }
    }

    fn expr(&mut self, scope: ScopeId, expr: &'a Expr, picks: &[Pick]) -> Shape {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.depth > DEEPEST {
            return Shape::Open;
        }
        self.depth += 1;
        let shape = match (expr, picks) {
            (Expr::List(items), _) if items.len() > MOST_STEPS => Shape::Open,
            (Expr::Object(entries), []) if entries.len() > MOST_STEPS => Shape::Open,
            (Expr::Literal(value), _) => known(value, picks),
            (Expr::Reference(reference), _) => self.reference(scope, &[reference, picks].concat()),
            (Expr::Part(whole, part), _) => self.expr(scope, whole, &[part, picks].concat()),
            (Expr::Repeated(content), _) => self.expr(scope, content, picks),
            (Expr::Conditional(parts), _) => Shape::Either(self.each(scope, &parts[1..], picks)),
            (Expr::Call(name, arguments), _) => self.call(scope, name, arguments, picks),
            (Expr::Template(parts), []) => Shape::Joined(self.each(scope, parts, &[])),
            (Expr::List(items), []) if !items.iter().any(|it| matches!(it, Expr::Repeated(_))) => {
                Shape::List(self.each(scope, items, &[]))
            }
            (Expr::List(items), [Pick::Any | Pick::Index(_) | Pick::OwnKey, rest @ ..]) => {
                Shape::Either(self.each(scope, items, rest))
            }
            (Expr::Object(entries), []) => Shape::Object(
                entries.iter().map(|(key, it)| (key.clone(), self.expr(scope, it, &[]))).collect(),
            ),
            (Expr::Object(_), [Pick::Key(key), rest @ ..]) => {
                expr.get(key).map_or(Shape::Known(Value::Null), |it| self.expr(scope, it, rest))
            }
            _ => Shape::Open,
        };
        self.depth -= 1;
        shape
    }

    fn each(&mut self, scope: ScopeId, parts: &'a [Expr], picks: &[Pick]) -> Vec<Shape> {
        parts.iter().map(|part| self.expr(scope, part, picks)).collect()
    }

    fn call(&mut self, scope: ScopeId, name: &str, arguments: &'a [Expr], picks: &[Pick]) -> Shape {
        match (name, arguments, picks) {
            ("tomap" | "tostring" | "sensitive" | "nonsensitive", [value], _) => {
                self.expr(scope, value, picks)
            }
            ("base64encode", [text], []) => Shape::Base64(Box::new(self.expr(scope, text, &[]))),
            ("jsonencode", [value], []) => Shape::Json(Box::new(self.expr(scope, value, &[]))),
            ("merge", _, []) => merged(self.each(scope, arguments, &[])),
            ("merge" | "try" | "coalesce", _, _) => {
                Shape::Either(self.each(scope, arguments, picks))
            }
            _ => Shape::Open,
        }
    }

    fn reference(&mut self, scope: ScopeId, picks: &[Pick]) -> Shape {
        let [Pick::Key(kind), Pick::Key(name), rest @ ..] = picks else { return Shape::Open };
        match kind.as_str() {
            "local" => {
                let local = self.scopes.get(scope).files.and_then(|files| files.locals.get(name));
                local.map_or(Shape::Open, |expr| self.expr(scope, expr, rest))
            }
            "var" => match self.scopes.variable(scope, name) {
                (_, Variable::Known(value)) => known(value, rest),
                (scope, Variable::Passed(node, _)) => self.node(scope, node, rest),
                (_, Variable::Outside | Variable::Hidden) => Shape::Open,
            },
            _ => Shape::Open,
        }
    }
}

fn known(value: &Value, picks: &[Pick]) -> Shape {
    let part = picks.iter().try_fold(value, |value, pick| match pick {
        Pick::Key(key) => Some(value.get(key)),
        Pick::Index(index) => Some(value.item(usize::try_from(*index).ok()?)),
        Pick::OwnKey | Pick::Any => None,
    });
    part.map_or(Shape::Open, |part| match part.plain() {
        Value::Object(object) => Shape::Object(
            object.entries().iter().map(|(key, it)| (key.clone(), known(it, &[]))).collect(),
        ),
        Value::List(list) => Shape::List(list.items.iter().map(|it| known(it, &[])).collect()),
        scalar => Shape::Known(scalar.clone()),
    })
}

fn merged(maps: Vec<Shape>) -> Shape {
    let mut all = HashMap::new();
    for map in maps {
        match map {
            Shape::Object(entries) => all.extend(entries),
            Shape::Known(Value::Null) => {}
            _ => return Shape::Open,
        }
    }
    Shape::Object(all.into_iter().collect())
}

impl Shape {
    pub(super) fn fit(&self, old: &Value) -> Fit {
        if old.is_partial() {
            return if matches!(self, Self::Open) && !old.is_visible() {
                Fit::Yes
            } else {
                Fit::Unsure
            };
        }
        let holds = |fits| if fits { Fit::Yes } else { Fit::No };
        match (self, old.plain()) {
            (Self::Either(options), _) => {
                options.iter().map(|it| it.fit(old)).max().unwrap_or(Fit::No)
            }
            (Self::Known(Value::Null), _) => holds(old.is_empty()),
            (_, Value::Null) => Fit::No,
            (Self::Open, Value::Object(_) | Value::List(_)) => Fit::Unsure,
            (Self::Open, _) => Fit::Yes,
            (Self::Json(document), Value::Json(json)) => document.fit(&json.document),
            (Self::Object(entries), Value::Object(object)) => {
                let is_set =
                    |(_, shape): &&(Text, Shape)| !matches!(shape, Self::Known(Value::Null));
                let had = object.entries().iter().filter(|(_, value)| !value.is_null()).count();
                let fits = entries.iter().map(|(key, shape)| shape.fit(object.get(key)));
                fits.fold(holds(entries.iter().filter(is_set).count() == had), Fit::min)
            }
            (Self::List(shapes), Value::List(list)) => {
                let fits = shapes.iter().zip(&list.items).map(|(shape, item)| shape.fit(item));
                fits.fold(holds(shapes.len() == list.items.len()), Fit::min)
            }
            _ => old.scalar().map_or(Fit::Unsure, |text| self.fit_text(text)),
        }
    }

    fn fit_text(&self, text: &str) -> Fit {
        let fit = match self {
            Self::Known(value) if value.scalar() == Some(text) => Fit::Yes,
            Self::Joined(_) if self.spells(text) => Fit::Yes,
            Self::Base64(content) => {
                let bytes = base64::engine::general_purpose::STANDARD.decode(text).ok();
                let decoded = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
                decoded.map_or(Fit::No, |decoded| content.fit(&Value::string(decoded)))
            }
            Self::Json(document) => Value::from_json(text).map_or(Fit::No, |it| document.fit(&it)),
            _ => Fit::No,
        };
        // Some providers keep only a digest of user data, which shows nothing either way.
        let is_digest =
            matches!(text.len(), 40 | 64) && text.bytes().all(|it| it.is_ascii_hexdigit());
        if is_digest { fit.max(Fit::Unsure) } else { fit }
    }

    /// Whether the known pieces stand in `text` in order, with anything in place of the others.
    fn spells(&self, text: &str) -> bool {
        let mut runs = vec![String::new()];
        self.add_runs(&mut runs);
        // A text plan drops a heredoc's last newline, and a checkout may change line endings.
        let plain = |text: &str| text.replace('\r', "");
        let runs: Vec<_> = runs.iter().map(|run| plain(run)).collect();
        let text = plain(text);
        let [first, middle @ .., last] = runs.as_slice() else {
            return runs[0].trim_end() == text.trim_end();
        };
        let rest = text.strip_prefix(first.as_str()).and_then(|rest| {
            middle.iter().try_fold(rest, |rest, run| Some(rest.split_once(run.as_str())?.1))
        });
        rest.is_some_and(|rest| rest.trim_end().ends_with(last.trim_end()))
    }

    fn add_runs(&self, runs: &mut Vec<String>) {
        match (self, runs.last_mut()) {
            (Self::Joined(pieces), _) => pieces.iter().for_each(|piece| piece.add_runs(runs)),
            (Self::Known(value), Some(run)) => run.push_str(value.scalar().unwrap_or_default()),
            _ => runs.push(String::new()),
        }
    }

    /// How many of its pieces the inputs do not tell.
    pub(super) fn open_parts(&self) -> usize {
        match self {
            Self::Known(_) => 0,
            Self::Joined(pieces) => pieces.iter().map(Self::open_parts).sum(),
            _ => 1,
        }
    }
}
