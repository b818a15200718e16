//! A console's events, which are all treated alike.

/// `STATUS_CONTROL_C_EXIT`.
const INTERRUPTED: i32 = 0xC000_013A_u32.cast_signed();

#[derive(Clone, Copy)]
pub struct Signal;

pub fn listen(receive: fn(Signal)) {
    // Without a handler, an event simply ends the process.
    let _ = ctrlc::set_handler(move || receive(Signal));
}

pub fn end_by(_: Signal) -> ! {
    std::process::exit(INTERRUPTED)
}
