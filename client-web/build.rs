//! Drops the comments of the files under `assets/`, compresses the files, names their version, and writes the
//! tables that the crate includes.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

/// Each file's contents, by its path under `assets/`.
type Files = BTreeMap<String, Vec<u8>>;

/// Writes `version`, `assets.rs` and `pages.rs` into cargo's output folder.
fn main() -> io::Result<()> {
    writeln!(io::stdout(), "cargo::rerun-if-changed=assets")?;
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo names an output folder"));
    let mut files = Files::new();
    collect(Path::new("assets"), "", &mut files)?;
    for (path, bytes) in &mut files {
        if path.ends_with(".js") || path.ends_with(".css") {
            *bytes = without_comments(str::from_utf8(bytes).map_err(io::Error::other)?).into_bytes();
        }
    }
    let version = version(&files);
    let template =
        String::from_utf8(files.remove("index.html").ok_or(io::ErrorKind::NotFound)?).map_err(io::Error::other)?;
    let pages = ["", "../", "../../"].map(|up| page(&template, &format!("{up}assets/{version}"), &files));
    embed(&out, "pages", pages.iter().map(|page| ("index.html", page.as_bytes())))?;
    embed(&out, "assets", files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())))?;
    fs::write(out.join("version"), version)
}

/// Reads a folder's files recursively, and skips the hidden and backup files that editors leave there.
fn collect(folder: &Path, prefix: &str, files: &mut Files) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        }
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else {
            files.insert(format!("{prefix}{name}"), fs::read(entry.path())?);
        }
    }
    Ok(())
}

/// Empties the lines that hold nothing but a block comment, which are a third of the download. Lines keep their numbers.
///
/// This reads no syntax, so no line inside a string or another comment may start with `/*`. `tests/assets.spec.js`
/// parses each file before and after, and fails if more than comments was lost.
fn without_comments(source: &str) -> String {
    let mut kept = String::new();
    let mut is_in_comment = false;
    for line in source.lines() {
        is_in_comment |= line.trim_start().starts_with("/*");
        if !is_in_comment {
            kept += line;
        } else if let Some((_, code)) = line.split_once("*/") {
            is_in_comment = false;
            kept += code;
        }
        kept.push('\n');
    }
    kept
}

/// A hash of every path and every byte.
fn version(files: &Files) -> String {
    let mut hash = Sha256::new();
    for (path, bytes) in files {
        hash.update(format!("{path}\0{}\0", bytes.len()));
        hash.update(bytes);
    }
    hash.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Fills in the page's template, given the relative path from the page's address to the assets. It preloads every
/// module but those in a folder that has an `index.js`, which the page loads on demand.
fn page(template: &str, assets: &str, files: &Files) -> String {
    let is_on_demand =
        |path: &str| path.split_once('/').is_some_and(|(folder, _)| files.contains_key(&format!("{folder}/index.js")));
    let modules = files.keys().filter(|path| path.ends_with(".js") && !is_on_demand(path));
    let preloads: String =
        modules.map(|path| format!(r#"<link rel="modulepreload" href="{assets}/{path}">"#)).collect();
    template.replace("{{assets}}", assets).replace("{{preloads}}", &preloads)
}

/// Writes each file plain and compressed, and an array expression that includes them all.
fn embed<'a>(out: &Path, table: &str, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<()> {
    let mut rows = String::new();
    for (number, (path, plain)) in files.enumerate() {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(plain)?;
        let include = |suffix: &str, bytes: &[u8]| {
            let name = format!("{table}-{number}{suffix}");
            fs::write(out.join(&name), bytes)
                .map(|()| format!(r#"include_bytes!(concat!(env!("OUT_DIR"), "/{name}"))"#))
        };
        let plain = include("", plain)?;
        let gzip = include(".gz", &encoder.finish()?)?;
        rows += &format!("    Asset {{ path: {path:?}, plain: {plain}, gzip: {gzip} }},\n");
    }
    fs::write(out.join(format!("{table}.rs")), format!("[\n{rows}]\n"))
}
