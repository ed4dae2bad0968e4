//! Choosing the addresses to show for a host that listens on every interface.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::{matches::Address, notation::text::escaped};

/// How the names of interfaces begin that lead only to containers and virtual machines on this computer.
const VIRTUAL_PREFIXES: &[&str] = &[
    "docker",
    "br-",
    "veth",
    "virbr",
    "podman",
    "cni",
    "lxc",
    "lxd",
    "incus",
    "flannel",
    "cali",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "bridge1",
];
/// On Windows such an adapter usually leads to virtual machines. But if the machine shares its network card with
/// them, one of these holds its real address.
const HYPER_V_PREFIX: &str = "vethernet";
const VPN_PREFIXES: &[&str] = &[
    "tun",
    "tap",
    "utun",
    "wg",
    "wireguard",
    "openvpn",
    "tailscale",
    "zt",
    "zerotier",
    "ppp",
    "ipsec",
];

/// Where a host can be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostAddresses {
    pub likeliest: Address,
    /// Each with the name of its interface, which is safe to print.
    pub others: Vec<(String, Address)>,
    /// The host listens everywhere, but is on no network.
    pub is_isolated: bool,
}

pub(super) struct NetworkInterface {
    pub name: String,
    pub ip: IpAddr,
    pub is_up: bool,
}

impl HostAddresses {
    pub fn of(socket: SocketAddr) -> Self {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let interfaces = interfaces.map(|interface| NetworkInterface {
            ip: interface.ip(),
            is_up: interface.is_oper_up(),
            name: interface.name,
        });
        Self::among(interfaces.collect(), socket)
    }

    pub(super) fn among(mut interfaces: Vec<NetworkInterface>, socket: SocketAddr) -> Self {
        let at = |ip: IpAddr| Address {
            host: ip.to_string(),
            port: socket.port(),
        };
        let listens_everywhere = socket.ip().is_unspecified();
        // An IPv6 socket takes IPv4 connections too, except on Windows.
        let takes_ipv4 = socket.is_ipv4() || !cfg!(windows);
        let is_served = |ip: IpAddr| {
            if ip.is_ipv4() {
                takes_ipv4
            } else {
                socket.is_ipv6()
            }
        };
        interfaces.retain(|interface| {
            listens_everywhere && is_served(interface.ip) && interface.is_reachable()
        });
        interfaces.sort_by_key(NetworkInterface::rank);

        let mut reachable = interfaces
            .into_iter()
            .map(|interface| (escaped(&interface.name), at(interface.ip)));
        let likeliest = reachable.next().map(|(_, address)| address);
        let fallback = match (listens_everywhere, takes_ipv4) {
            (false, _) => socket.ip(),
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv6Addr::LOCALHOST.into(),
        };
        Self {
            is_isolated: listens_everywhere && likeliest.is_none(),
            likeliest: likeliest.unwrap_or(at(fallback)),
            others: reachable.collect(),
        }
    }
}

impl NetworkInterface {
    fn is_named_like(&self, prefixes: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        prefixes.iter().any(|prefix| name.starts_with(prefix))
    }

    fn is_reachable(&self) -> bool {
        let is_link_local = match self.ip {
            IpAddr::V4(ip) => ip.is_link_local(),
            IpAddr::V6(ip) => ip.is_unicast_link_local(),
        };
        self.is_up
            && !self.ip.is_loopback()
            && !is_link_local
            && (self.is_named_like(&[HYPER_V_PREFIX]) || !self.is_named_like(VIRTUAL_PREFIXES))
    }

    /// The likeliest sorts first. A friend is most often on the same home network, which is most often
    /// 192.168.x.x.
    fn rank(&self) -> (bool, bool, u8) {
        let by_address = match self.ip {
            IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
            IpAddr::V4(ip) if ip.is_private() => 1,
            IpAddr::V4(_) => 2,
            IpAddr::V6(_) => 3,
        };
        (
            self.is_named_like(VPN_PREFIXES),
            self.is_named_like(&[HYPER_V_PREFIX]),
            by_address,
        )
    }
}
