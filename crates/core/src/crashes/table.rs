//! The known crashes. The first row that fits a trace wins, so narrow rows come first.

use super::known::{Known, Program};
use crate::report::Certainty;

const NIL: &str = "nil pointer dereference";
const NO_STRING: &str = "is nil, not string";
const NOT_INT64: &str = "is int, not int64";
const STRING_MAP: &str = "not map[string]string";
const OUT_OF_RANGE: &str = "index out of range";
const MAP_RACE: &str = "concurrent map";

const REQUEST_FAILED: &str = "A request for the VM failed, most often by a timeout or a refused \
    login, and the provider used the answer before it checked for the error.";
const BEFORE_ANY_CHANGE: &str = "The crash came before the provider changed anything, so the VM \
    is as it was.";
const NOT_CREATED: &str = "The VM was not created. If this was a replacement, the old VM is \
    already gone.";

const AWS: Program = Program::Provider(&["aws"]);

const ANY: Known = Known {
    program: Program::AnyProvider,
    function: "*",
    under: "",
    panic: "",
    since: None,
    fixed_in: None,
    certainty: Certainty::Certain,
    cause: "",
    state: None,
    advice: "",
    issue: None,
};

const NUTANIX: Known = Known { program: Program::Provider(&["nutanix"]), ..ANY };

const EMPTY_LIST: Known = Known {
    panic: NIL,
    since: Some("2.0.0"),
    fixed_in: Some("2.2.1"),
    cause: "The filter of a list data source matched nothing.",
    advice: "Correct the filter too, or the list will be empty.",
    issue: nutanix_issue(823),
    ..NUTANIX
};

const fn nutanix_issue(number: u32) -> Option<(&'static str, u32)> {
    Some(("nutanix/terraform-provider-nutanix", number))
}

