//! The embedded files: whole, small, and linked from the page.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::Asset;

/// The files that every visit loads: all but those in a folder that has an `index.js`.
fn first_load() -> impl Iterator<Item = &'static Asset> {
    let has_index = |folder: &str| Asset::find(&format!("{folder}/index.js")).is_some();
    Asset::ALL.iter().filter(move |asset| !asset.path.split_once('/').is_some_and(|(folder, _)| has_index(folder)))
}

#[test]
fn the_first_load_is_under_80_kb() {
    let bytes: usize = first_load().chain([&Asset::PAGES[1]]).map(|asset| asset.gzip.len()).sum();
    println!("the first load is {bytes} bytes in {} files", first_load().count() + 1);
    assert!(bytes < 80_000, "{bytes} bytes");
}

#[test]
fn a_script_loses_its_comments_and_keeps_its_line_numbers() {
    let embedded = str::from_utf8(Asset::find("app.js").unwrap().plain).unwrap();
    let source = include_str!("../assets/app.js");
    let class_line =
        |text: &str| text.lines().position(|line| line == "export class App extends EventTarget {").unwrap();
    assert!(source.contains("@param") && !embedded.contains("@param"));
    assert_eq!(class_line(embedded), class_line(source));
}

#[test]
fn every_file_has_a_type_and_decompresses_to_itself() {
    for asset in Asset::ALL.iter().chain(&Asset::PAGES) {
        let mut bytes = Vec::new();
        GzDecoder::new(asset.gzip).read_to_end(&mut bytes).unwrap();
        assert!(bytes == asset.plain, "{}", asset.path);
        assert_ne!(asset.media_type(), "application/octet-stream", "{}", asset.path);
    }
}

#[test]
fn each_page_preloads_the_first_loads_modules_by_a_relative_path() {
    for (depth, page) in Asset::PAGES.iter().enumerate() {
        let html = str::from_utf8(page.plain).unwrap();
        assert!(!html.contains("{{") && !html.contains("/players/"), "{html}");
        for module in first_load().filter(|asset| asset.path.ends_with(".js")) {
            let link =
                format!(r#"modulepreload" href="{}assets/{}/{}""#, "../".repeat(depth), Asset::VERSION, module.path);
            assert!(html.contains(&link), "{link}");
        }
    }
}
