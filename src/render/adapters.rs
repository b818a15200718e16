//! Which adapters to try, and in what order.

use anyhow::{Result, ensure};
use wgpu::{DeviceType, PowerPreference};

use super::{AdapterSummary, Gpu};

/// One loss is sleep or a driver's update. An adapter goes to the back after this many in a row.
const FAILURES_TO_MOVE_ON: usize = 3;

/// What is known before an adapter is chosen. Each is named as its [`AdapterSummary`] shows.
#[derive(Clone, Debug, Default)]
pub struct AdapterWishes {
    /// Part of a name. No other adapter will do.
    pub only: Option<String>,
    /// Part of a name. It goes first if it is there.
    pub preferred: Option<String>,
    /// Once for each time that it failed.
    pub failed: Vec<String>,
    /// A GPU that was lost may come back, and is worth the wait.
    pub shuns_software: bool,
}

pub fn is_named(adapter: &str, part: &str) -> bool {
    adapter.to_lowercase().contains(&part.trim().to_lowercase())
}

impl AdapterWishes {
    /// Without a name, `WGPU_ADAPTER_NAME` may give one.
    pub fn only(name: Option<&str>) -> Self {
        let from_env = || std::env::var("WGPU_ADAPTER_NAME").ok();
        Self {
            only: name.map(str::to_owned).or_else(from_env),
            ..Self::default()
        }
    }

    /// The places in `listed` of those to try, in turn. There is at least one.
    pub fn order(&self, listed: &[AdapterSummary]) -> Result<Vec<usize>> {
        let names: Vec<String> = listed.iter().map(AdapterSummary::to_string).collect();
        let is_called = |part: &Option<String>, place: usize| {
            part.as_ref().map(|part| is_named(&names[place], part))
        };
        let mut places: Vec<usize> = (0..listed.len()).collect();
        places.retain(|&place| !(self.shuns_software && listed[place].software));
        ensure!(!places.is_empty(), Gpu::NO_ADAPTER);
        places.retain(|&place| is_called(&self.only, place) != Some(false));
        ensure!(
            !places.is_empty(),
            "no adapter is named like {:?}; choose from: {}",
            self.only.as_deref().unwrap_or_default(),
            names.join("; ")
        );
        places.sort_by_key(|&place| {
            let failures = self.failed.iter().filter(|name| **name == names[place]);
            let is_preferred = is_called(&self.preferred, place) == Some(true);
            (failures.count() / FAILURES_TO_MOVE_ON, !is_preferred)
        });
        Ok(places)
    }
}

/// Those that can draw to `surface`, in the order in which wgpu would choose them.
pub async fn list(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Vec<wgpu::Adapter> {
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    // A browser shows one adapter, and WebGL2 none without its canvas.
    if cfg!(target_arch = "wasm32") {
        let options = wgpu::RequestAdapterOptions {
            power_preference,
            compatible_surface: surface,
            ..Default::default()
        };
        return Vec::from_iter(instance.request_adapter(&options).await);
    }
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        _ if power_preference == PowerPreference::None => 0,
        DeviceType::IntegratedGpu if power_preference == PowerPreference::LowPower => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other => 3,
        DeviceType::VirtualGpu => 4,
        DeviceType::Cpu => 5,
    });
    adapters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laptop() -> [AdapterSummary; 3] {
        ["Fast", "Frugal", "llvmpipe"].map(|name| AdapterSummary {
            adapter: name.to_owned(),
            backend: "vulkan",
            software: name == "llvmpipe",
            ..Default::default()
        })
    }

    #[test]
    fn a_preferred_adapter_goes_first_until_it_keeps_failing() {
        let mut wishes = AdapterWishes::default();
        assert_eq!(wishes.order(&laptop()).unwrap(), [0, 1, 2]);
        wishes.preferred = Some("gone".to_owned());
        assert_eq!(wishes.order(&laptop()).unwrap(), [0, 1, 2]);
        wishes.preferred = Some("FRUGAL".to_owned());
        wishes.failed = vec!["Frugal, vulkan".to_owned(); 2];
        assert_eq!(wishes.order(&laptop()).unwrap(), [1, 0, 2]);
        wishes.failed.push("Frugal, vulkan".to_owned());
        assert_eq!(wishes.order(&laptop()).unwrap(), [0, 2, 1]);
        wishes.shuns_software = true;
        assert_eq!(wishes.order(&laptop()).unwrap(), [0, 1]);
    }

    #[test]
    fn an_adapter_that_is_asked_for_by_name_has_no_stand_in() {
        let order = |name| AdapterWishes::only(Some(name)).order(&laptop());
        assert_eq!(order("frugal").unwrap(), [1]);
        let refusal = order("abacus").unwrap_err().to_string();
        assert!(refusal.contains("abacus") && refusal.contains("Fast, vulkan; Frugal"));
    }
}
