"""examples/browser, built with the stock Connect client from npm and served from another origin."""

import functools
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.serving import server_process
from tests.server.harness import PATIENCE, eventually

ROOT = Path(__file__).parents[2]
WAIT = {"timeout": PATIENCE * 1000}


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    """Of the page."""
    copy = tmp_path_factory.mktemp("checkout")
    for folder in ("proto", "examples/browser"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("node_modules"))
    example = copy / "examples/browser"
    for command in ("install --no-audit --no-fund", "run build", "run check"):
        subprocess.run(["npm", *command.split()], cwd=example, check=True)
    files = functools.partial(SimpleHTTPRequestHandler, directory=example)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site.server_port
        site.shutdown()


@pytest.fixture(scope="module")
def server(port):
    with server_process("--http-port=0", f"--allow-origin=http://127.0.0.1:{port}") as running:
        yield running


@pytest.fixture
def visit(browser, port, server):
    with browser.new_context() as context:

        def open_page(query, host="127.0.0.1"):
            page = context.new_page()
            page.goto(f"http://{host}:{port}/?server=http://{server.http}&{query}")
            return page

        yield open_page


@pytest.fixture(params=["connect", "grpc-web"])
def protocol(request):
    return request.param


def test_a_page_on_another_origin_gets_a_whole_analysis(visit, protocol):
    page = visit(f"{protocol}&seconds=1")
    expect(page.get_by_role("status")).to_have_text("Done.", **WAIT)
    expect(page.get_by_role("listitem").last).to_contain_text("play ")


def test_answers_arrive_during_the_search_and_leaving_ends_it(visit, server, protocol):
    page = visit(f"{protocol}&seconds=60")
    expect(page.get_by_role("listitem").nth(1)).to_contain_text("simulations", **WAIT)
    assert server.metric("frogai_busy_cores") == 1
    before = server.metric("frogai_calls_total", code="CANCELLED")
    page.close()
    eventually(lambda: server.metric("frogai_calls_total", code="CANCELLED") == before + 1)
    assert server.metric("frogai_busy_cores") == 0


def test_the_page_can_read_a_refusal(visit, protocol):
    status = visit(f"{protocol}&seconds=61").get_by_role("status")
    expect(status).to_contain_text("[invalid_argument] search.time_limit: ", **WAIT)


def test_the_same_page_from_an_unlisted_origin_gets_nothing(visit, server):
    before = server.metric("frogai_calls_total")
    page = visit("seconds=1", host="localhost")
    expect(page.get_by_role("status")).to_contain_text("Failed to fetch", **WAIT)
    assert server.metric("frogai_calls_total") == before