pub(super) const KNOWN: &[Known] = &[
    Known {
        function: "preFillResUpdateRequest",
        under: "changePowerState",
        panic: NIL,
        cause: REQUEST_FAILED,
        state: Some(
            "The crash came at the step that powers the VM off or on, so the VM may have \
            been left off.",
        ),
        advice: "Check in Prism that the VM is running. Upgrading does not help. Check the \
            network path to Prism and the login, then apply again.",
        ..NUTANIX
    },
    Known {
        function: "preFillResUpdateRequest",
        panic: NIL,
        cause: REQUEST_FAILED,
        state: Some(BEFORE_ANY_CHANGE),
        advice: "Upgrading does not help. Check the network path to Prism and the login, then \
            apply again.",
        ..NUTANIX
    },
    Known {
        function: "resourceNutanixVirtualMachineUpdate",
        panic: STRING_MAP,
        cause: "`guest_customization_cloud_init_custom_key_values` was edited, and the update \
            takes its value for the wrong type.",
        state: Some(BEFORE_ANY_CHANGE),
        advice: "Put the attribute in `ignore_changes`, which hides later edits to it, or \
            recreate the VM with `-replace`, which destroys its disks.",
        ..NUTANIX
    },
    Known {
        function: "resourceNutanixVirtualMachineUpdate",
        panic: NO_STRING,
        fixed_in: Some("1.0.2"),
        cause: "The VM's user data was edited.",
        issue: nutanix_issue(67),
        ..NUTANIX
    },
    Known {
        function: "resourceNutanixVirtualMachineUpdate",
        panic: NIL,
        since: Some("1.4.0"),
        certainty: Certainty::Likely,
        cause: "A NIC was added to a VM that has one, and the update reads the uuid that the new \
            NIC does not have yet.",
        state: Some(BEFORE_ANY_CHANGE),
        advice: "Add the NIC in Prism first, then declare it, so that Terraform has nothing to \
            add.",
        issue: nutanix_issue(651),
        ..NUTANIX
    },
    Known {
        function: "validateMapIntValue",
        panic: "is string, not int",
        cause: "`boot_device_disk_address` changed, and the update takes its `device_index` for a \
            number when it is a string.",
        state: Some(BEFORE_ANY_CHANGE),
        advice: "Set the boot device in Prism, and put `boot_device_disk_address` in \
            `ignore_changes`, which hides later edits to it.",
        ..NUTANIX
    },
    Known {
        function: "expandStorageConfig",
        panic: OUT_OF_RANGE,
        cause: "A new disk has a `storage_config` block without a `storage_container_reference`.",
        advice: "Add a `storage_container_reference` to the block, or remove the block.",
        ..NUTANIX
    },
    Known {
        function: "getVMResources",
        panic: NOT_INT64,
        cause: "A new VM has `num_vnuma_nodes`, which the provider takes for the wrong type.",
        state: Some(NOT_CREATED),
        advice: "Create the VM without `num_vnuma_nodes`.",
        ..NUTANIX
    },
    Known {
        function: "getVMResources",
        panic: STRING_MAP,
        fixed_in: Some("1.1.0"),
        cause: "A new VM has custom key values for cloud-init or sysprep, which the provider \
            takes for the wrong type.",
        state: Some(NOT_CREATED),
        advice: "Custom key values for sysprep need 1.7.0.",
        issue: nutanix_issue(58),
        ..NUTANIX
    },
    Known {
        function: "getVMResources",
        panic: STRING_MAP,
        fixed_in: Some("1.7.0"),
        cause: "A new VM has `guest_customization_sysprep_custom_key_values`, which the provider \
            takes for the wrong type.",
        state: Some(NOT_CREATED),
        issue: nutanix_issue(441),
        ..NUTANIX
    },
    Known {
        function: "flattenDisk",
        panic: NIL,
        certainty: Certainty::Likely,
        cause: "One of the VM's disks has no `disk_address`, or a `storage_config` without a \
            container, and the provider reads it unchecked. 1.9.5 to 2.4.2 all do.",
        advice: "Find that disk in the VM's JSON from Prism, and complete or remove it. Until \
            then, plan with `-refresh=false`.",
        issue: nutanix_issue(1099),
        ..NUTANIX
    },
    Known {
        function: "getMetadataAttributes",
        panic: NO_STRING,
        fixed_in: Some("1.4.0"),
        cause: "`project_reference` has no `uuid`.",
        advice: "Or add the project's `uuid`.",
        issue: nutanix_issue(205),
        ..NUTANIX
    },
    Known {
        function: "expandNGT",
        panic: "interface conversion",
        fixed_in: Some("1.2.2"),
        certainty: Certainty::Likely,
        cause: "The provider takes `ngt_credentials` for the wrong type.",
        issue: nutanix_issue(297),
        ..NUTANIX
    },
    Known {
        function: "dataSourceNutanixVirtualMachineRead",
        panic: NIL,
        fixed_in: Some("1.1.1"),
        cause: "The VM has a boot configuration without a boot device.",
        issue: nutanix_issue(168),
        ..NUTANIX
    },
    Known {
        function: "dataSourceNutanixClustersRead",
        panic: NIL,
        fixed_in: Some("1.0.1"),
        certainty: Certainty::Likely,
        cause: "Prism's answer lacks a field that the provider reads unchecked.",
        issue: nutanix_issue(10),
        ..NUTANIX
    },
    Known {
        function: "dataSourceNutanixSubnetRead",
        panic: NIL,
        fixed_in: Some("1.3.0"),
        cause: "The subnet is an overlay, which has no cluster.",
        issue: nutanix_issue(327),
        ..NUTANIX
    },
    Known {
        function: "resourceNutanixSubnetUpdate",
        panic: NIL,
        cause: "DHCP options are set on a subnet that has none. 1.7.1 to 2.4.2 all crash on it.",
        advice: "Setting one option in Prism first is likely to help. Otherwise recreate the \
            subnet.",
        issue: nutanix_issue(539),
        ..NUTANIX
    },
    Known {
        function: "resourceNutanixAccessControlPolicyUpdate",
        panic: NIL,
        certainty: Certainty::Likely,
        cause: "`context_filter_list` changed on a policy that has no filter list. 1.9.5 to 2.4.2 \
            all crash on it.",
        advice: "Recreate the policy with `-replace`.",
        issue: nutanix_issue(714),
        ..NUTANIX
    },
    Known {
        function: "flattenRecoveryNetwork",
        panic: NIL,
        cause: "A network mapping has no recovery network or no test network. 1.7.0 to 2.4.2 all \
            crash on it.",
        advice: "Complete the mapping in Prism.",
        issue: nutanix_issue(566),
        ..NUTANIX
    },
    Known { function: "dataSourceNutanix*sV4Read", ..EMPTY_LIST },
    Known { function: "dataSourceNutanix*sV2Read", ..EMPTY_LIST },
    Known {
        function: "ResourceNutanixVolumeGroupDiskV2Update",
        panic: NOT_INT64,
        fixed_in: Some("2.3.2"),
        cause: "`disk_size_bytes` changed, and the provider takes it for the wrong type.",
        issue: nutanix_issue(839),
        ..NUTANIX
    },
    Known {
        under: "ResourceNutanixSubnetV2Create",
        fixed_in: Some("2.3.4"),
        certainty: Certainty::Likely,
        cause: "The provider looks for the new subnet in only the first page of a list.",
        state: Some("The subnet exists in Prism, but is not in the state."),
        advice: "Import the subnet before you apply again.",
        issue: nutanix_issue(894),
        ..NUTANIX
    },
    Known {
        function: "expandIPv4AddressMicroseg",
        panic: OUT_OF_RANGE,
        fixed_in: Some("2.3.2"),
        certainty: Certainty::Likely,
        cause: "A rule of a `nutanix_network_security_policy_v2` has no subnet block.",
        issue: nutanix_issue(835),
        ..NUTANIX
    },
    Known {
        under: "ResourceNutanixDirectoryServicesV2",
        fixed_in: Some("2.2.1"),
        certainty: Certainty::Likely,
        cause: "A second apply of `nutanix_directory_services_v2` crashes, for a reason that is \
            not established.",
        issue: nutanix_issue(747),
        ..NUTANIX
    },
    Known {
        function: "expandLCMConfig",
        fixed_in: Some("1.8.1"),
        certainty: Certainty::Likely,
        cause: "The provider mishandles `lcm_config` in an NDB clone.",
        issue: nutanix_issue(583),
        ..NUTANIX
    },
    Known {
        under: "NDBCluster",
        panic: NIL,
        fixed_in: Some("1.8.1"),
        certainty: Certainty::Possible,
        cause: "The id of an NDB cluster is wrong, and the provider does not handle the error.",
        advice: "Correct the id too.",
        issue: nutanix_issue(567),
        ..NUTANIX
    },
    Known {
        program: Program::Provider(&["google", "google-beta"]),
        function: "PlanResourceChange",
        panic: NIL,
        fixed_in: Some("3.55.0"),
        cause: "The plugin SDK reads a diff that is missing, after the provider has forced a \
            replacement while planning. The likely trigger is an instance template whose \
            `source_image` is not yet known. The resource that was refreshed last has nothing to \
            do with it.",
        advice: "Until then, find the resource by planning halves of the configuration with \
            `-target`.",
        issue: Some(("hashicorp/terraform-provider-google", 4770)),
        ..ANY
    },
    Known {
        function: "PlanResourceChange",
        panic: NIL,
        certainty: Certainty::Likely,
        cause: "The plugin SDK before 2.4.2 reads a diff that is missing, after the provider has \
            forced a replacement while planning.",
        advice: "Upgrade the provider. Until then, find the resource by planning halves of the \
            configuration with `-target`.",
        ..ANY
    },
    Known {
        under: "(*ResourceData).get",
        panic: "value out of range",
        cause: "This is a 32-bit build of the provider, and a number, such as a size in bytes, \
            does not fit in 32 bits.",
        advice: "Install 64-bit Terraform, then run `terraform init` again.",
        issue: nutanix_issue(689),
        ..ANY
    },
    Known {
        program: Program::Provider(&["proxmox"]),
        function: "NewConfigQemuFromApi",
        panic: "is string, not float64",
        fixed_in: Some("3.0.1-rc1"),
        cause: "Proxmox VE 8 returns the VM's memory as a string, and the provider expects a \
            number.",
        advice: "That release changes the schema, so the configuration needs edits too.",
        issue: Some(("Telmate/terraform-provider-proxmox", 863)),
        ..ANY
    },
    Known {
        program: AWS,
        panic: MAP_RACE,
        since: Some("4.53.0"),
        fixed_in: Some("4.54.0"),
        cause: "Two calls wrote to the logging library's fields at once. No resource is at fault.",
        advice: "Until then, run with `-parallelism=1`.",
        issue: Some(("hashicorp/terraform-provider-aws", 29236)),
        ..ANY
    },
    Known {
        panic: MAP_RACE,
        cause: "Two calls that ran at once used the same map, which is a race in the provider.",
        advice: "Run with `-parallelism=1`, and try a newer release of the provider.",
        ..ANY
    },
    Known {
        program: AWS,
        function: "readBlockDevices",
        panic: "is nil, not []map[string]interface {}",
        certainty: Certainty::Likely,
        cause: "The provider crashed while it read an instance's EBS devices, as 3.17 to 3.72 \
            were seen to.",
        advice: "Upgrading the provider is likely to help, but no fixed release is confirmed.",
        issue: Some(("hashicorp/terraform-provider-aws", 16689)),
        ..ANY
    },
    Known {
        program: Program::Provider(&["vsphere"]),
        function: "resourceVSphereVirtualMachineRead",
        panic: NIL,
        certainty: Certainty::Likely,
        cause: "The VM has no resource pool, as when it has been turned into a template. 1.24 to \
            2.10 were seen to crash on it.",
        advice: "Convert it back to a VM, or take it out of the state with `terraform state rm`.",
        issue: Some(("hashicorp/terraform-provider-vsphere", 1509)),
        ..ANY
    },
    Known {
        function: "expand*",
        panic: "is nil, not map[string]interface {}",
        certainty: Certainty::Likely,
        cause: "A nested block is empty, or all of its arguments are null.",
        advice: "Remove the block that the function is named after, or give it an argument.",
        issue: Some(("hashicorp/terraform-plugin-sdk", 1134)),
        ..ANY
    },
    Known {
        program: Program::Terraform,
        panic: "value is marked",
        cause: "Terraform itself mishandled a sensitive value, as 0.15 to 1.8 were seen to. No \
            provider is at fault.",
        advice: "Upgrade Terraform. Until then, `nonsensitive()` round the value may help, but it \
            lets plans print the value.",
        issue: Some(("hashicorp/terraform", 28817)),
        ..ANY
    },
];
