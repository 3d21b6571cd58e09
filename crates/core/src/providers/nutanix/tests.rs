//! One case for each row, written from the provider's source. The recordings test the same tables
//! against real applies.

use super::{others, v3, v4};
use crate::tables::testing::{Case, check_table};

fn check(table: &crate::tables::Table, base: &str, cases: &[(&str, String, String, &str)]) {
    let cases: Vec<Case> = cases
        .iter()
        .map(|(version, before, after, answer)| (*version, &**before, &**after, *answer))
        .collect();
    check_table(table, base, &cases);
}

/// A case that changes attributes from the base's values.
fn edit<'a>(version: &'a str, after: &str, answer: &'a str) -> (&'a str, String, String, &'a str) {
    on("", version, after, answer)
}

/// The same on a VM that also has `state`.
fn on<'a>(
    state: &str,
    version: &'a str,
    after: &str,
    answer: &'a str,
) -> (&'a str, String, String, &'a str) {
    let comma = if state.is_empty() { "" } else { "," };
    (version, format!("{{{state}}}"), format!("{{{state}{comma}{after}}}"), answer)
}

fn whole<'a>(before: &str, after: &str, answer: &'a str) -> (&'a str, String, String, &'a str) {
    ("2.4.2", before.to_owned(), after.to_owned(), answer)
}

