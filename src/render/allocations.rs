//! Freeing a short-lived renderer's memory at once. On WebGPU a texture that is merely dropped
//! waits for the garbage collector, which does not know how large it is.

use std::sync::{Arc, Mutex, Weak};

use super::Gpu;

pub enum Allocation {
    Buffer(wgpu::Buffer),
    Texture(wgpu::Texture),
}

/// Where a [`Gpu`] notes what it makes, if anything is listening.
#[derive(Clone, Default)]
pub struct Ledger(Weak<Mutex<Vec<Allocation>>>);

impl Ledger {
    pub fn note(&self, allocation: Allocation) {
        if let Some(list) = self.0.upgrade()
            && let Ok(mut list) = list.lock()
        {
            list.push(allocation);
        }
    }
}

/// The buffers and textures made through one [`Gpu`], which are destroyed when this is dropped.
#[derive(Default)]
pub struct Allocations(Arc<Mutex<Vec<Allocation>>>);

impl Allocations {
    pub fn of(gpu: &mut Gpu) -> Self {
        let allocations = Self::default();
        gpu.ledger = Ledger(Arc::downgrade(&allocations.0));
        allocations
    }
}

impl Drop for Allocations {
    fn drop(&mut self) {
        for allocation in self.0.lock().iter().flat_map(|list| list.iter()) {
            match allocation {
                Allocation::Buffer(buffer) => buffer.destroy(),
                Allocation::Texture(texture) => texture.destroy(),
            }
        }
    }
}
