//! Where errors go on Windows. The game is a GUI program, so that a double click opens no
//! console; started from a terminal, it borrows that terminal's.
//!
//! The standard library wraps neither call, which is the reason for this crate's only `unsafe`.
#![allow(unsafe_code)]

use std::{ffi::c_void, io::Write, os::windows::io::AsRawHandle};

const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
const MB_ICONERROR: u32 = 0x10;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process_id: u32) -> i32;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *mut c_void, text: *const u16, caption: *const u16, style: u32) -> i32;
}

pub struct Terminal {
    is_read: bool,
}

impl Terminal {
    pub fn attach() -> Self {
        // Output that is already redirected to a pipe or a file stays so.
        AttachConsole(ATTACH_PARENT_PROCESS);
        Self {
            is_read: !std::io::stderr().as_raw_handle().is_null(),
        }
    }

    /// Not after a double click.
    pub fn is_read(&self) -> bool {
        self.is_read
    }

    pub fn show_error(&self, message: &str) {
        if self.is_read {
            let _ = writeln!(std::io::stderr(), "boo: {message}");
            return;
        }
        let [text, caption] =
            [message, "Boo"].map(|words| words.encode_utf16().chain([0]).collect::<Vec<u16>>());
        // SAFETY: both strings end in a zero and outlive the call, and a null owner is allowed.
        unsafe {
            MessageBoxW(
                std::ptr::null_mut(),
                text.as_ptr(),
                caption.as_ptr(),
                MB_ICONERROR,
            )
        };
    }
}
