//! The corpus to glTF, beside goxel.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::corpus;
use crate::measure::{best_of, show, usage, voxbake, voxbake_command};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::create_dir(folder.join("in")).unwrap();
    let mut server =
        Command::new("Xvfb").args(["-displayfd", "1"]).stdout(Stdio::piped()).spawn().expect("Xvfb");
    let display = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let files = corpus::files();
    let mut names = Vec::new();
    let mut goxel = 0.0;
    for (index, (path, _)) in files.iter().enumerate() {
        let name = format!("in/{index}.vox");
        let out = folder.join("goxel.gltf");
        std::fs::copy(path, folder.join(&name)).unwrap();
        let mut command = Command::new("timeout");
        command.args(["300", "goxel", &name, "--export"]).arg(&out).current_dir(folder).stderr(Stdio::null());
        let used = usage(command.env("DISPLAY", format!(":{display}")).env("XDG_CONFIG_HOME", folder));
        // What goxel cannot export counts for neither side.
        if used.succeeded && std::fs::remove_file(out).is_ok() {
            goxel += used.cpu;
            names.push(name);
        } else {
            std::fs::remove_file(folder.join(name)).unwrap();
        }
    }
    // SAFETY: it only sends a signal, to a child that has not been waited for.
    unsafe { libc::kill(server.id() as libc::pid_t, libc::SIGTERM) };
    server.wait().unwrap();

    let export = |input: &str| {
        let cpu = voxbake(folder, &["export", input, "-o", "out", "--format", "glb"]).cpu;
        std::fs::remove_dir_all(folder.join("out")).unwrap();
        cpu
    };
    let for_each_file = |command: &mut Command| names.iter().map(|_| usage(command).cpu).sum();
    let [apart, together, started, empty] = best_of(
        5,
        [
            &mut || names.iter().map(|name| export(name)).sum(),
            &mut || export("in"),
            &mut || for_each_file(voxbake_command().arg("--version")),
            &mut || for_each_file(&mut Command::new("true")),
        ],
    );
    show("goxel, a process a file", goxel, format!("{} of {} files", names.len(), files.len()));
    show("voxbake, a process a file", apart, format!("{:.0}× less", goxel / apart));
    show("voxbake, the folder at once", together, format!("{:.0}× less", goxel / together));
    show("`voxbake --version` for each file", started, "");
    show("`true` for each file", empty, "");
    let floor = apart - started + empty;
    show("the floor: if it started as `true` does", floor, format!("{:.0}× less", goxel / floor));
}
