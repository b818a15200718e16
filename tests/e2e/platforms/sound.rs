//! Sound through ALSA and a PulseAudio server of the test's own, recorded from its sink.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use crate::{
    desktop::{Desktop, Killed, eventually},
    home::Home,
};

fn start_server(home: &Home, socket: &str) -> Killed {
    let _ = fs::remove_file(socket);
    let mut server = home.prepare(
        Command::new("pulseaudio"),
        "-n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm -L module-null-sink",
    );
    let listener = format!("module-native-protocol-unix auth-anonymous=1 socket={socket}");
    server.args(["-L", &listener]).env("HOME", home.path(""));
    let server = server.stderr(Stdio::null()).spawn();
    let server = Killed(server.expect("pulseaudio is missing; scripts/test installs it"));
    eventually("the sound server", || fs::metadata(socket).ok());
    server
}

fn hear_music(home: &Home, socket: &str) {
    let arguments =
        format!("--server=unix:{socket} -d null.monitor --format=s16le --latency-msec=50");
    let mut recorder = home.prepare(Command::new("parec"), &arguments);
    recorder.env("HOME", home.path(""));
    recorder.stdout(File::create(home.path("heard")).unwrap());
    let _recorder = Killed(recorder.spawn().unwrap());
    eventually("half a second of sound", || {
        let heard = fs::read(home.path("heard")).unwrap();
        let samples = heard
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair));
        (samples.filter(|sample| sample.unsigned_abs() > 50).count() > 44_100).then_some(())
    });
}

#[test]
#[ignore = "scripts/test sound"]
fn the_title_is_heard_and_again_after_the_server_restarts() {
    let (mut desktop, folder) = (Desktop::new("320x180"), tempfile::tempdir().unwrap());
    let [socket, config] =
        ["socket", "alsa.conf"].map(|name| format!("{}/{name}", folder.path().display()));
    fs::write(
        &config,
        format!("pcm.default {{ type pulse server \"unix:{socket}\" }}"),
    )
    .unwrap();
    let server = start_server(&desktop.home, &socket);
    let mut command = desktop.home.command("");
    command
        .env("ALSA_CONFIG_PATH", config)
        .env("HOME", folder.path());
    desktop.start_by(command, "");
    hear_music(&desktop.home, &socket);
    drop(server);
    let _server = start_server(&desktop.home, &socket);
    hear_music(&desktop.home, &socket);
}
