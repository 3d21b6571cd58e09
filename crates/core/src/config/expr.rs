//! An expression, reduced to what tells where its value comes from.

use std::collections::BTreeMap;
use std::rc::Rc;

use hcl_edit::expr::{Expression, ForExpr, Object, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::{Block, Body};
use hcl_edit::template::{Directive, Element, Template};
use smol_str::ToSmolStr;

use crate::model::{Text, Value};

#[derive(Debug, Clone)]
pub(crate) enum Expr {
    Literal(Value),
    /// An object whose keys are all written out, or the body of a block.
    Object(BTreeMap<Text, Expr>),
    /// A tuple, or the nested blocks of one type.
    List(Vec<Expr>),
    Template(Vec<Expr>),
    Call(Text, Vec<Expr>),
    /// The condition and its two results.
    Conditional(Box<[Expr; 3]>),
    /// A name with the steps after it, such as `local.tags["team"]`.
    Reference(Vec<Pick>),
    /// A part of another expression, which is shared because a loop's variables all stand for it.
    Part(Rc<Expr>, Vec<Pick>),
    /// The content of a `dynamic` block, which stands for any number of blocks.
    Repeated(Box<Expr>),
    /// Computed from these in some other way.
    Mix(Vec<Expr>),
}

/// One step into a value.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Pick {
    Key(Text),
    Index(u64),
    /// `[count.index]` or `[each.key]`.
    OwnKey,
    Any,
}

impl Expr {
    pub(crate) fn get(&self, key: &str) -> Option<&Expr> {
        self.entries().get(key)
    }

    pub(crate) fn entries(&self) -> &BTreeMap<Text, Expr> {
        match self {
            Self::Object(entries) => entries,
            _ => const { &BTreeMap::new() },
        }
    }

    pub(crate) fn items(&self) -> &[Expr] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Self::Literal(value) => value.as_str(),
            _ => None,
        }
    }

    /// Shaped as in a plan, with `Unknown` for what is not a literal.
    pub(crate) fn to_value(&self) -> Value {
        match self {
            Self::Literal(value) => value.clone(),
            Self::Object(entries) => {
                Value::object(entries.iter().map(|(key, value)| (key.clone(), value.to_value())))
            }
            Self::List(items) => Value::list(items.iter().map(Self::to_value).collect()),
            _ => Value::Unknown,
        }
    }
}

/// Turns syntax into [`Expr`]. The parser bounds the depth, so recursion is safe here.
#[derive(Default)]
pub(super) struct Lowering {
    /// The variables of the enclosing loops, innermost last.
    bound: Vec<(Text, Rc<Expr>)>,
}

impl Lowering {
    pub(super) fn body(&mut self, body: &Body) -> Expr {
        let mut entries = BTreeMap::new();
        for attribute in body.attributes() {
            entries.insert(attribute.key.as_str().into(), self.expr(&attribute.value));
        }
        for block in body.blocks() {
            let (name, content) = match block.labels.first() {
                Some(label) if block.has_ident("dynamic") => {
                    (label.as_str(), self.dynamic(label.as_str(), block))
                }
                _ => (block.ident.as_str(), self.body(&block.body)),
            };
            if let Expr::List(blocks) = entries.entry(name.into()).or_insert(Expr::List(Vec::new()))
            {
                blocks.push(content);
            }
        }

        Expr::Object(entries)
    }

    fn dynamic(&mut self, label: &str, block: &Block) -> Expr {
        let argument = |name| block.body.get_attribute(name).map(|attribute| &attribute.value);
        let collection = argument("for_each").map_or(Expr::Mix(Vec::new()), |it| self.expr(it));
        let name = argument("iterator").and_then(Expression::as_variable).map_or(label, |it| it);
        let item = Expr::Part(Rc::new(collection), vec![Pick::Any]);
        let mut iterator = BTreeMap::new();
        iterator.extend([("key".into(), Expr::Mix(Vec::new())), ("value".into(), item)]);
        self.bound.push((name.into(), Rc::new(Expr::Object(iterator))));
        let content = block.body.get_blocks("content").next();
        let content = content.map_or(Expr::Mix(Vec::new()), |content| self.body(&content.body));
        self.bound.pop();
        Expr::Repeated(Box::new(content))
    }

