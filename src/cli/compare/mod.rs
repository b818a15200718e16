//! `boo compare`.

mod measures;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use self::measures::{Change, Measure, Verdict, measures, workload};
use super::{Usage, output};
use crate::{
    files::{MAX_FILE_BYTES, disk, report::SavedReport},
    play::stress::short_number,
};

const MOST_REPORTS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The first is what the others are held against
    #[arg(required = true, num_args = 2..=MOST_REPORTS, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 1 if a later one is slower by more than this, and by more than the noise
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fail_over: Option<f64>,
    /// Print the comparison as JSON
    #[arg(long)]
    json: bool,
}

fn parse_percent(typed: &str) -> Result<f64> {
    let percent = typed.trim().trim_end_matches('%').trim().parse().ok();
    percent
        .filter(|percent| (0.0..=1e6).contains(percent))
        .context("it must be a percentage, such as 10 or 10%")
}

#[derive(Serialize)]
struct Comparison {
    passed: bool,
    fail_over: Option<f64>,
    reports: Vec<Column>,
}

#[derive(Serialize)]
struct Column {
    file: String,
    adapter: String,
    backend: String,
    driver: String,
    release: Option<String>,
    date: Option<String>,
    measures: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    #[serde(flatten)]
    measure: Measure,
    /// Against the first report.
    #[serde(flatten)]
    change: Option<Change>,
}

pub fn run(args: Args) -> Result<()> {
    let read = |path: &PathBuf| {
        let (bytes, file) = (
            disk::read(path, MAX_FILE_BYTES)?,
            path.display().to_string(),
        );
        let report = SavedReport::parse(&bytes).map_err(|problem| problem.in_file(&file))?;
        Ok((file, report))
    };
    let reports = args.files.iter().map(read).collect::<Result<Vec<_>>>()?;
    check_alike(&reports).map_err(Usage)?;

    let first = measures(&reports[0].1);
    let column = |(nth, (file, report)): (usize, (String, SavedReport))| {
        let cell = |measure: Measure| {
            let baseline = first
                .iter()
                .find(|other| nth > 0 && other.name == measure.name);
            let change = baseline.and_then(|baseline| measure.against(baseline, args.fail_over));
            Cell { measure, change }
        };
        Column {
            file,
            measures: measures(&report).into_iter().map(cell).collect(),
            adapter: report.adapter,
            backend: report.backend,
            driver: report.driver,
            release: report.release,
            date: report.date,
        }
    };
    let columns = Vec::from_iter(reports.into_iter().enumerate().map(column));
    let failures = Vec::from_iter(columns.iter().flat_map(Column::failures));
    let comparison = Comparison {
        passed: failures.is_empty(),
        fail_over: args.fail_over,
        reports: columns,
    };
    match args.json {
        true => output::print_json(&comparison)?,
        false => output::print(table(&comparison.reports))?,
    }
    ensure!(comparison.passed, failures.join("; "));
    Ok(())
}

fn check_alike(reports: &[(String, SavedReport)]) -> Result<()> {
    let (first_file, first) = &reports[0];
    for (file, report) in reports {
        if let Some(why) = &report.stopped {
            return Err(anyhow!(
                "{file} is unfinished ({}), so it cannot be compared",
                why.escape_debug()
            ));
        }
        for ((what, first), (_, own)) in workload(first).into_iter().zip(workload(report)) {
            let [first, own] = [first, own].map(|value| value.escape_debug().to_string());
            ensure!(
                first == own,
                "the workloads differ: {what} is {first} in {first_file}, and {own} in {file}"
            );
        }
    }
    Ok(())
}

impl Column {
    fn failures(&self) -> impl Iterator<Item = String> {
        self.measures.iter().filter_map(|cell| {
            let change = cell.change.as_ref().filter(|change| change.fails)?;
            Some(format!(
                "{} is {:.1}% slower in {}",
                self.file, change.slower_percent, cell.measure.name
            ))
        })
    }
}

impl Cell {
    fn text(&self) -> String {
        let value = short_number(self.measure.value);
        let Some(change) = &self.change else {
            return value;
        };
        let size = change.slower_percent.abs();
        match change.verdict {
            Verdict::Slower => format!("{value} ({size:.1}% slower)"),
            Verdict::Faster => format!("{value} ({size:.1}% faster)"),
            Verdict::Same if change.noise_percent > 0.0 => {
                format!("{value} (within noise of {:.1}%)", change.noise_percent)
            }
            Verdict::Same => format!("{value} (the same)"),
        }
    }
}

fn table(columns: &[Column]) -> String {
    let row = |name: &str, text: &dyn Fn(&Column) -> String| {
        let cells = [name.to_owned()]
            .into_iter()
            .chain(columns.iter().map(text));
        Vec::from_iter(cells.map(|cell| cell.replace(char::is_control, "?")))
    };
    let mut rows = vec![
        row("", &|column| column.file.clone()),
        row("adapter", &|column| {
            format!("{} ({})", column.adapter, column.backend)
        }),
        row("driver", &|column| column.driver.clone()),
        row("release", &|column| {
            column.release.clone().unwrap_or("the first".to_owned())
        }),
        row("date", &|column| column.date.clone().unwrap_or_default()),
    ];
    rows.extend(columns[0].measures.iter().map(|Cell { measure, .. }| {
        row(
            format!("{} {}", measure.name, measure.unit).trim(),
            &|column| {
                let cell = column
                    .measures
                    .iter()
                    .find(|cell| cell.measure.name == measure.name);
                cell.map(Cell::text).unwrap_or_default()
            },
        )
    }));
    let width = |nth: usize| {
        rows.iter()
            .map(|row| row[nth].chars().count())
            .max()
            .unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .enumerate()
            .map(|(nth, cell)| format!("{cell:<0$}   ", width(nth).min(200)));
        cells.collect::<String>().trim_end().to_owned()
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
