//! The architecture page says true things about the source.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn the_map_of_a_signature_names_functions_in_their_files() {
    let page = include_str!("../../../../docs/architecture.md");
    let section = page.split("\n## ").find(|text| text.starts_with("Reading a signature")).unwrap();
    let rows: Vec<_> = section.lines().filter(|line| line.starts_with('|')).skip(2).collect();
    assert!(rows.len() > 10);
    for row in rows {
        let cells: Vec<_> = row.split('|').map(|cell| cell.replace([' ', '`'], "")).collect();
        let [functions, files] = [2, 3].map(|i| cells[i].split(';').collect::<Vec<_>>());
        assert_eq!(functions.len(), files.len(), "{row}");
        for (functions, file) in functions.into_iter().zip(files) {
            let folder = if file.contains('/') { "" } else { "protocol/double_odd" };
            let text = read_to_string(source().join(folder).join(file)).expect(file);
            for name in functions.split(',') {
                let is_there = ['(', '<'].iter().any(|c| text.contains(&format!("fn {name}{c}")));
                assert!(is_there, "{file} has no {name}");
            }
        }
    }
}

/// Each Rust file below `folder` that is no test, with its path from `src`.
fn files(folder: &Path) -> Vec<(String, String)> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let name = path.strip_prefix(source()).unwrap().to_str().unwrap().replace('\\', "/");
        match name {
            _ if name.contains("test") => Vec::new(),
            _ if path.is_dir() => files(&path),
            _ if name.ends_with(".rs") => vec![(name, read_to_string(path).unwrap())],
            _ => Vec::new(),
        }
    };
    paths.flat_map(read).collect()
}

#[test]
fn only_the_backend_names_hardware_and_only_the_engine_dispatches() {
    let files = files(&source());
    assert!(files.len() > 100);
    for (name, text) in files.iter().filter(|(name, _)| !name.starts_with("backend/")) {
        assert!(name.starts_with("curve/engine/") || !text.contains("dispatch!"), "{name}");
        for line in text.lines().filter(|line| line.contains("cfg") && !line.contains("///")) {
            let hardware = ["target_arch", "x86", "adx", "avx", "ifma", "cortex"];
            assert!(!hardware.iter().any(|word| line.contains(word)), "{name}: {line}");
        }
    }
}
