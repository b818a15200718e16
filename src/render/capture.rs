//! Capturing a frame in RenderDoc. With no window nothing is presented, so RenderDoc has to be
//! told where a frame begins and ends.

use std::{fs::File, ptr::null};

use anyhow::{Context, Result, bail};
use renderdoc::{RenderDoc, V112};

pub struct Capturer(RenderDoc<V112>);

impl Capturer {
    /// `None` unless RenderDoc started this program.
    pub fn find() -> Option<Self> {
        RenderDoc::new().ok().map(Self)
    }

    /// Copies a capture of all that `draw` asks of the GPU into `file`.
    pub fn capture(&mut self, file: &mut File, draw: impl FnOnce() -> Result<()>) -> Result<()> {
        // RenderDoc adds to any name that it is given, and writes in place.
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let template = folder.path().join("boo");
        let Some(template) = template.to_str() else {
            bail!("RenderDoc cannot write in {}", folder.path().display());
        };
        self.0.set_capture_file_path_template(template);
        let earlier = self.0.get_num_captures();
        self.0.start_frame_capture(null(), null());
        let drawn = draw();
        self.0.end_frame_capture(null(), null());
        drawn?;
        let (path, _) = (self.0.get_capture(earlier))
            .context("RenderDoc captured nothing; try another --backend")?;
        let copied = File::open(path).and_then(|mut capture| std::io::copy(&mut capture, file));
        copied.map(drop).context("cannot copy RenderDoc's capture")
    }
}
