use super::parse::size;

#[test]
fn sizes_take_units_in_any_case_with_or_without_a_space() {
    let sizes = [
        ("12", 12),
        ("12 B", 12),
        ("768 kB", 768_000),
        ("768KB", 768_000),
        (" 100 kib ", 102_400),
        ("2 MB", 2_000_000),
        ("1.5MiB", 1_572_864),
        ("1.001 kB", 1001),
        ("0.3 KiB", 307),
        ("90_000", 90_000),
        ("25\u{a0}kB", 25_000),
    ];
    for (text, bytes) in sizes {
        assert_eq!(size(text), Some(bytes), "{text}");
    }
}

#[test]
fn what_is_no_size_is_refused() {
    for text in ["", "kB", "-1", "1,5 kB", "1.2.3", "12 k", "1e3", "12 kB x", "99999999999999999 MiB"] {
        assert_eq!(size(text), None, "{text}");
    }
}
