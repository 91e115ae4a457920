//! The names that an expression reads, from the engine's parsed tree.
//!
//! The engine's own `undeclared_variables` stops at `a['b-c']`, has no order, and does not tell what has a `default`.

use minijinja::machinery::ast::{CallArg, Expr};
use minijinja::machinery::parse_expr;

use super::expression::{is_path, limit_growth};

/// One use of a name in an expression.
#[derive(Debug, PartialEq, Eq)]
pub struct Reference {
    /// The name and its fields, up to the first that is computed or is an index.
    pub path: Vec<String>,
    /// Whether the `default` filter gives a value where the path has none.
    pub has_default: bool,
}

/// The references of an expression, as they are written from left to right. One that does not parse has none.
pub fn references(expression: &str) -> Vec<Reference> {
    if is_path(expression) {
        return vec![Reference { path: expression.trim().split('.').map(Into::into).collect(), has_default: false }];
    }
    let mut found = Vec::new();
    if let Some(tree) = limit_growth(expression).ok().and_then(|()| parse_expr(expression).ok()) {
        collect(&tree, false, &mut found);
    }
    found
}

fn path_of(tree: &Expr<'_>) -> Option<Vec<String>> {
    let (parent, field) = match tree {
        Expr::Var(variable) => return Some(vec![variable.id.into()]),
        Expr::GetAttr(get) => (&get.expr, get.name),
        Expr::GetItem(get) => match &get.subscript_expr {
            Expr::Const(key) => (&get.expr, key.value.as_str()?),
            _ => return None,
        },
        _ => return None,
    };
    let mut path = path_of(parent)?;
    path.push(field.into());
    Some(path)
}

fn collect(tree: &Expr<'_>, has_default: bool, found: &mut Vec<Reference>) {
    if let Some(path) = path_of(tree) {
        return found.push(Reference { path, has_default });
    }
    let has_default = has_default || matches!(tree, Expr::Filter(filter) if filter.name == "default");
    let (operands, arguments) = children(tree);
    for operand in operands {
        collect(operand, has_default, found);
    }
    for argument in arguments {
        let (CallArg::Pos(value) | CallArg::Kwarg(_, value) | CallArg::PosSplat(value) | CallArg::KwargSplat(value)) =
            argument;
        collect(value, has_default, found);
    }
}

fn children<'t, 's>(tree: &'t Expr<'s>) -> (Vec<&'t Expr<'s>>, &'t [CallArg<'s>]) {
    let operands = match tree {
        Expr::Filter(filter) => return (filter.expr.iter().collect(), &filter.args),
        Expr::Test(test) => return (vec![&test.expr], &test.args),
        Expr::Call(call) => return (vec![&call.expr], &call.args),
        Expr::Var(_) | Expr::Const(_) => Vec::new(),
        Expr::GetAttr(get) => vec![&get.expr],
        Expr::GetItem(get) => vec![&get.expr, &get.subscript_expr],
        Expr::Slice(cut) => [&cut.expr].into_iter().chain(&cut.start).chain(&cut.stop).chain(&cut.step).collect(),
        Expr::UnaryOp(operation) => vec![&operation.expr],
        Expr::BinOp(operation) => vec![&operation.left, &operation.right],
        Expr::Compare(chain) => [&chain.expr].into_iter().chain(chain.ops.iter().map(|next| &next.expr)).collect(),
        Expr::IfExpr(choice) => [&choice.true_expr, &choice.test_expr].into_iter().chain(&choice.false_expr).collect(),
        Expr::List(list) => list.items.iter().collect(),
        Expr::Tuple(tuple) => tuple.items.iter().collect(),
        Expr::Map(map) => map.keys.iter().chain(&map.values).collect(),
    };
    (operands, &[])
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(" tenant.id ", "tenant.id")]
    #[case("apps['my-app'] . client_id | upper", "apps.my-app.client_id")]
    #[case("vaults[name].url ~ 'é cloud.arm'", "vaults name")]
    #[case("accounts.state.containers[0].x", "accounts.state.containers")]
    #[case("tenant.id[:8]", "tenant.id")]
    #[case("file(env.A) ~ (env.B | default('x')) ~ 'default('", "file env.A env.B?")]
    #[case("a +", "")]
    fn finds_the_paths(#[case] expression: &str, #[case] expected: &str) {
        let shown = |found: Reference| found.path.join(".") + if found.has_default { "?" } else { "" };
        assert_eq!(references(expression).into_iter().map(shown).collect::<Vec<_>>().join(" "), expected);
    }
}
