//! Verdicts on the wire, from this version and from others.

use oddclusters_protocol::{Grade, Seat, Square, Verdict};
use serde_json::json;

#[test]
fn a_verdict_says_whether_it_is_exact_and_grades_a_costly_move() {
    let mut verdict = Verdict::new(41, Seat::First, Square::new(4, 6), -2.0);
    (verdict.better, verdict.cost) = (Some(Square::new(7, 7)), 4.0);
    (verdict.exact, verdict.grade) = (true, Some(Grade::Blunder));
    let wire = json!({
        "number": 41, "seat": 0, "square": [4, 6], "value": -2.0, "better": [7, 7], "cost": 4.0,
        "exact": true, "grade": "blunder"
    });
    assert_eq!(json!(verdict), wire);
    assert_eq!(serde_json::from_value::<Verdict>(wire).unwrap(), verdict);
}

#[test]
fn an_earlier_versions_verdict_is_an_estimate_and_a_later_versions_grade_is_unknown() {
    let mut wire = json!({"number": 1, "seat": 0, "square": [2, 3], "value": 0.5, "better": null, "cost": 0.0});
    let read = |wire| serde_json::from_value::<Verdict>(wire).unwrap();
    assert_eq!(read(wire.clone()), Verdict::new(1, Seat::First, Square::new(2, 3), 0.5));
    wire["grade"] = json!("brilliancy");
    assert_eq!(read(wire).grade, Some(Grade::Unknown));
}
