//! What the tests of every folder share.

pub trait Refused {
    /// The whole message, causes included, as a user would see it.
    fn refusal(self) -> String;
}

impl<T> Refused for anyhow::Result<T> {
    #[track_caller]
    fn refusal(self) -> String {
        format!("{:#}", self.err().expect("it should have been refused"))
    }
}
