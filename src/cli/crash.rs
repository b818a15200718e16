//! What a panic leaves behind.

use crate::{
    files::{Store, disk::Folders},
    platform::Terminal,
    play,
};

pub fn save_replay_on_panic() {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        let terminal = Terminal::attach();
        let Some(replay) = play::rescue() else {
            // With no terminal, the usual hook has told nobody.
            if !terminal.is_read() {
                terminal.show_error(&format!(
                    "the game has crashed, which is a fault in Boo. It {panic}"
                ));
            }
            return;
        };
        let store = Folders::of_user();
        let path = format!("replays/crashed/{}", replay.file_name());
        terminal.show_error(&match store.write(&path, &replay.to_bytes()) {
            Ok(()) => format!(
                "the game has crashed, which is a fault in Boo. The replay so far is {}",
                store.locate(&path)
            ),
            Err(error) => {
                format!("the game has crashed, and its replay could not be saved: {error:#}")
            }
        });
    }));
}
