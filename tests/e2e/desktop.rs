//! A screen of its own under Xvfb, with the game on it and tools to press keys and take pictures.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard},
    thread::sleep,
    time::{Duration, Instant},
};

use image::RgbImage;
use serde_json::Value;

use crate::home::Home;

/// A room with no boos, for tests that must not be caught.
const EMPTY_ROOM: &str = "spawns.every_s = 3600\nsurges.first_at_s = 3600\n";

pub struct Killed(pub Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub game: Option<Killed>,
    window_manager: Option<Killed>,
    pub server: Killed,
    pub display: String,
    pub window: String,
    pub home: Home,
    _one_at_a_time: MutexGuard<'static, ()>,
}

/// Waits for something to come true. The limit is only there to end a test that has failed.
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "never saw: {what}"
        );
        sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    pub fn new(size: &str) -> Self {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let guard = ONE_AT_A_TIME
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            &format!("{size}x24"),
        ]);
        let mut server = Killed(
            xvfb.stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb is missing; scripts/test installs it"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let home = Home::new();
        home.write(
            "settings.toml",
            "picture.quality = 'low'\nplayer.taught = true\n",
        );
        home.write("empty.toml", EMPTY_ROOM);
        Self {
            game: None,
            window_manager: None,
            server,
            display: format!(":{number}"),
            window: String::new(),
            home,
            _one_at_a_time: guard,
        }
    }

    pub fn add_window_manager(&mut self) {
        let openbox = Command::new("openbox")
            .args(["--startup", "touch openbox-is-ready"])
            .env("HOME", self.home.path(""))
            .env("DISPLAY", &self.display)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        self.window_manager = Some(Killed(
            openbox.expect("openbox is missing; scripts/test installs it"),
        ));
        // It answers questions before it is ready, and never shows a window that opens meanwhile.
        eventually("the window manager", || {
            self.home.path("openbox-is-ready").exists().then_some(())
        });
    }

    pub fn tool(&self, line: &str) -> Vec<u8> {
        let mut words = line
            .split(' ')
            .map(|word| word.replace("WINDOW", &self.window));
        Command::new(words.next().unwrap())
            .args(words)
            .env("DISPLAY", &self.display)
            .output()
            .expect(line)
            .stdout
    }

    pub fn xdotool(&self, line: &str) -> String {
        String::from_utf8(self.tool(&format!("xdotool {line}")))
            .unwrap()
            .trim()
            .to_owned()
    }

    pub fn start(&mut self, arguments: &str, faults: &str) {
        self.start_by(self.home.command(arguments), faults);
    }

    /// On whatever display the command names, and without waiting for its window.
    pub fn spawn(&mut self, mut command: Command, faults: &str) {
        let [out, errors] =
            ["stdout", "stderr"].map(|name| std::fs::File::create(self.home.path(name)).unwrap());
        command
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("BOO_FAULTS", faults);
        self.game = Some(Killed(command.stdout(out).stderr(errors).spawn().unwrap()));
    }

    pub fn start_by(&mut self, mut command: Command, faults: &str) {
        command.env("DISPLAY", &self.display);
        self.spawn(command, faults);
        self.window = eventually("a window", || {
            let ended = self.game.as_mut().unwrap().0.try_wait().unwrap();
            assert!(ended.is_none(), "{}", self.text("stderr"));
            Some(self.xdotool("search --onlyvisible --name ^Boo$")).filter(|id| !id.is_empty())
        });
        self.xdotool("windowfocus --sync WINDOW");
    }

    /// From the title.
    #[cfg(debug_assertions)] // As the tests are that use it.
    pub fn open_options(&self) {
        self.xdotool("key Up Up Up Return");
    }

    pub fn see(&self, what: &str, is_there: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let look =
            || {
                image::load_from_memory(&self.tool(
                    "import -silent -window root -depth 8 -define png:compression-level=0 png:-",
                ))
                .unwrap()
                .into_rgb8()
            };
        eventually(what, || Some(look()).filter(&is_there))
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.home.path(name)).unwrap()
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the game's end", || {
            self.game.as_mut().unwrap().0.try_wait().unwrap()
        })
        .code()
    }

    /// Quits from the pause menu, and returns the recorded run.
    pub fn quit(&mut self) -> Value {
        self.xdotool("key Up Return");
        assert_eq!(self.exit_code(), Some(0), "{}", self.text("stderr"));
        self.home.json("replay run.replay")
    }

    /// The processor time that it has used, in hundredths of a second.
    pub fn cpu_time(&self) -> u64 {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", self.game.as_ref().unwrap().0.id()))
                .unwrap();
        stat.split(' ')
            .skip(13)
            .take(2)
            .map(|field| field.parse::<u64>().unwrap())
            .sum()
    }
}
