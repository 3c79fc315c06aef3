import os

import pytest


def fail_if_skipped(report):
    """CI has every optional tool, so there a skip is a fault. Only a processor may be excused."""
    excused = "needs_processor" in report.keywords or hasattr(report, "wasxfail")
    if report.skipped and os.environ.get("FROGAI_NO_SKIPS") and not excused:
        report.outcome = "failed"
        report.longrepr = f"this may not be skipped in CI: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    report.keywords = collector.keywords
    return fail_if_skipped(report)
