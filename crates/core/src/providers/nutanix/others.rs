//! The resources that act on a VM, and those whose updates touch none. All are from the provider's
//! source alone.

use super::v4::{FROM_2_4_1, UP_TO_2_4_0};
use super::{devices, signs};
use crate::model::Version;
use crate::prose;
use crate::report::Action;
use crate::tables::Condition::{self, Planned, Prior};
use crate::tables::Effect::{Computed, Live, Reboot, Replace, Start, Stop};
use crate::tables::{Hooks, Row, Table, Trigger};

const HOOKS: Hooks = Hooks { version_signs: signs::of_other, ..Hooks::NONE };
const BASE: Table = Table { since: Version(2, 0, 0), hooks: HOOKS, ..Table::DEFAULT };

const UPDATE_DOES_NOTHING: Row = Row::on(&["*"], Live)
    .ignored()
    .says("An update of this resource does nothing: only the state changes.");

const SHUTS_DOWN: Condition = Planned("action", &["shutdown", "guest_shutdown"]);
const SHUTDOWN_SAYS: &str = "With this `action` the VM stays off afterwards.";
const REBOOT_SAYS: &str =
    "This takes down the VM that `ext_id` names, on creation and again on every update.";

pub(super) static SHUTDOWN: Table = Table {
    resource_types: &["nutanix_vm_shutdown_action_v2"],
    source: "ResourceNutanixVmsShutdownActionV2Create",
    power_off: "shut down",
    rows: &[
        Row::on(&["*"], Live),
        Row::upon(Trigger::Create, Stop).when(SHUTS_DOWN).says(SHUTDOWN_SAYS),
        Row::upon(Trigger::Create, Reboot).says(REBOOT_SAYS),
        Row::upon(Trigger::Update, Stop).when(SHUTS_DOWN).says(SHUTDOWN_SAYS),
        Row::upon(Trigger::Update, Reboot).says(REBOOT_SAYS),
    ],
    ..BASE
};

pub(super) static REVERT: Table = Table {
    resource_types: &["nutanix_vm_revert_v2"],
    source: "ResourceNutanixRevertVMRecoveryPointV2Create",
    rows: &[
        UPDATE_DOES_NOTHING,
        Row::upon(Trigger::Create, Reboot)
            .likely()
            .says("This restores the VM that `ext_id` names in place. What was written since the recovery point is lost."),
    ],
    hooks: Hooks {
        lost_disks: |subject| match subject.change.action {
            Action::Create | Action::Replace => vec![prose::EVERY_DISK.to_owned()],
            _ => Vec::new(),
        },
        ..HOOKS
    },
    ..BASE
};

pub(super) static CLONE: Table = Table {
    resource_types: &["nutanix_vm_clone_v2"],
    machine: true,
    source: "ResourceNutanixVMCloneV2Update",
    rows: &[
        UPDATE_DOES_NOTHING,
        Row::upon(Trigger::Destroy, Live)
            .source("ResourceNutanixVMCloneV2Delete")
            .says("The clone is deleted with all its disks."),
    ],
    hooks: Hooks {
        lost_disks: |subject| {
            if subject.change.action == Action::Update {
                Vec::new()
            } else {
                devices::lost_disks(subject)
            }
        },
        ..HOOKS
    },
    ..BASE
};

pub(super) static OVA_DEPLOYMENT: Table = Table {
    resource_types: &["nutanix_ova_vm_deploy_v2"],
    since: Version(2, 3, 2),
    machine: true,
    source: "ResourceNutanixOvaVMDeploymentUpdate",
    stopped: Prior("override_vm_config.power_state", &["OFF"]),
    power_off: "powered off hard",
    single_blocks: &["override_vm_config"],
    rows: &[
        Row::on(&["id"], Computed),
        UPDATE_DOES_NOTHING.versions(UP_TO_2_4_0),
        Row::on(&["ext_id"], Replace),
        Row::on(
            &[
                "override_vm_config.num_sockets",
                "override_vm_config.num_cores_per_socket",
                "override_vm_config.num_threads_per_core",
                "override_vm_config.memory_size_bytes",
            ],
            Reboot,
        )
        .says("The provider powers the VM off for any change to {path}, an increase too."),
        Row::on(&["override_vm_config.power_state"], Start)
            .when(Planned("override_vm_config.power_state", &["ON"])),
        Row::on(&["override_vm_config.power_state"], Stop),
        Row::on(&["override_vm_config.name", "override_vm_config.disks"], Live),
        Row::upon(Trigger::Destroy, Live)
            .versions(UP_TO_2_4_0)
            .says("Up to provider 2.4.0, a destroy leaves the VM running."),
        Row::upon(Trigger::Destroy, Live)
            .versions(FROM_2_4_1)
            .says("From provider 2.4.1 on, a destroy deletes the VM with all its disks."),
    ],
    hooks: Hooks {
        lost_disks: |subject| {
            if subject.versions.iter().any(|&version| FROM_2_4_1.contains(version)) {
                devices::lost_disks(subject)
            } else {
                Vec::new()
            }
        },
        ..HOOKS
    },
    ..BASE
};

