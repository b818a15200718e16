//! A zip's files are held as if it were a folder. None is ever written to a disk.

use std::{io::Read, path::Path};

use anyhow::{Result, anyhow, bail, ensure};
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::{Bundle, may_belong};
use crate::files::MAX_FILE_BYTES;

fn damaged(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the zip is damaged or cut short ({error}); copy or download it again")
}

impl Bundle {
    pub(super) fn unzip(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        for entry in archive.entries() {
            let entry = entry.map_err(damaged)?;
            let name = String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/");
            let name = name.trim_start_matches("./").trim_start_matches('/');
            let (member, size) = (path.join(name), entry.uncompressed_size_hint());
            let bytes = match may_belong(name) {
                true if !self.count(&member, size.try_into().unwrap_or(usize::MAX)) => break,
                true => inflate(&archive, &entry),
                false => continue,
            };
            match bytes {
                Ok(bytes) => {
                    self.sort(&member, &bytes, false);
                    self.held.insert(&member, bytes);
                }
                Err(error) => self
                    .failures
                    .push(error.context(member.display().to_string())),
            }
        }
        Ok(())
    }
}

fn inflate(archive: &ZipSliceArchive<&[u8]>, entry: &ZipFileHeaderRecord) -> Result<Vec<u8>> {
    const ADVICE: &str = "unpack the zip, and open its folder";
    ensure!(!entry.flags().is_encrypted(), "it has a password; {ADVICE}");
    let packed = archive.get_entry(entry.wayfinder()).map_err(damaged)?;
    let reader: Box<dyn Read> = match entry.compression_method() {
        CompressionMethod::STORE => Box::new(packed.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.data())),
        other => bail!("it is packed by {other}, which the game cannot read; {ADVICE}"),
    };
    let (mut bytes, most) = (
        Vec::new(),
        entry.uncompressed_size_hint().min(MAX_FILE_BYTES as u64),
    );
    let mut checked = packed.verifying_reader(reader).take(most + 1);
    checked.read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

/// For the tests and the fuzzer.
#[cfg(not(target_arch = "wasm32"))]
pub fn zipped(files: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for &(name, mut bytes) in files {
        let file = archive
            .new_file(name)
            .compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start()?;
        let deflater = flate2::write::DeflateEncoder::new(&mut entry, Default::default());
        let mut writer = config.wrap(deflater);
        std::io::copy(&mut bytes, &mut writer)?;
        let (deflater, descriptor) = writer.finish()?;
        deflater.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}