    pub(super) fn expr(&mut self, expression: &Expression) -> Expr {
        match expression {
            Expression::Null(_) => Expr::Literal(Value::Null),
            Expression::Bool(flag) => Expr::Literal(Value::Bool(**flag)),
            Expression::Number(number) => Expr::Literal(Value::Number(number.value().to_smolstr())),
            Expression::String(text) => Expr::Literal(Value::string(text.as_str())),
            Expression::Array(items) => Expr::List(self.each(items.iter())),
            Expression::Object(object) => self.object(object),
            Expression::StringTemplate(template) => self.template(template),
            Expression::HeredocTemplate(heredoc) => self.template(&heredoc.template),
            Expression::Parenthesis(inner) => self.expr(inner.inner()),
            Expression::Variable(name) => self.named(name, Vec::new()),
            Expression::Traversal(traversal) => self.traversal(traversal),
            Expression::ForExpr(repetition) => self.repetition(repetition),
            Expression::Conditional(it) => Expr::Conditional(Box::new(
                [&it.cond_expr, &it.true_expr, &it.false_expr].map(|part| self.expr(part)),
            )),
            Expression::FuncCall(call) => {
                let is_builtin = call.name.namespace.iter().all(|part| part.as_str() == "core");
                let name = if is_builtin { call.name.name.as_str() } else { "provider" };
                Expr::Call(name.into(), self.each(call.args.iter()))
            }
            Expression::UnaryOp(operation) => Expr::Mix(vec![self.expr(&operation.expr)]),
            Expression::BinaryOp(operation) => {
                Expr::Mix(vec![self.expr(&operation.lhs_expr), self.expr(&operation.rhs_expr)])
            }
        }
    }

