//! Feeds the emulator's journal to something that the caller goes on using.

use std::sync::{Arc, Mutex, MutexGuard};

use azconform_emulator::Emulator;
use azconform_emulator::journal::Entry;

pub trait Observer: Send + 'static {
    fn observe(&mut self, entry: &Entry);
}

pub struct Observed<T>(Arc<Mutex<T>>);

impl<T: Observer> Observed<T> {
    /// The observer gets every entry from now on.
    pub fn start(emulator: &Emulator, observer: T) -> Self {
        let shared = Arc::new(Mutex::new(observer));
        let fed = Self(shared.clone());
        emulator.observe_journal(move |entry| fed.lock().observe(entry));
        Self(shared)
    }

    /// A panic in an observer ends only that connection's task. The poisoned lock keeps it from passing unnoticed.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().expect("every journal entry was judged")
    }
}
