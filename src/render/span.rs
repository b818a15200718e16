//! The spans of `boo stress --trace`.

/// Times the rest of the block that it stands in. With no trace being taken it costs one load and
/// a branch, and on a page nothing.
macro_rules! span {
    ($name:literal) => {
        #[cfg(not(target_arch = "wasm32"))]
        let _span = tracing::trace_span!($name).entered();
    };
}
pub(crate) use span;
