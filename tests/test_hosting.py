import re
import shutil
import sys
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
import segno
from harness import CLASSROOM, ROOT, Server, Visit, answer, document_in, free_port, open_page, require, select_cell
from playwright.sync_api import expect

from memviz.document.codec import MAX_LINK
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


@pytest.fixture(scope="module")
def classroom():
    """Plain `streamlit run` under a base path, at an address that the browser does not count as secure."""
    options = ["--server.headless=true", "--server.port={port}", "--server.baseUrlPath=class/memviz"]
    with Server([sys.executable, "-m", "streamlit", "run", "app.py", *options]) as server:
        yield f"http://{CLASSROOM}:{server.port}/class/memviz"


def test_a_cold_deep_link_and_the_qr_code_under_a_base_path(browser, classroom):
    visit = Visit(browser, f"{classroom}/hops?lang=zh")
    page = visit.page
    expect(page.get_by_role("link", name="首页")).to_be_visible()
    expect(page.locator(".stage .question")).to_contain_text("足球在哪里")
    page.locator(".st-key-menu button").first.click()
    expect(page.get_by_text(classroom, exact=True)).to_be_visible()
    code = page.get_by_test_id("stPopoverBody").locator("img")
    assert code.get_attribute("src") == segno.make(classroom).svg_data_uri(scale=10, border=3, light="white")
    assert code.evaluate("image => image.naturalWidth") > 200
    assert visit.close() == []


def test_there_is_no_qr_code_where_nobody_else_can_connect(visit):
    page = visit("hops")
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("button", name="Save as a file")).to_be_visible()
    expect(page.get_by_alt_text("A QR code")).to_have_count(0)


def test_copying_the_homework_link_and_pasting_into_a_table_over_plain_http(browser, classroom):
    visit = Visit(browser, f"{classroom}/practice")
    page = visit.page
    assert page.evaluate("isSecureContext") is False
    page.get_by_role("button", name="Link").click()
    page.get_by_test_id("stCode").hover()
    page.get_by_role("button", name="Copy to clipboard").click()
    page.keyboard.press("Escape")
    open_page(page, "Story")
    box = page.locator("textarea")
    box.press("Control+a")
    box.press("Control+v")
    expect(box).to_have_value(re.compile(f"^{classroom}/practice"))
    link = box.input_value()

    box.fill("0.37")
    box.press("Control+a")
    box.press("Control+c")
    open_page(page, "Vectors")
    select_cell(page)
    page.keyboard.press("Control+v")
    expect(page.locator(".working")).to_contain_text("0.37×")

    page.goto(link)
    expect(page.locator("h2.task")).to_be_visible()
    assert visit.close() == []


def test_a_host_that_frames_the_app_is_told_the_work_and_the_step(browser, server, tmp_path):
    host = tmp_path / "host.html"
    host.write_text(f"""
        <script>
          onmessage = ({{ data }}) => {{
            if (data.stCommVersion === 1 && data.type === "SET_QUERY_PARAM") document.title = data.queryParams;
          }};
        </script>
        <iframe src="{server.address("story")}" width="1200" height="700"></iframe>""")
    with browser.new_context(locale="en-US") as context:
        page = context.new_page()
        page.goto(host.as_uri())
        app = page.frame_locator("iframe")
        app.locator("textarea").fill("Mia went to the porch. Where is Mia?")
        expect(answer(app)).to_have_text("porch")
        app.locator(".stage .dot").nth(1).click()
        expect(page).to_have_title(re.compile("(?=.*d=)(?=.*step=1)"))
        assert document_in(page.title()).story == "Mia went to the porch. Where is Mia?"


def test_visitors_do_not_share_work(visit):
    first, second = visit("story"), visit("story")
    first.locator("textarea").fill("Mia went to the porch. Where is Mia?")
    expect(first.locator(".result")).to_have_text("porch")
    second.reload()
    expect(second.locator(".result")).to_have_text("playground")


def test_a_lesson_outlives_its_process_behind_nginx(browser, tmp_path):
    require(shutil.which("nginx"), "install nginx")
    port = free_port()
    with Server() as one, Server() as other:
        text = (ROOT / "docs" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        (tmp_path / "nginx.conf").write_text(text.replace(":8511", f":{one.port}").replace(":8512", f":{other.port}"))
        with Server(
            ["nginx", "-p", str(tmp_path), "-c", "nginx.conf", "-g", "daemon off; master_process off;"], port
        ) as front:
            folders = {"body", "proxy", "fastcgi", "uwsgi", "scgi"}  # anywhere else, only root could make them
            assert folders <= {path.name for path in tmp_path.iterdir()}
            longest = f"{front.address('story/')}?d={'A' * MAX_LINK}&step=end"
            with build_opener(ProxyHandler({})).open(longest) as reply:
                assert reply.url.endswith(longest.partition("?")[2])

            visit = Visit(browser, front.address("?lesson=five.3"))
            page = visit.page
            page.locator("textarea").fill("Mia went to the porch. Where is Mia?")
            expect(page.locator(".result")).to_have_text("porch")

            def is_serving(process):
                return any(link.status == "ESTABLISHED" for link in psutil.Process(process.pid).net_connections())

            (busy,) = filter(is_serving, (one.process, other.process))
            busy.kill()
            expect(page.locator("textarea")).to_be_disabled()
            page.locator("textarea").fill("Mia went to the shed. Where is Mia?")  # with no reload
            expect(page.locator(".result")).to_have_text("shed")
            expect(page.locator("p.lesson")).to_contain_text("3/")
            assert visit.close() == []
