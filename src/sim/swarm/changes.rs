//! Which records have changed since some earlier tick, for whoever keeps a copy of them.
//!
//! A block is rewritten whole when it steers, which `written_at` shows. In between, a record
//! changes only when the light stops its boo, the boo comes back or another takes its place, and
//! each of those sets its bit in `held`.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::Vec2;

use super::{BLOCK, Record, Swarm, age, scalar};

/// Tells a swarm from its clones, which may take other turns from then on.
#[derive(Debug)]
pub(super) struct Lineage(u32);

impl Default for Lineage {
    fn default() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// One swarm at one tick.
#[derive(Clone, Copy, Debug)]
pub struct Version {
    lineage: u32,
    tick: u32,
}

impl Swarm {
    pub fn version(&self) -> Version {
        Version {
            lineage: self.lineage.0,
            tick: self.tick,
        }
    }

    /// The records as they are stored, padded to whole blocks.
    pub fn records(&self) -> &[[Record; BLOCK]] {
        bytemuck::cast_slice(&self.records.blocks)
    }

    /// For each block, the tick that its records are of.
    pub fn written_at(&self) -> &[u32] {
        &self.written_at
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn field(&self) -> Vec2 {
        self.field
    }

    /// A bit for each record of the block that may differ from what it was in `copy`.
    #[inline]
    pub fn changed_since(&self, copy: Version, block: usize) -> u64 {
        if copy.lineage != self.lineage.0 || age(self.written_at[block], copy.tick) <= 0 {
            return u64::MAX;
        }
        self.held.get(block).copied().unwrap_or(u64::MAX)
    }

    /// Makes `held` cover every block. A tick then keeps it true.
    pub(super) fn note_held_boos(&mut self) {
        let unknown = &self.records.blocks[self.held.len()..];
        (self.held).extend(unknown.iter().map(|block| scalar::held(&block.0)));
    }
}
