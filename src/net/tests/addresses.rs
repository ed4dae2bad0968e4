//! Which addresses a host shows.

use crate::net::{HostAddresses, addresses::NetworkInterface};

const LOOPBACK: [(&str, &str, bool); 2] = [("lo", "127.0.0.1", true), ("lo", "::1", true)];

/// Each interface is its name, its address and whether it is up.
fn shown(socket: &str, interfaces: &[(&str, &str, bool)]) -> (Vec<String>, bool) {
    let interfaces = LOOPBACK
        .iter()
        .chain(interfaces)
        .map(|&(name, ip, is_up)| NetworkInterface {
            name: name.to_owned(),
            ip: ip.parse().unwrap(),
            is_up,
        });
    let addresses = HostAddresses::among(interfaces.collect(), socket.parse().unwrap());
    let others = addresses
        .others
        .iter()
        .map(|(name, address)| format!("{name} {address}"));
    (
        [addresses.likeliest.to_string()]
            .into_iter()
            .chain(others)
            .collect(),
        addresses.is_isolated,
    )
}

#[test]
fn the_home_network_comes_first_and_a_vpn_is_listed_by_name() {
    let interfaces = [
        ("eth0", "192.168.0.9", false),
        ("docker0", "172.17.0.1", true),
        ("vEthernet (WSL)", "192.168.80.1", true),
        ("wg0", "192.168.77.2", true),
        ("eth1", "10.1.2.3", true),
        ("eth2", "169.254.3.3", true),
        ("wlan0", "192.168.1.5", true),
        ("wlan0", "fd00::5", true),
    ];
    let (addresses, _) = shown("0.0.0.0:7333", &interfaces);
    assert_eq!(
        addresses,
        [
            "192.168.1.5:7333",
            "eth1 10.1.2.3:7333",
            "vEthernet (WSL) 192.168.80.1:7333",
            "wg0 192.168.77.2:7333"
        ]
    );
}

#[test]
fn a_hyper_v_adapter_may_hold_the_only_address() {
    let interfaces = [
        ("vEthernet (External)", "192.168.1.5", true),
        ("veth0a1", "172.17.0.2", true),
    ];
    assert_eq!(
        shown("0.0.0.0:9", &interfaces),
        (vec!["192.168.1.5:9".to_owned()], false)
    );
}

#[test]
fn a_machine_on_no_network_says_so_instead_of_showing_a_bridge() {
    let interfaces = [
        ("docker0", "172.17.0.1", true),
        ("eth0", "192.168.0.9", false),
    ];
    assert_eq!(
        shown("0.0.0.0:9", &interfaces),
        (vec!["127.0.0.1:9".to_owned()], true)
    );
}

#[test]
fn listening_on_ipv6_shows_a_reachable_address_and_not_loopback() {
    let (addresses, is_isolated) = shown(
        "[::]:9",
        &[("eth0", "fe80::1", true), ("eth0", "fd00::5", true)],
    );
    assert_eq!(
        (addresses, is_isolated),
        (vec!["[fd00::5]:9".to_owned()], false)
    );
    #[cfg(unix)]
    assert_eq!(
        shown("[::]:9", &[("eth0", "10.0.0.2", true)]).0,
        ["10.0.0.2:9"]
    );
}

#[test]
fn an_address_that_was_asked_for_is_shown_alone() {
    let interfaces = [("wlan0", "192.168.1.5", true)];
    assert_eq!(
        shown("127.0.0.1:9", &interfaces),
        (vec!["127.0.0.1:9".to_owned()], false)
    );
}
