"""This machine's address on the local network, from its routing table and adapters. Nothing is sent."""

import re
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import ifaddr


def linux_gateways(table: str) -> list[IPv4Address]:
    """From /proc/net/route, which writes addresses as hexadecimal numbers, the preferred route first."""
    found = re.findall(r"^\S+\t0{8}\t(\w{8})\t(?:\S+\t){4}0{8}\t", table, re.MULTILINE)
    return [IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder)) for gateway in found]


def netstat_gateways(table: str) -> list[IPv4Address]:
    """From `netstat -rn`. The default route is `default` on macOS, and `0.0.0.0 0.0.0.0` on Windows."""
    found = re.findall(r"^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +(\d+\.\d+\.\d+\.\d+)", table, re.MULTILINE)
    return [IPv4Address(gateway) for gateway in found]


def default_gateways() -> list[IPv4Address]:
    with suppress(OSError):
        if sys.platform == "linux":
            return linux_gateways(Path("/proc/net/route").read_text())
        return netstat_gateways(subprocess.run(["netstat", "-rn"], capture_output=True, encoding="latin-1").stdout)
    return []


def own_address() -> str:
    """The adapter that shares a network with the default gateway. VirtualBox's and Docker's have no gateway."""
    adapters = [
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    routed = [adapter for gateway in default_gateways() for adapter in adapters if gateway in adapter.network]
    # A laptop that is itself the class's hotspot may have no gateway at all.
    others = [adapter for adapter in adapters if not (adapter.ip.is_loopback or adapter.ip.is_link_local)]
    others.sort(key=lambda adapter: (not str(adapter).startswith("192.168."), str(adapter).startswith("172.")))
    return next((str(adapter.ip) for adapter in routed + others), "127.0.0.1")
