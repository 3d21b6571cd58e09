//! What every reader produces and every rule consumes, whatever the input looked like.

mod address;
mod from_json;
mod path;
mod plan;
mod value;

pub(crate) use address::{Address, InstanceKey};
pub(crate) use path::{Path, Step, is_identifier, quoted};
pub(crate) use plan::{OutputChange, Plan, PlanFormat, PlannedChange, PriorResource, Reason};
pub(crate) use value::{Json, List, Object, Text, Value};
