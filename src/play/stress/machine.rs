//! What a report says of the machine, and how large a swarm its memory holds.

use serde::Serialize;

use crate::sim::{
    memory,
    swarm::{BYTES_PER_BOO, MAX_BOOS},
};

/// For everything but the swarm: the driver, the atlas and the frames in flight.
const OTHER_BYTES: u64 = 256 << 20;
/// A boo's line of a report.
const COPY_BYTES_PER_BOO: usize = 12;
/// Unculled, its record is also on its way to the GPU, and on a GPU that shares the memory.
const UNCULLED_BYTES_PER_BOO: usize = 28;
/// A smaller swarm needs less memory than the rest of the program, and is not worth a check.
pub const LEAST_BOOS_CHECKED: usize = 1_000_000;

/// The largest swarm that the free memory holds.
pub fn most_boos(is_unculled: bool) -> usize {
    let bytes_per_boo =
        BYTES_PER_BOO + COPY_BYTES_PER_BOO + UNCULLED_BYTES_PER_BOO * usize::from(is_unculled);
    let boos = memory::free_bytes().map_or(u64::MAX, |free| {
        free.saturating_sub(OTHER_BYTES) / bytes_per_boo as u64
    });
    (boos.min(MAX_BOOS as u64) as usize).max(LEAST_BOOS_CHECKED)
}

#[derive(Clone, Debug, Serialize)]
pub struct Machine {
    /// On a page, the browser's user agent.
    pub os: String,
    /// A browser does not tell.
    pub processor: Option<String>,
    pub cores: Option<usize>,
}

impl Machine {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn this() -> Self {
        let mut system = sysinfo::System::new();
        system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
        let os = sysinfo::System::long_os_version().unwrap_or(std::env::consts::OS.to_owned());
        Self {
            os: format!("{os}, {}", std::env::consts::ARCH),
            processor: system
                .cpus()
                .first()
                .map(|cpu| cpu.brand().trim().to_owned()),
            cores: std::thread::available_parallelism().ok().map(usize::from),
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub fn this() -> Self {
        let navigator =
            js_sys::Reflect::get(&js_sys::global(), &"navigator".into()).unwrap_or_default();
        let ask = |name: &str| js_sys::Reflect::get(&navigator, &name.into()).unwrap_or_default();
        Self {
            os: ask("userAgent").as_string().unwrap_or_default(),
            processor: None,
            cores: ask("hardwareConcurrency")
                .as_f64()
                .map(|cores| cores as usize),
        }
    }
}