const RESTARTS_THE_GUEST: Row = Row::upon(Trigger::Create, Reboot)
    .when(Planned("reboot_preference.schedule_type", &["IMMEDIATE", "LATER"]))
    .says("`reboot_preference` restarts the guest, at once or at the time that it names.");

pub(super) static GUEST_TOOLS_INSTALLATION: Table = Table {
    resource_types: &["nutanix_ngt_installation_v2"],
    source: "ResourceNutanixNGTInstallationV4Create",
    power_off: "shut down",
    rows: &[
        Row::on(&["*"], Live).source("ResourceNutanixNGTInstallationV4Update"),
        RESTARTS_THE_GUEST,
        Row::upon(Trigger::Destroy, Live)
            .source("ResourceNutanixNGTInstallationV4Delete")
            .says("A destroy uninstalls the guest tools."),
    ],
    ..BASE
};

pub(super) static GUEST_TOOLS_UPGRADE: Table = Table {
    resource_types: &["nutanix_ngt_upgrade_v2"],
    source: "ResourceNutanixNGTUpgradeV2Create",
    power_off: "shut down",
    rows: &[UPDATE_DOES_NOTHING.source("ResourceNutanixNGTUpgradeV2Update"), RESTARTS_THE_GUEST],
    ..BASE
};

pub(super) static ONE_OFF: Table = Table {
    resource_types: &[
        "nutanix_deploy_templates_v2",
        "nutanix_vm_gc_update_v2",
        "nutanix_vm_network_device_assign_ip_v2",
        "nutanix_template_guest_os_actions_v2",
        "nutanix_volume_group_v2",
        "nutanix_volume_group_vm_v2",
        "nutanix_volume_group_iscsi_client_v2",
        "nutanix_user_groups_v2",
    ],
    source: "the resource's Update, which is empty",
    rows: &[UPDATE_DOES_NOTHING],
    ..BASE
};

pub(super) static DEVICE_ACTIONS: Table = Table {
    resource_types: &[
        "nutanix_vm_cdrom_insert_eject_v2",
        "nutanix_ngt_insert_iso_v2",
        "nutanix_vm_network_device_migrate_v2",
    ],
    source: "the resource's Update, which makes no power call",
    rows: &[Row::on(&["*"], Live)],
    ..BASE
};

pub(super) static NO_VM: Table = Table {
    #[rustfmt::skip]
    resource_types: &[
        "nutanix_image", "nutanix_subnet", "nutanix_category_key", "nutanix_category_value", "nutanix_project",
        "nutanix_network_security_rule", "nutanix_access_control_policy", "nutanix_role", "nutanix_user",
        "nutanix_user_groups", "nutanix_protection_rule", "nutanix_recovery_plan", "nutanix_service_group",
        "nutanix_address_group", "nutanix_vpc", "nutanix_pbr", "nutanix_floating_ip", "nutanix_static_routes",
        "nutanix_subnet_v2", "nutanix_floating_ip_v2", "nutanix_vpc_v2", "nutanix_network_security_policy_v2",
        "nutanix_routes_v2", "nutanix_pbr_v2", "nutanix_network_function_v2", "nutanix_service_groups_v2",
        "nutanix_address_groups_v2", "nutanix_entity_group_v2", "nutanix_directory_services_v2", "nutanix_roles_v2",
        "nutanix_users_v2", "nutanix_authorization_policy_v2", "nutanix_saml_identity_providers_v2",
        "nutanix_storage_containers_v2", "nutanix_storage_policy_v2", "nutanix_category_v2", "nutanix_images_v2",
        "nutanix_image_placement_policy_v2", "nutanix_template_v2", "nutanix_ova_v2", "nutanix_protection_policy_v2",
        "nutanix_recovery_points_v2", "nutanix_volume_group_disk_v2", "nutanix_pc_backup_target_v2",
        "nutanix_key_management_server_v2", "nutanix_associate_category_to_volume_group_v2",
    ],
    since: Version(0, 0, 0),
    source: "the resource's Update, which calls only its own API",
    rows: &[Row::on(&["*"], Live).says("Changing {path} makes no call on any VM.")],
    ..BASE
};
