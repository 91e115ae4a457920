//! What the process outside a sandbox asks of the worker inside.

use azconform_sandbox::Worker;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Job: Serialize + DeserializeOwned {
    /// Tells this job's bytes from those of the others.
    const KIND: &str;
    type Reply: Serialize;

    fn run(&self, worker: &Worker) -> impl Future<Output = Self::Reply>;

    fn to_bytes(&self) -> Vec<u8> {
        [Self::KIND.into(), serde_json::to_vec(self).expect("a job has only string keys")].concat()
    }

    /// Does the worker's job if it is of this kind, and gives the reply.
    fn answer(worker: &Worker) -> impl Future<Output = Option<Vec<u8>>> {
        async {
            let json = worker.job().strip_prefix(Self::KIND.as_bytes())?;
            let job: Self = serde_json::from_slice(json).expect("the job comes from the same version of azconform");
            Some(serde_json::to_vec(&job.run(worker).await).expect("a reply has only string keys"))
        }
    }
}
