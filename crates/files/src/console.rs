//! Where a windowed program's words go on Windows, which gives such a program no console.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::Command;

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

fn leads_somewhere(stream: &impl AsRawHandle) -> bool {
    // SAFETY: it takes any handle, also a null or stale one.
    unsafe { GetFileType(stream.as_raw_handle()) != FILE_TYPE_UNKNOWN }
}

fn redirection(stream: impl AsRawHandle) -> Option<std::os::windows::io::RawHandle> {
    leads_somewhere(&stream).then(|| stream.as_raw_handle())
}

/// Makes the program print to the console that it was called from, if there is one. Call it first.
pub fn attach() {
    // Attaching would send these to the console too.
    let redirections = [
        (STD_INPUT_HANDLE, redirection(io::stdin())),
        (STD_OUTPUT_HANDLE, redirection(io::stdout())),
        (STD_ERROR_HANDLE, redirection(io::stderr())),
    ];
    // SAFETY: it takes no pointer, and fails if there is no such console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    for (stream, handle) in redirections {
        if let Some(handle) = handle {
            // SAFETY: the process was started with this handle, which nothing closes.
            unsafe { SetStdHandle(stream, handle) };
        }
    }
}

/// Shows an error in a box if standard error leads nowhere, as after a double click.
pub fn show_if_unseen(title: &str, error: &str) {
    if leads_somewhere(&io::stderr()) {
        return;
    }
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
    let title = wide(title);
    let error = wide(error);
    // SAFETY: both texts end in a zero and outlive the call.
    unsafe { MessageBoxW(std::ptr::null_mut(), error.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}

/// Keeps a console from flashing up when a windowed program runs a command.
pub fn hide(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NO_WINDOW)
}
