//! Nutanix Prism's description of VMs, in every form that people come by.

use crate::model::Value;
use crate::report::Notice;
use crate::secrets::Secrets;

#[derive(Debug, Default)]
pub(crate) struct Fleet {}

impl Fleet {
    /// Adds the VMs of a JSON document. Answers whether it came from Prism: an error body and an
    /// empty list do, and leave a notice.
    pub(crate) fn read(
        &mut self,
        _document: &Value,
        _notices: &mut Vec<Notice>,
        _secrets: &mut Secrets,
    ) -> bool {
        false
    }
}
