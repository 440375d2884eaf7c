"""A real JupyterLab, serving a scratch copy of the notebooks, and a real Chromium to drive it."""

import pytest
from lab import Lab, find_chromium, launch_chromium, serve


@pytest.fixture(scope="session")
def chromium():
    sync_api = pytest.importorskip("playwright.sync_api", reason="No Playwright: `python start.py test` installs it")
    with sync_api.sync_playwright() as playwright:
        if not find_chromium(playwright):
            pytest.skip("No Chromium: put it on PATH, name it in CHROMIUM, or run `playwright install chromium`")
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(chromium, server):
    lab = Lab(chromium, server)
    yield lab
    lab.close()
