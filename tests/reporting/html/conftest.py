import os
import shutil

import pytest

from reporting.html.pages import ReportPage


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        if os.environ.get("CI") == "true":
            pytest.fail("CI must have Chromium, to run the report's tests")
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens HTML from a file. The test fails if the page logs, throws or asks for anything."""
    pages, events = [], []

    def open_html(html, *, wait=True, sound=False, **options):
        path = tmp_path / f"report-{len(pages)}.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.set_default_timeout(20_000)
        allowed = (path.as_uri(), "blob:", *[tmp_path.as_uri()] * sound)
        page.on("request", lambda sent: sent.url.startswith(allowed) or events.append(sent.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happening: events.append(str(happening)))
        page.goto(path.as_uri())
        report = ReportPage(page)
        if wait:
            report.settle()
        return report

    yield open_html
    for page in pages:
        page.close()
    assert events == []