    fn each<'a>(&mut self, items: impl Iterator<Item = &'a Expression>) -> Vec<Expr> {
        items.map(|item| self.expr(item)).collect()
    }

    fn object(&mut self, object: &Object) -> Expr {
        let (mut entries, mut computed) = (BTreeMap::new(), Vec::new());
        for (key, value) in object {
            let value = self.expr(value.expr());
            match key {
                ObjectKey::Ident(name) => _ = entries.insert(name.as_str().into(), value),
                ObjectKey::Expression(key) => match self.expr(key) {
                    Expr::Literal(key) => {
                        _ = entries.insert(key.scalar().unwrap_or("").into(), value)
                    }
                    key => computed.extend([key, value]),
                },
            }
        }
        if computed.is_empty() {
            return Expr::Object(entries);
        }
        Expr::Call("merge".into(), vec![Expr::Object(entries), Expr::Mix(computed)])
    }

    fn template(&mut self, template: &Template) -> Expr {
        let trims = template.iter().any(|element| match element {
            Element::Literal(_) => false,
            Element::Interpolation(it) => it.strip.strip_start() || it.strip.strip_end(),
            Element::Directive(_) => true,
        });
        let mut parts: Vec<_> = template.iter().map(|element| self.element(element)).collect();
        match parts.len() {
            _ if trims => Expr::Mix(parts),
            0 => Expr::Literal(Value::string("")),
            1 => parts.remove(0),
            _ => Expr::Template(parts),
        }
    }

    fn element(&mut self, element: &Element) -> Expr {
        match element {
            Element::Literal(text) => Expr::Literal(Value::string(text.as_str())),
            Element::Interpolation(interpolation) => self.expr(&interpolation.expr),
            Element::Directive(directive) => match &**directive {
                Directive::If(it) => {
                    let mut parts =
                        vec![self.expr(&it.if_expr.cond_expr), self.template(&it.if_expr.template)];
                    parts.extend(it.else_expr.iter().map(|other| self.template(&other.template)));
                    Expr::Mix(parts)
                }
                Directive::For(it) => {
                    let it = &it.for_expr;
                    let names = it.key_var.iter().chain([&it.value_var]).map(|name| name.as_str());
                    self.looping(&it.collection_expr, names, &mut |this| {
                        vec![this.template(&it.template)]
                    })
                }
            },
        }
    }

    fn repetition(&mut self, it: &ForExpr) -> Expr {
        let names = it.intro.key_var.iter().chain([&it.intro.value_var]).map(|name| name.as_str());
        self.looping(&it.intro.collection_expr, names, &mut |this| {
            let condition = it.cond.iter().map(|condition| &condition.expr);
            this.each(it.key_expr.iter().chain([&it.value_expr]).chain(condition))
        })
    }

    /// The result of a loop depends on all of its collection, so its variables add nothing.
    fn looping<'a>(
        &mut self,
        collection: &Expression,
        names: impl Iterator<Item = &'a str>,
        inside: &mut dyn FnMut(&mut Self) -> Vec<Expr>,
    ) -> Expr {
        let collection = self.expr(collection);
        let outer = self.bound.len();
        self.bound.extend(names.map(|name| (name.into(), Rc::new(Expr::Mix(Vec::new())))));
        let mut parts = inside(self);
        self.bound.truncate(outer);
        parts.push(collection);
        Expr::Mix(parts)
    }

    fn traversal(&mut self, traversal: &Traversal) -> Expr {
        let (mut picks, mut indexes, mut splats) = (Vec::new(), Vec::new(), false);
        for operator in &traversal.operators {
            picks.push(match operator.value() {
                TraversalOperator::GetAttr(name) => Pick::Key(name.as_str().into()),
                TraversalOperator::LegacyIndex(index) => Pick::Index(**index),
                TraversalOperator::AttrSplat(_) | TraversalOperator::FullSplat(_) => {
                    splats = true;
                    Pick::Any
                }
                TraversalOperator::Index(index) => {
                    let index = self.expr(index);
                    pick_of(&index).unwrap_or_else(|| {
                        indexes.push(index);
                        Pick::Any
                    })
                }
            });
        }
        let part = match &traversal.expr {
            Expression::Variable(name) => self.named(name, picks),
            other => Expr::Part(Rc::new(self.expr(other)), picks),
        };
        if indexes.is_empty() && !splats {
            return part;
        }
        indexes.push(part);
        Expr::Mix(indexes)
    }

    fn named(&self, name: &str, mut picks: Vec<Pick>) -> Expr {
        if let Some((_, value)) = self.bound.iter().rev().find(|(bound, _)| bound == name) {
            return Expr::Part(Rc::clone(value), picks);
        }
        picks.insert(0, Pick::Key(name.into()));
        Expr::Reference(picks)
    }
}

fn pick_of(index: &Expr) -> Option<Pick> {
    match index {
        Expr::Literal(Value::Number(digits)) => digits.parse().ok().map(Pick::Index),
        Expr::Literal(Value::String(key)) => Some(Pick::Key(key.clone())),
        Expr::Reference(picks) => match picks.as_slice() {
            [Pick::Key(object), Pick::Key(field)] => {
                matches!((object.as_str(), field.as_str()), ("count", "index") | ("each", "key"))
                    .then_some(Pick::OwnKey)
            }
            _ => None,
        },
        _ => None,
    }
}

/// Reads a reference as plan JSON spells it, such as `module.app["web"].id`.
pub(crate) fn parse_reference(text: &str) -> Option<Vec<Pick>> {
    if !text.contains('[') {
        return Some(text.split('.').map(|name| Pick::Key(name.into())).collect());
    }
    match Lowering::default().expr(&hcl_edit::parser::parse_expr(text).ok()?) {
        Expr::Reference(picks) => Some(picks),
        _ => None,
    }
}
