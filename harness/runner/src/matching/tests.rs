use azconform_spec::Source;
use proptest::prelude::*;
use rstest::rstest;
use serde_json::json;

use super::*;

fn mismatches(pattern: &str, actual: &Value) -> Vec<Mismatch> {
    let pattern = Source::new("pattern", pattern.to_owned()).parse().unwrap();
    let mut found = Vec::new();
    Matcher { names: &minijinja::context! { five => 5, host => "A.test", resource_group => "Prod" }, as_text: false }
        .compare("json", &pattern, Some(actual), &mut found);
    found
}

#[rstest]
#[case("3599", json!(3599), json!("3599"))]
#[case("'3599'", json!("3599"), json!(3599))]
#[case("'{{ five }}'", json!(5), json!("5"))]
#[case("A1000000-0000-4000-8000-00000000000B", json!("a1000000-0000-4000-8000-00000000000b"), json!("a1"))]
#[case("'https://{{ host }}/Path'", json!("https://a.test/Path"), json!("https://a.test/path"))]
#[case("https://A.test", json!("https://A.test"), json!("https://a.test"))]
#[case("{ $contains: 'No /subscriptions/{{ host }}' }", json!("No /subscriptions/a.test/b"), json!("no /subscriptions/a.test"))]
#[case("'{{ resource_group }}'", json!("prod"), json!("prod2"))]
#[case("'{{ host }}'", json!("A.test"), json!("a.test"))]
#[case("{ a: null }", json!({ "a": null }), json!({}))]
#[case("{ a: { $absent: true } }", json!({}), json!({ "a": null }))]
#[case("{ a: { $absent: true } }", json!({}), json!("not an object"))]
#[case("{ a: { $not: 1 } }", json!({ "a": 2 }), json!({}))]
#[case("{ $not: [400, 401] }", json!(200), json!(401))]
#[case("{ $$id: x }", json!({ "$id": "x" }), json!({ "id": "x" }))]
#[case("[1, 2]", json!([1, 2]), json!([1, 2, 3]))]
#[case("{ $between: [1, '{{ five }}'] }", json!("5"), json!(6))]
#[case("{ $contains: ell }", json!("hello"), json!("help"))]
#[case("{ $contains: { a: 1 } }", json!([{ "a": 2 }, { "a": 1 }]), json!([]))]
#[case("{ $json: { a: 1 } }", json!("{\"a\":1}"), json!("{"))]
#[case("{ $keys: [a] }", json!({ "a": 1 }), json!({ "a": 1, "b": 2 }))]
#[case("{ $length: 2 }", json!("éé"), json!([1]))]
#[case("{ $matches: '^a+$' }", json!("aa"), json!("ab"))]
#[case("{ $one-of: [1, 2] }", json!(2), json!(3))]
#[case("{ $starts-with: a }", json!("ab"), json!("ba"))]
#[case("{ $type: number }", json!(1.5), json!("1"))]
fn a_pattern_tells_values_apart(#[case] pattern: &str, #[case] fits: Value, #[case] differs: Value) {
    assert_eq!(mismatches(pattern, &fits), []);
    assert_eq!(mismatches(pattern, &differs).len(), 1);
}

#[test]
fn a_name_without_a_value_fits_nothing_even_when_negated() {
    assert_eq!(mismatches("{ $not: '{{ missing }}' }", &json!("x")).len(), 1);
}

#[test]
fn a_mismatch_names_its_path_and_line() {
    let found = mismatches("a: 1\nb:\n  - c: x\n", &json!({ "a": 1, "b": [{ "c": "y" }] }));
    let at = Position { line: 3, column: 8 };
    assert_eq!(found, [Mismatch { path: "json.b[0].c".into(), at, expected: "\"x\"".into(), actual: "\"y\"".into() }]);
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        "[a-z0-9 :#é]{0,8}".prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        let fields = prop::collection::btree_map("[a-z]{1,3}", inner.clone(), 1..4);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Value::from), fields.prop_map(Value::from_iter)]
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_value_fits_itself_and_not_its_negation(value in any_json(), other in any_json()) {
        let (wrapped, negated) = (json!({ "v": value }), json!({ "v": { "$not": value } }));
        prop_assert_eq!(mismatches(&wrapped.to_string(), &json!({ "v": value, "more": 1 })), []);
        // On one value, the negation of a list refuses each item.
        prop_assume!(!value.is_array() || other.is_array());
        let actual = json!({ "v": other });
        prop_assert_ne!(mismatches(&wrapped.to_string(), &actual).is_empty(), mismatches(&negated.to_string(), &actual).is_empty());
    }
}
