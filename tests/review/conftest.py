import pytest


@pytest.fixture(scope="module")
def chromium():
    from review.browser import CHROMIUM, DRIVER, Browser

    if not (CHROMIUM and DRIVER):
        pytest.skip("needs chromium and chromedriver")
    with Browser() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    """No script may fail. A request may: the desk refuses some, and tests kill it."""
    yield chromium
    chromium.get("about:blank")
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []
