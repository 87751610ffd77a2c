//! Identities in one column of a table, as spreadsheets and databases export it.

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::list::{self, check_name, trim};
use super::quote;

const DELIMITERS: [u8; 3] = *b",;\t";
/// How the row that sums up a table starts.
const TOTALS: [&str; 5] = ["grand total", "subtotal", "sum", "total", "totals"];

/// The identities under the heading `column`.
pub fn parse(contents: &[u8], column: &str, literal: bool) -> Result<Vec<String>> {
    let text = list::lines(contents)?.flat_map(|line| [line, "\n"]).collect::<String>();
    let column = trim(column).to_lowercase();
    let is_column = |cell: &str| !cell.is_empty() && cell.to_lowercase() == column;
    // The delimiter is the one that makes a cell of the heading.
    let found = DELIMITERS.iter().find_map(|&delimiter| {
        let mut rows = rows(&text, delimiter);
        Some((find_heading(&mut rows, is_column)?, rows, delimiter))
    });
    let Some((heading, rows, delimiter)) = found else {
        let first = text.lines().map(trim).find(|line| !line.is_empty()).context("it is empty")?;
        bail!("it has no heading that matches --column; its first line is {}", quote(first));
    };
    let places: Vec<_> = (0..heading.len()).filter(|&index| is_column(&heading[index])).collect();
    let [place] = places[..] else { bail!("several of its headings match --column") };

    let mut names = Vec::new();
    // Joining files repeats the heading.
    for (number, row) in rows.filter(|(_, row)| *row != heading) {
        let check = || {
            let (cells, expected) = (row.len(), heading.len());
            ensure!(cells == expected, "the heading has {expected} cells, but this row {cells}");
            ensure!(!row.iter().any(is_column) || literal, "it may be another heading");
            let first = row.iter().find(|cell| !cell.is_empty()).unwrap_or_default();
            ensure!(
                literal || !TOTALS.contains(&first.trim_end_matches(':').to_lowercase().as_str()),
                "it may be a total; remove it or, if it holds an identity, add --literal"
            );
            check_name(&row[place], literal)?;
            // A quote that is left open takes the rows below into its cell.
            let holds_row = |cell: &str| {
                cell.contains('\n') && cell.split(char::from(delimiter)).count() >= cells
            };
            ensure!(
                literal || !row.iter().any(holds_row),
                "a quote may be left open, as a cell seems to hold the next row; close it or, if \
                 that is one cell, add --literal"
            );
            Ok(())
        };
        check().with_context(|| format!("line {number}"))?;
        names.push(row[place].to_owned());
    }
    ensure!(!names.is_empty(), "it has a heading but no rows");
    Ok(names)
}

/// The first row that has the column, if those above it are titles, which fill fewer cells.
fn find_heading(
    rows: impl Iterator<Item = (u64, StringRecord)>,
    is_column: impl Fn(&str) -> bool,
) -> Option<StringRecord> {
    let mut widest_title = 0;
    for (_, row) in rows {
        let filled = row.iter().filter(|cell| !cell.is_empty()).count();
        if row.iter().any(&is_column) {
            return (filled > widest_title).then_some(row);
        }
        widest_title = widest_title.max(filled);
    }
    None
}

/// The rows that are not blank, trimmed, each with the number of its line.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let rows = builder.from_reader(text.as_bytes()).into_records().map(|row| {
        let row = row.expect("UTF-8 in memory, in rows of any length, always reads");
        // A row's position is before the empty lines that precede it.
        let number = row.position().map_or(0, |position| {
            let rest = text.as_bytes().iter().skip(position.byte() as usize);
            position.line() + rest.take_while(|&&byte| byte == b'\n').count() as u64
        });
        (number, row.iter().map(trim).collect::<StringRecord>())
    });
    rows.filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()))
}
