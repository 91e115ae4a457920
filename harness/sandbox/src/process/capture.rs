use std::{collections::VecDeque, fmt, time::Duration};

use tokio::{
    io::{AsyncRead, AsyncReadExt},
    sync::oneshot,
    task::JoinHandle,
    time::{Instant, timeout_at},
};

/// A process that left the group can hold a pipe open for ever. These bound the wait for it, and what it can add.
const LINGER: Duration = Duration::from_millis(250);
const LARGEST_PIPE: usize = 1 << 20;

/// The start and the end of a stream. It displays as text, with a line in place of what was left out.
#[derive(Debug, Clone)]
pub struct Captured {
    limit: usize,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    omitted: u64,
}

impl Captured {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, head: Vec::new(), tail: VecDeque::new(), omitted: 0 }
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let (head, tail) = bytes.split_at(bytes.len().min(self.limit / 2 - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(self.limit.div_ceil(2));
        self.tail.drain(..excess);
        self.omitted += excess as u64;
    }

    /// How many bytes were dropped from the middle.
    pub fn omitted(&self) -> u64 {
        self.omitted
    }

    /// The bytes that were kept.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (older, newer) = self.tail.as_slices();
        [&self.head, older, newer].concat()
    }
}

impl fmt::Display for Captured {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.to_bytes();
        if self.omitted == 0 {
            return formatter.write_str(&String::from_utf8_lossy(&bytes));
        }
        let (head, tail) = bytes.split_at(self.head.len());
        let (head, tail) = (String::from_utf8_lossy(head), String::from_utf8_lossy(tail));
        write!(formatter, "{head}\n[{} bytes left out]\n{tail}", self.omitted)
    }
}

/// Drains a pipe in the background, so that its writer never blocks.
pub(crate) struct Collector {
    stop: oneshot::Sender<()>,
    task: JoinHandle<Captured>,
}

impl Collector {
    pub fn start(mut pipe: impl AsyncRead + Unpin + Send + 'static, limit: usize) -> Self {
        let (stop, mut stopped) = oneshot::channel();
        let task = tokio::spawn(async move {
            let mut captured = Captured::new(limit);
            let mut buffer = Vec::with_capacity(64 << 10);
            loop {
                tokio::select! {
                    biased;
                    _ = &mut stopped => break,
                    read = pipe.read_buf(&mut buffer) => match read {
                        Ok(1..) => captured.push(buffer.drain(..).as_slice()),
                        _ => return captured,
                    },
                }
            }
            // A read that is ready wins over the timer, so a busy machine loses none of what is already written.
            let (mut rest, until) = (pipe.take(LARGEST_PIPE as u64), Instant::now() + LINGER);
            while let Ok(Ok(1..)) = timeout_at(until, rest.read_buf(&mut buffer)).await {
                captured.push(buffer.drain(..).as_slice());
            }
            captured
        });
        Self { stop, task }
    }

    /// Call this once the writer has ended.
    pub async fn finish(self) -> Captured {
        drop(self.stop);
        self.task.await.unwrap_or_else(|_| Captured::new(0))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn keeps_the_two_ends_however_the_stream_is_cut(chunks in vec(vec(any::<u8>(), 0..20), 0..8), limit in 0..60usize) {
            let mut captured = Captured::new(limit);
            chunks.iter().for_each(|chunk| captured.push(chunk));
            let mut expected = chunks.concat();
            let omitted = expected.len().saturating_sub(limit);
            if omitted > 0 {
                expected.drain(limit / 2..limit / 2 + omitted);
            }
            prop_assert_eq!((captured.to_bytes(), captured.omitted()), (expected, omitted as u64));
        }
    }

    #[test]
    fn text_marks_the_gap_and_splits_no_character_without_one() {
        let mut captured = Captured::new(6);
        captured.push("abé".as_bytes());
        assert_eq!(captured.to_string(), "abé");
        captured.push(b"-----xyz");
        assert_eq!(captured.to_string(), "ab\u{fffd}\n[6 bytes left out]\nxyz");
    }
}
