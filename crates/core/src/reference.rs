pub(crate) fn describe_trigger(_: &crate::tables::Row) -> String {
    String::new()
}
