use std::sync::Arc;

use crate::json::{Node, Value, parse};
use crate::problem::{Problem, SourceText};

fn tree(text: &str) -> Result<Node, Problem> {
    parse(&Arc::new(SourceText { path: "a.json5".into(), text: text.into() }))
}

/// The text of every key and value, parents first.
fn spans<'a>(text: &'a str, node: &Node) -> Vec<&'a str> {
    let members = node.members().iter().map(|m| [vec![&text[m.key_range.clone()]], spans(text, &m.node)].concat());
    let inside = members.chain(node.items().iter().map(|item| spans(text, item))).flatten();
    [&text[node.range.clone()]].into_iter().chain(inside).collect()
}

#[test]
fn ranges_cover_each_key_and_value_whatever_lies_between() {
    let list = "[+.5/**/,0xF\u{a0},'it\\'s ]', \"\\\\\",null// ' ]\u{2028},[ ],]";
    let object = format!("{{/*/ }} */é\u{2003}:{list},\r\n\t'a:b'/*:*/:true,\\u0061:{{}}}}");
    let text = format!("\u{feff}// {{\n{object} /* end */");
    let values = ["+.5", "0xF", "'it\\'s ]'", "\"\\\\\"", "null", "[ ]", "'a:b'", "true", "\\u0061", "{}"];
    assert_eq!(spans(&text, &tree(&text).unwrap()), [&[object.as_str(), "é", list][..], &values].concat());
}

#[test]
fn all_of_json5_is_read() {
    let root = tree("[0x10, 1e1, 5., -Infinity, 'a\\\nb\\x41\\u00e9\t', { $_: 1, null: 2 }]").unwrap();
    let values: Vec<_> = root.items().iter().map(|item| item.value.clone()).collect();
    assert_eq!(values[..4], [16.0, 10.0, 5.0, f64::NEG_INFINITY].map(Value::Number));
    assert_eq!(values[4], Value::Text("abAé\t".into()));
    assert_eq!(root.items()[5].get("null").unwrap().value, Value::Number(2.0));
}

#[test]
fn what_is_not_json5_is_refused_where_it_goes_wrong() {
    let cases = [
        ("{a-b: 1}", (1, 3)),
        ("{1: 1}", (1, 2)),
        ("[1 2]", (1, 4)),
        ("[1,,2]", (1, 4)),
        ("[01]", (1, 2)),
        ("{a: b}", (1, 5)),
        ("{a: truth}", (1, 8)),
        ("# no\n{}", (1, 1)),
        ("{},", (1, 3)),
        ("{} /* open", (1, 4)),
        ("{\r\n  é: 'a\r\n}", (2, 8)),
        ("\u{feff}{a: “b”}", (1, 5)),
        ("{a: [1,\n", (1, 7)),
        ("", (1, 1)),
    ];
    for (text, (line, column)) in cases {
        let problem = tree(text).expect_err(text);
        assert_eq!((problem.line, problem.column), (Some(line), Some(column)), "{text:?}: {}", problem.message);
    }
}

#[test]
fn each_range_parses_to_its_own_value_in_any_text_that_parses() {
    const PIECES: [&str; 16] =
        ["[", "]", "{a:", "}", ",", ",b:", "1", "-.5", "'x'", "'\\''", "\"'\"", "null", " ", "/*,*/", "//]\n", "\\"];
    fn check(text: &str, node: &Node) {
        let alone = tree(&text[node.range.clone()]).unwrap();
        assert_eq!(spans(&text[node.range.clone()], &alone), spans(text, node), "{text:?}");
        assert_eq!(alone.text(), node.text());
        node.items().iter().chain(node.members().iter().map(|member| &member.node)).for_each(|part| check(text, part));
    }
    let mut random = fastrand::Rng::with_seed(5);
    let mut valid = 0;
    for _ in 0..20_000 {
        let inside: String = (0..random.usize(1..7)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        let text = format!("[{inside}]");
        if let Ok(root) = tree(&text) {
            check(&text, &root);
            valid += 1;
        }
    }
    assert!(valid > 1_000, "only {valid} texts were JSON5");
}
