import os

import pytest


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
