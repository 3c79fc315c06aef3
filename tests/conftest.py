import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def no_real_home(tmp_path_factory):
    """No test reads or writes the games and components of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FROGAI_HOME", str(tmp_path_factory.mktemp("home")))
        yield


def fail_if_skipped(report):
    """CI has every optional tool, so there a skip is a fault."""
    if report.skipped and os.environ.get("FROGAI_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"this may not be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    return report if item.get_closest_marker("needs_processor") else fail_if_skipped(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
