//! The Markdown tables of a page in `docs/performance`.

use std::fs;

use anyhow::{Context, Result};

pub struct Table {
    pub headings: Vec<String>,
    /// The first cell of a row is its name.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The first table of `page` after the text `mark`.
    pub fn after(page: &str, mark: &str) -> Result<Self> {
        let text = fs::read_to_string(crate::root().join("docs/performance").join(page))?;
        let (_, text) = text.split_once(mark).with_context(|| format!("{page} lacks {mark:?}"))?;
        let is_row = |line: &&str| line.starts_with('|');
        let lines = text.lines().skip_while(|line| !is_row(line)).take_while(is_row);
        let cells = |line: &str| line[1..].split('|').map(|cell| cell.trim().into()).collect();
        let mut rows = lines.map(cells);
        Ok(Self { headings: rows.next().context("no table")?, rows: rows.skip(1).collect() })
    }

    /// The place of the first row whose name starts with `name`.
    pub fn row(&self, name: &str) -> Result<usize> {
        let place = self.rows.iter().position(|row| row[0].starts_with(name));
        place.with_context(|| format!("no row is named {name:?}"))
    }

    pub fn cell(&self, row: usize, heading: &str) -> Result<&str> {
        let column = self.headings.iter().position(|found| found.starts_with(heading));
        Ok(&self.rows[row][column.with_context(|| format!("no column is named {heading:?}"))?])
    }

    /// The number that a cell starts with.
    pub fn number(&self, row: usize, heading: &str) -> Result<f64> {
        let cell = self.cell(row, heading)?;
        let number = cell.split(' ').next().unwrap_or_default().replace(',', "").parse();
        number.with_context(|| format!("{:?} has no figure for {heading}", self.rows[row][0]))
    }
}
