//! Faults on demand, so that tests can see a real window recover from what only hardware does.
//! In a debug build, `BOO_FAULTS=20:lost,40:device` makes those happen at those frames.
//! `0:stay` makes the menus' Quit do nothing, for a test that presses keys at random.

pub struct Faults {
    frame: u32,
    planned: Vec<(u32, String)>,
}

impl Faults {
    pub fn from_env() -> Self {
        let plan = std::env::var("BOO_FAULTS")
            .ok()
            .filter(|_| cfg!(debug_assertions))
            .unwrap_or_default();
        let faults = plan.split(',').filter_map(|fault| fault.split_once(':'));
        let planned =
            faults.filter_map(|(frame, name)| Some((frame.parse().ok()?, name.to_owned())));
        Self {
            frame: 0,
            planned: planned.collect(),
        }
    }

    pub fn forbids_quitting(&self) -> bool {
        self.planned.iter().any(|(_, name)| name == "stay")
    }

    /// What the surface should pretend to answer for the next frame, if anything.
    pub fn next(&mut self, device: &wgpu::Device) -> Option<wgpu::CurrentSurfaceTexture> {
        self.frame = self.frame.wrapping_add(1);
        let (_, name) = self
            .planned
            .iter()
            .find(|(frame, _)| *frame == self.frame)?;
        eprintln!("boo: injected fault: {name}");
        match name.as_str() {
            "outdated" => return Some(wgpu::CurrentSurfaceTexture::Outdated),
            "lost" => return Some(wgpu::CurrentSurfaceTexture::Lost),
            "crash" => panic!("an injected crash"),
            "device" => lose(device),
            "present" => return None,
            _ => {}
        }
        Some(wgpu::CurrentSurfaceTexture::Timeout)
    }

    /// `present` loses the device once its frame is drawn. Says whether that frame is lost with it.
    pub fn spoils_present(&self, device: &wgpu::Device) -> bool {
        let is_due = |(frame, name): &(u32, String)| *frame == self.frame && name == "present";
        self.planned
            .iter()
            .any(is_due)
            .then(|| lose(device))
            .is_some()
    }
}

fn lose(device: &wgpu::Device) {
    device.destroy();
    let _ = device.poll(wgpu::PollType::wait_indefinitely());
}
