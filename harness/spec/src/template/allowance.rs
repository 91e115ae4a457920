//! Bounds the text that all the templates of one case make. Each is bounded too, but a file may have a thousand.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use minijinja::value::{Enumerator, Object, Value};

use crate::Problem;

const MOST_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Default)]
pub struct Allowance(Arc<AtomicUsize>);

#[derive(Debug)]
struct Metered {
    names: Value,
    allowance: Allowance,
}

impl Allowance {
    /// The same names. A template that is rendered with them draws on this allowance.
    pub fn over(&self, names: Value) -> Value {
        Value::from_object(Metered { names, allowance: self.clone() })
    }

    /// Once it is spent no template has a value, so a pattern that then fails to fit blames nobody.
    pub fn check(&self) -> Result<(), Problem> {
        self.spend(0)
    }

    fn spend(&self, bytes: usize) -> Result<(), Problem> {
        if self.0.fetch_add(bytes, Ordering::Relaxed) + bytes > MOST_BYTES {
            let cause = format!("the templates of the case make more than {} MiB of text", MOST_BYTES >> 20);
            return Err(Problem::new(cause, "split the scenario"));
        }
        Ok(())
    }
}

pub(super) fn spend(names: &Value, bytes: usize) -> Result<(), Problem> {
    names.downcast_object_ref::<Metered>().map_or(Ok(()), |metered| metered.allowance.spend(bytes))
}

impl Object for Metered {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.names.as_object()?.get_value(key)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        self.names.as_object().map_or(Enumerator::Empty, |names| names.enumerate())
    }
}
