//! Which types go together, and what to say when they do not.

use crate::base::error::{Error, Result};
use crate::expr::tree::{Expr, Node, Type};

/// The type in words, with its article.
pub fn described(ty: &Type) -> String {
    fn words(ty: &Type) -> [String; 2] {
        let of = |kind: &str, item: &Type| {
            [format!("{kind} of "), format!("{kind}s of ")].map(|start| start + &words(item)[1])
        };
        match ty {
            Type::Number => ["number", "numbers"].map(String::from),
            Type::Condition => ["condition", "conditions"].map(String::from),
            Type::Vertex => ["vertex", "vertices"].map(String::from),
            Type::Graph => ["graph", "graphs"].map(String::from),
            Type::Partition => of("list", &Type::Number),
            Type::List(item) => of("list", item),
            Type::Unordered(item) => of("unordered list", item),
        }
    }
    format!("{} {}", if ty.is_ordered() { "a" } else { "an" }, words(ty)[0])
}

/// The error for an expression of the wrong type.
pub fn mismatch(expr: &Expr, needed: &str) -> Error {
    Error::input(format!("this is {}, where {needed} is needed", described(&expr.ty))).at(&expr.span)
}

/// The narrowest type that holds both.
fn common(a: &Type, b: &Type) -> Option<Type> {
    match (a.item(), b.item()) {
        _ if a == b => Some(a.clone()),
        (None, None) => (a.is_number() && b.is_number()).then_some(Type::Number),
        (Some(own), Some(other)) => Some(common(own, other)?.list_in_order(a.is_ordered() && b.is_ordered())),
        _ => None,
    }
}

/// Gives `[]`, which could be a list of anything, the type that its place asks for.
pub fn adapt(expr: &mut Expr, wanted: &Type) {
    if let Some(item) = wanted.item().filter(|_| is_empty_list(expr)) {
        expr.ty = item.clone().list();
    }
}

fn is_empty_list(expr: &Expr) -> bool {
    matches!(&expr.node, Node::List(items) if items.is_empty())
}

/// The type that all of these share. The first one that does not fit is the error.
pub fn unify(exprs: &mut [Expr]) -> Result<Type> {
    let settled = exprs.iter().find(|expr| !is_empty_list(expr)).or(exprs.first());
    let mut shared = settled.map_or(Type::Number, |expr| expr.ty.clone());
    for expr in exprs {
        adapt(expr, &shared);
        shared = fit(expr, &shared)?;
    }
    Ok(shared)
}

/// The type that holds both `expr` and `other`.
pub fn fit(expr: &Expr, other: &Type) -> Result<Type> {
    let wanted = if other.is_number() { &Type::Number } else { other };
    common(&expr.ty, other).ok_or_else(|| mismatch(expr, &described(wanted)))
}

/// The type of the items of what must be a list.
pub fn item_of(list: &Expr) -> Result<Type> {
    let help = match list.ty {
        Type::Graph => "its vertices are `vertices(g)`",
        _ => "a list is written `1..n` or `[1, 3, 4]`",
    };
    list.ty.item().cloned().ok_or_else(|| mismatch(list, "a list").with_help(help))
}

const BLIND: &str =
    "so that no rule depends on the labels, a list from a graph has an order only once it is numbers and sorted";

/// Refuses a list whose items have no places.
pub fn require_ordered(list: &Expr) -> Result<()> {
    if list.ty.is_ordered() { Ok(()) } else { Err(mismatch(list, "a list in order").with_help(BLIND)) }
}

/// Refuses to compare what is of the type `ty`, for `expr`. With `by_size`, not even vertices will do.
pub fn require_comparable(expr: &Expr, ty: &Type, by_size: bool) -> Result<()> {
    let refusal = |what: &str, help: &str| Err(Error::input(what).at(&expr.span).with_help(help));
    match ty {
        Type::Graph => refusal("graphs cannot be compared", "compare numbers, such as `len(vertices(g))`"),
        Type::Unordered(_) => refusal("unordered lists cannot be compared", BLIND),
        Type::Vertex if by_size => {
            refusal("vertices have no order", "sort numbers, such as `degree(g, v) for v in vertices(g)`")
        }
        Type::List(item) => require_comparable(expr, item, by_size),
        Type::Number | Type::Condition | Type::Partition | Type::Vertex => Ok(()),
    }
}
