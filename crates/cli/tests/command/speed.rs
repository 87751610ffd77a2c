//! The shape of the speed report. Its figures belong to the machine.

use crate::support::{Folder, SCHEMES};

#[test]
fn speed_names_the_backend_and_times_each_scheme() {
    let report = Folder::empty().run("speed").ok();
    assert!(report.starts_with(&format!("backend: {}\n", oddcurve::backend_name())));
    let rows: Vec<Vec<_>> =
        report.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["scheme", "keygen", "sign", "verify", "exchange"]);
    assert_eq!(rows[1..].iter().map(|row| row[0]).collect::<Vec<_>>(), SCHEMES);
    for row in &rows[1..] {
        let times = row[1..].iter().map(|cell| cell.parse::<f64>().unwrap());
        assert_eq!(times.filter(|&time| time > 0.0).count(), 4);
    }
}