fn v3_drive(uuid: &str, kind: &str, bus: &str, index: u32, rest: &str) -> String {
    let address = format!(r#"{{"adapter_type": "{bus}", "device_index": "{index}"}}"#);
    format!(
        r#"{{"uuid": "{uuid}", "device_properties": [{{"device_type": "{kind}", "disk_address": {address}}}], {rest}}}"#
    )
}

#[test]
fn nutanix_virtual_machine() {
    let disk = |rest| v3_drive("d0", "DISK", "SCSI", 0, rest);
    let boot_disk = disk(r#""disk_size_mib": 100"#);
    let disks = |drives: &[&str]| format!(r#""disk_list": [{}]"#, drives.join(","));
    let new_drive = |kind, bus, rest| disks(&[&boot_disk, &v3_drive("", kind, bus, 1, rest)]);
    let flash_only = r#""storage_config": [{"flash_mode": "ENABLED"}]"#;
    let nic = r#"{"uuid": "n0", "subnet_uuid": "a", "num_queues": 0, "ip_endpoint_list": [{"ip": "10.0.0.1", "type": "ASSIGNED"}]}"#;
    let nics = |nics: &[&str]| format!(r#""nic_list": [{}]"#, nics.join(","));
    let base = format!(
        r#"{{"name": "a", "power_state": "ON", "use_hot_add": true, "memory_size_mib": 4, "num_sockets": 2, {}, {}}}"#,
        disks(&[&boot_disk]),
        nics(&[nic])
    );
    let described = r#""description": "new""#;
    let cases = [
        edit("2.4.2", r#""description": "new", "metadata": "?""#, "live"),
        edit("2.4.2", r#""no_such_attribute": 1"#, "unknown"),
        edit("1.0.2", described, "unknown"),
        edit("1.9.3", r#""name": "b""#, "reboot"),
        edit("1.9.4", r#""name": "b""#, "live"),
        edit("1.1.1", r#""project_reference": {"uuid": "p"}"#, "reboot"),
        edit("1.2.0", r#""num_sockets": 4"#, "reboot"),
        edit("1.2.1", r#""num_sockets": 4, "memory_size_mib": 8"#, "live"),
        edit("1.2.1", r#""memory_size_mib": 2"#, "reboot"),
        edit("1.2.0", r#""memory_size_mib": 2"#, "live fails"),
        edit("1.2.0", r#""memory_size_mib": 2, "num_sockets": 1"#, "reboot"),
        edit("2.4.2", r#""memory_size_mib": 8, "use_hot_add": false"#, "reboot"),
        edit("2.4.2", r#""memory_size_mib": "?""#, "may_reboot"),
        edit("2.4.2", r#""num_vcpus_per_socket": 2"#, "reboot"),
        edit("2.4.2", r#""machine_type": "Q35""#, "reboot"),
        edit("2.4.2", r#""cluster_uuid": "c""#, "reboot"),
        edit("2.4.2", r#""boot_device_mac_address": "m""#, "reboot"),
        edit("2.4.2", r#""boot_device_disk_address": {"device_index": "0"}"#, "live fails"),
        edit("2.4.2", r#""serial_port_list": [{"index": 0}]"#, "replace loses SCSI.0"),
        on(
            r#""serial_port_list": [{"is_connected": true}]"#,
            "2.4.2",
            r#""serial_port_list": [{"is_connected": false}]"#,
            "reboot",
        ),
        edit(
            "2.4.2",
            r#""guest_customization_cloud_init_custom_key_values": {"a": "b"}"#,
            "live fails",
        ),
        edit(
            "2.4.2",
            &format!(r#""boot_type": "UEFI", {}"#, disks(&[&disk(r#""disk_size_mib": 0"#)])),
            "replace loses SCSI.0",
        ),
        edit("2.4.2", r#""enable_script_exec": true"#, "live ignored"),
        edit("2.4.2", r#""nutanix_guest_tools": {"state": "ENABLED"}"#, "live"),
        on(
            r#""nutanix_guest_tools": {"state": "ENABLED"}"#,
            "2.4.2",
            r#""ngt_enabled_capability_list": ["A"]"#,
            "live ignored",
        ),
        edit("2.4.2", r#""power_state": "OFF""#, "reboot left_off"),
        edit("2.4.2", r#""power_state": "OFF", "machine_type": "Q35""#, "reboot ignored"),
        on(r#""power_state": "OFF""#, "2.4.2", r#""power_state": "ON""#, "live starts"),
        on(r#""power_state": "OFF""#, "2.2.0", described, "live starts"),
        on(r#""power_state": "OFF""#, "2.2.1", described, "live"),
        on(r#""power_state": "OFF""#, "2.2.1", r#""machine_type": "Q35""#, "live starts"),
        edit("2.4.2", &new_drive("DISK", "SCSI", r#""disk_size_mib": 1"#), "live"),
        edit("2.4.2", &new_drive("DISK", "SCSI", flash_only), "live fails"),
        edit("2.4.2", &new_drive("DISK", "SATA", r#""disk_size_mib": 1"#), "live fails"),
        edit("2.4.2", &new_drive("CDROM", "IDE", r#""disk_size_mib": 0"#), "reboot"),
        edit("2.4.2", r#""disk_list": []"#, "live loses SCSI.0"),
        edit("2.4.2", r#""disk_list": "?""#, "may_reboot"),
        edit("2.4.2", &disks(&[&disk(r#""disk_size_mib": 50"#)]), "live fails"),
        edit(
            "2.4.2",
            &format!(r#""num_sockets": 1, {}"#, disks(&[&disk(r#""disk_size_mib": 50"#)])),
            "reboot fails left_off",
        ),
        edit(
            "2.4.2",
            &disks(&[&disk(r#""disk_size_mib": 100, "data_source_reference": {"uuid": "i"}"#)]),
            "live ignored",
        ),
        edit("1.4.0", &nics(&[&nic.replace(r#"queues": 0"#, r#"queues": 2"#)]), "reboot"),
        edit("1.4.0", &nics(&[nic, r#"{"subnet_uuid": "b"}"#]), "live fails"),
        edit("1.3.0", &nics(&[nic, r#"{"subnet_uuid": "b"}"#]), "live"),
        edit("2.4.2", &nics(&[&nic.replace(r#""a""#, r#""b""#)]), "live fails"),
        on(r#""boot_type": "LEGACY""#, "1.9.3", described, "reboot"),
        on(r#""boot_type": "LEGACY""#, "1.9.4", described, "live"),
        on(r#""boot_device_mac_address": "m""#, "1.9.4", described, "reboot"),
        on(r#""boot_type": "SECURE_BOOT""#, "1.9.2", described, "reboot fails"),
        whole("null", r#"{"num_vnuma_nodes": 2}"#, "create fails"),
        whole("null", &format!("{{{}}}", disks(&[&disk(flash_only)])), "create fails"),
        whole("{}", "null", "destroy loses SCSI.0"),
    ];
    check(&v3::TABLE, &base, &cases);
}

#[test]
fn nutanix_virtual_machine_v2() {
    let disk = |id: &str, index: u32, content: &str| {
        format!(
            r#"{{"ext_id": "{id}", "disk_address": [{{"bus_type": "SCSI", "index": {index}}}], "backing_info": [{{"vm_disk": [{{{content}}}]}}]}}"#
        )
    };
    let sized = |id, index, bytes: u32| disk(id, index, &format!(r#""disk_size_bytes": {bytes}"#));
    let imaged = |image| {
        disk(
            "d0",
            0,
            &format!(
                r#""data_source": [{{"reference": [{{"image_reference": [{{"image_ext_id": "{image}"}}]}}]}}]"#
            ),
        )
    };
    let disks = |disks: &[String]| format!(r#""disks": [{}]"#, disks.join(","));
    let base = format!(
        r#"{{"power_state": "ON", "memory_size_bytes": 4, "num_sockets": 2, {}}}"#,
        disks(&[sized("d0", 0, 9)])
    );
    let cdrom = |iso| {
        format!(r#""cd_roms": [{{"ext_id": "c", "backing_info": [{{"disk_ext_id": "{iso}"}}]}}]"#)
    };
    let second_nic = |key, mode| {
        format!(
            r#""nics": [{{"ext_id": "n0"}}, {{"ext_id": "n1", "{key}": [{{"vlan_mode": "{mode}"}}]}}]"#
        )
    };
    let subnet =
        |id| format!(r#""nics": [{{"network_info": [{{"subnet": [{{"ext_id": "{id}"}}]}}]}}]"#);
    let uefi = r#""boot_config": [{"uefi_boot": [{"a": 1}], "legacy_boot": []}]"#;
    let both_boots = r#""boot_config": [{"uefi_boot": [{"a": 1}], "legacy_boot": [{"a": 1}]}]"#;
    let customization = r#""guest_customization": [{"config": []}]"#;
    let cases = [
        edit("2.4.2", r#""name": "b", "update_time": "?""#, "live"),
        edit("2.3.4", r#""memory_size_bytes": 8"#, "reboot"),
        edit("2.3.5", r#""memory_size_bytes": 8"#, "live"),
        edit("2.4.0", r#""memory_size_bytes": 8"#, "reboot"),
        edit("2.4.1", r#""memory_size_bytes": 8"#, "live"),
        edit("", r#""memory_size_bytes": 8"#, "may_reboot"),
        edit("2.4.2", r#""num_sockets": 1"#, "reboot"),
        on(r#""is_cpu_hotplug_enabled": false"#, "2.4.2", r#""num_sockets": 4"#, "reboot"),
        edit("2.4.2", r#""num_sockets": 4, "memory_size_bytes": 8"#, "live fails"),
        edit("2.4.2", r#""num_numa_nodes": 2"#, "reboot"),
        on(r#""power_state": "OFF""#, "2.4.2", r#""num_numa_nodes": 2"#, "live"),
        edit("2.4.2", r#""is_cpu_passthrough_enabled": true"#, "reboot"),
        edit("2.3.5", r#""is_cpu_hotplug_enabled": true"#, "reboot"),
        edit("2.4.0", r#""is_cpu_hotplug_enabled": true"#, "live"),
        edit("2.4.2", r#""cluster": [{"ext_id": "c"}]"#, "reboot ignored"),
        edit("2.4.2", r#""gpus": [{"device_id": 1}]"#, "reboot"),
        on(
            r#""gpus": [{"device_id": 1}]"#,
            "2.4.2",
            r#""gpus": [{"device_id": 2}]"#,
            "reboot ignored",
        ),
        edit("2.1.0", uefi, "reboot"),
        edit("2.0.0", uefi, "live"),
        on(uefi, "2.1.0", both_boots, "reboot ignored"),
        on(uefi, "2.0.0", both_boots, "live ignored"),
        edit("2.4.0", customization, "reboot ignored"),
        edit("2.4.1", customization, "replace loses SCSI.0"),
        on(r#""power_state": "OFF""#, "2.4.2", r#""power_state": "ON""#, "live starts"),
        edit("2.4.2", r#""power_state": "OFF""#, "reboot left_off"),
        edit("2.4.2", r#""power_state": "PAUSED""#, "reboot ignored left_off"),
        edit("2.4.2", r#""project": [{"ext_id": "p"}]"#, "live ignored"),
        edit("2.4.2", r#""host": [{"ext_id": "h"}]"#, "live ignored"),
        edit("2.3.5", &cdrom("a"), "reboot"),
        on(&cdrom("a"), "2.3.5", &cdrom("b"), "reboot ignored"),
        on(&cdrom("a"), "2.4.0", &cdrom("b"), "live ignored"),
        on(&disks(&[imaged("a")]), "2.0.0", &disks(&[imaged("a"), sized("", 1, 9)]), "live fails"),
        on(&disks(&[imaged("a")]), "2.1.0", &disks(&[imaged("b")]), "live ignored"),
        edit("2.4.2", &disks(&[sized("d0", 0, 20)]), "live"),
        edit("2.4.2", r#""disks": "?""#, "unknown"),
        edit("2.4.2", &disks(&[sized("d0", 0, 5)]), "live fails"),
        edit("2.4.2", &disks(&[sized("d0", 1, 9), sized("", 0, 9)]), "live fails"),
        on(
            &disks(&[sized("d0", 0, 9), sized("d1", 1, 9)]),
            "2.4.2",
            &disks(&[sized("d0", 1, 9)]),
            "live ignored loses SCSI.1",
        ),
        on(
            &second_nic("nic_network_info", "A"),
            "2.4.2",
            &second_nic("nic_network_info", "B"),
            "live ignored",
        ),
        on(&second_nic("network_info", "A"), "2.4.2", &second_nic("network_info", "B"), "live"),
        on(&subnet("a"), "2.4.2", &subnet("b"), "live ignored"),
        whole("{}", "null", "destroy loses SCSI.0"),
    ];
    check(&v4::TABLE, &base, &cases);
}

#[test]
fn actions_on_a_vm() {
    let shutdown = [
        whole("null", "{}", "reboot"),
        whole("null", r#"{"action": "guest_shutdown"}"#, "reboot left_off"),
        edit("2.4.2", r#""ext_id": "b""#, "reboot"),
        edit("2.4.2", r#""action": "shutdown""#, "reboot left_off"),
    ];
    check(&others::SHUTDOWN, r#"{"action": "reboot"}"#, &shutdown);
    let changed = edit("2.4.2", r#""ext_id": "b""#, "live ignored");
    check(
        &others::REVERT,
        "{}",
        &[changed.clone(), whole("null", "{}", "reboot loses every disk")],
    );
    check(&others::CLONE, "{}", &[changed.clone(), whole("{}", "null", "destroy")]);
    check(&others::ONE_OFF, "{}", std::slice::from_ref(&changed));

    let restarting =
        whole("null", r#"{"reboot_preference": [{"schedule_type": "IMMEDIATE"}]}"#, "reboot");
    let skipping = whole("null", r#"{"reboot_preference": [{"schedule_type": "SKIP"}]}"#, "create");
    let live = edit("2.4.2", r#""ext_id": "b""#, "live");
    check(&others::GUEST_TOOLS_UPGRADE, "{}", &[changed, restarting.clone()]);
    check(
        &others::GUEST_TOOLS_INSTALLATION,
        "{}",
        &[live.clone(), restarting, skipping, whole("{}", "null", "destroy")],
    );
    check(&others::DEVICE_ACTIONS, "{}", std::slice::from_ref(&live));
    check(&others::NO_VM, "{}", &[live]);
}

#[test]
fn a_vm_deployed_from_an_ova() {
    let config = |name, sockets, power| {
        format!(
            r#""override_vm_config": [{{"name": "{name}", "num_sockets": {sockets}, "power_state": "{power}"}}]"#
        )
    };
    let cases = [
        edit("2.4.0", &config("a", 2, "ON"), "live ignored"),
        edit("2.4.2", &config("a", 2, "ON"), "reboot"),
        edit("2.4.2", &config("b", 1, "ON"), "live"),
        edit("2.4.2", &config("a", 1, "OFF"), "reboot left_off"),
        on(&config("a", 1, "OFF"), "2.4.2", &config("a", 1, "ON"), "live starts"),
        edit("2.4.2", r#""ext_id": "b", "id": "?""#, "replace"),
        ("2.4.0", "{}".to_owned(), "null".to_owned(), "destroy"),
        whole("{}", "null", "destroy"),
    ];
    check(&others::OVA_DEPLOYMENT, &format!("{{{}}}", config("a", 1, "ON")), &cases);
}
