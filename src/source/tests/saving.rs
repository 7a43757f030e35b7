//! Files as people and their editors really save them.

use super::*;

const FLAG: &str = "{
  kind: 'sprite', // a flag
  anchor: [1, 1],
  keys: { a: '#ff0000', b: 'blue' },
  layers: [{ map: ['ab', 'b.'] }],
}";

#[test]
fn marks_line_ends_tabs_and_spellings_change_nothing() {
    let variants = [
        format!("\u{feff}{FLAG}"),
        FLAG.replace('\n', "\r\n"),
        FLAG.replace('\n', "\r"),
        FLAG.replace("  ", "\t"),
        FLAG.replace("  ", "\u{a0}"),
        FLAG.replace("[1, 1]", "[1.0, 1e0]"),
        FLAG.replace("#ff0000", "#FF0000Ff"),
        FLAG.replace('\'', "\""),
    ];
    for text in variants {
        assert_eq!(still(&object(&text)), still(&object(FLAG)), "{text:?}");
    }
}

#[test]
fn an_accent_is_the_same_whether_it_is_one_character_or_two() {
    for (typed, saved) in [("é", "e\u{301}"), ("e\u{301}", "é")] {
        let sprite = format!(
            "{{ kind: 'sprite', keys: {{ '{saved}': 'caf{typed}', 木: 'caf{saved}' }},
                layers: [{{ map: ['{typed}.木'] }}] }}"
        );
        let site = site(&[
            ("palette.json5", &format!("{{ 'caf{saved}': '#f00' }}")),
            (&format!("objects/le caf{saved}.JSON5"), &sprite),
            (
                &format!("scenes/{saved}t{saved}.json5"),
                &format!("{{ items: [{{ object: 'le caf{typed}', at: {{ px: [0, 0] }} }}] }}"),
            ),
        ]);
        assert_eq!(letters(&still(&clean(site.object(&format!("le caf{typed}"))))), "r.r");
        assert_eq!(clean(site.scene(&format!("{typed}t{typed}"))).scene.entries.len(), 1);
    }
}

#[test]
fn a_variant_and_the_sites_name_match_however_their_accents_are_stored() {
    let group = |name| format!("{{ group: {{ 'data-class': '{name}' }}, items: [] }}");
    let scene = format!("{{ variant: 'été', items: [{}, {}] }}", group("hiver"), group("e\u{301}te\u{301}"));
    let site = site(&[("manifest.json5", "{ name: 'e\u{301}' }"), ("scenes/a.json5", &scene)]);
    assert_eq!(clean(site.scene("a")).scene.variant.as_deref(), Some("e\u{301}te\u{301}"));
    assert_eq!(site.manifest.name, "é");
}

#[test]
fn a_path_that_only_some_systems_would_find_is_explained() {
    let hint = |written: &str, saved: &str| {
        let sprite = format!("{{ kind: 'sprite', image: '../{written}' }}");
        site(&[("objects/a.json5", &sprite), (saved, "")]).object("a").problems[0].hint.clone().unwrap()
    };
    assert_eq!(hint("hero.png", "Hero.PNG"), "did you mean `Hero.PNG`?");
    assert!(hint("é.png", "e\u{301}.png").contains("stores its accents in another way"));
}

#[test]
fn the_palette_is_found_with_an_extension_in_capitals() {
    let files = add(add(Files::in_memory(), "manifest.json5", "{}"), "Palette.JSON", PALETTE);
    assert_eq!(letters(&still(&clean(open(add(files, "objects/a.json5", dot('g'))).object("a")))), "g");
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let utf16: Vec<u8> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line) in [(utf16, 1), (b"{\n title: 'caf\xe9' }".to_vec(), 2)] {
        let loaded = open(add(files(&[]), "scenes/a.json5", bytes)).scene("a");
        assert_eq!((messages(&loaded), loaded.problems[0].line), (vec!["the file is not UTF-8 text"], Some(line)));
    }
}

#[test]
fn a_file_name_that_an_svg_cannot_carry_is_refused() {
    let loaded = site(&[("scenes/a\u{1}.json5", "{}")]).scene("a\u{1}");
    assert_eq!(messages(&loaded), ["the file's path is not UTF-8, or its name has a control character"]);
}
