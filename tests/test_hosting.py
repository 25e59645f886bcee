import os
import shutil
from types import SimpleNamespace

import psutil
import pytest
import segno
from harness import ROOT, Server, Visit, free_port
from playwright.sync_api import expect

from memviz.ui import network
from memviz.ui import server as serving


def test_the_default_server_listens_on_loopback_only(server):
    listening = [one for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"]
    assert [one.laddr.ip for one in listening] == ["127.0.0.1"]


LINUX_ROUTES = (
    "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
    "tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n"
    "wlan0\t00000000\t0100140A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n"
    "vboxnet0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n"
)
MAC_ROUTES = "0/1      10.8.0.1   UGScg  utun3\ndefault  link#22    UCSg   utun3\ndefault  10.20.0.1  UGScg  en0\n"
WINDOWS_ROUTES = "   0.0.0.0  128.0.0.0   10.8.0.1   10.8.0.6  5\n   0.0.0.0    0.0.0.0  10.20.0.1  10.20.3.7  35\n"


@pytest.mark.parametrize(
    ("gateways", "expected"),
    [
        (network.linux_gateways(LINUX_ROUTES), "10.20.3.7"),
        (network.netstat_gateways(MAC_ROUTES), "10.20.3.7"),
        (network.netstat_gateways(WINDOWS_ROUTES), "10.20.3.7"),
        ([], "192.168.56.1"),
    ],
)
def test_students_get_the_default_routes_address(monkeypatch, gateways, expected):
    adapters = {"127.0.0.1": 8, ("fe80::1", 0, 2): 64, "172.17.0.1": 16, "192.168.56.1": 24, "10.8.0.6": 24}
    ips = [SimpleNamespace(ip=ip, network_prefix=prefix) for ip, prefix in {**adapters, "10.20.3.7": 16}.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(network, "default_gateways", lambda: gateways)
    for host, address in (("0.0.0.0", f"http://{expected}:8501/class"), ("127.0.0.1", None)):
        options = {"server.address": host, "server.port": 8501, "server.baseUrlPath": "class/"}
        monkeypatch.setattr(serving.st, "get_option", options.get)
        assert serving.public_address() == address


def test_the_menu_shows_the_address_as_a_qr_code(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        for host, codes in (("127.0.0.1", 0), ("class.localhost", 1)):  # Chromium takes any such name as loopback
            page.goto(f"http://{host}:{server.port}/hops?lang=en")
            page.get_by_role("button", name="Menu").click()
            expect(page.get_by_role("button", name="Save as a file")).to_be_visible(timeout=20_000)
            expect(page.get_by_alt_text("A QR code")).to_have_count(codes)
        address, code = f"http://class.localhost:{server.port}", page.get_by_alt_text("A QR code")
        expect(page.get_by_text(address, exact=True)).to_be_visible()
        assert code.get_attribute("src") == segno.make(address).svg_data_uri(scale=10, border=3, light="white")
        assert code.evaluate("image => image.naturalWidth") > 200


def test_visitors_do_not_share_work(visit):
    first, second = visit("story"), visit("story")
    first.locator("textarea").fill("Mia went to the porch. Where is Mia?")
    expect(first.locator(".result")).to_have_text("porch")
    second.reload()
    expect(second.locator(".result")).to_have_text("playground")


def test_a_lesson_outlives_its_process_behind_nginx(browser, tmp_path):
    if not shutil.which("nginx"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install nginx")
    port = free_port()
    with Server() as one, Server() as other:
        text = (ROOT / "docs" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        (tmp_path / "nginx.conf").write_text(text.replace(":8511", f":{one.port}").replace(":8512", f":{other.port}"))
        with Server(
            ["nginx", "-p", str(tmp_path), "-c", "nginx.conf", "-g", "daemon off; master_process off;"], port
        ) as front:
            visit = Visit(browser, front.address("?lesson=five.3"))
            page = visit.page
            page.locator("textarea").fill("Mia went to the porch. Where is Mia?")
            expect(page.locator(".result")).to_have_text("porch", timeout=20_000)

            def is_serving(process):
                return any(link.status == "ESTABLISHED" for link in psutil.Process(process.pid).net_connections())

            (busy,) = filter(is_serving, (one.process, other.process))
            busy.kill()
            page.reload()
            expect(page.locator(".result")).to_have_text("porch", timeout=30_000)
            expect(page.locator("p.lesson")).to_contain_text("3/")
            assert visit.close() == []
