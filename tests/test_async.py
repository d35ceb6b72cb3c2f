import ast
import asyncio
import inspect
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from olhos import Eyes, OlhosError
from olhos.async_eyes import AsyncEyes
from olhos.capture.launch import find_browser

# pytest-playwright refuses to start beside its async twin, so scripts/setup.sh installs that apart.
ASYNC_PLUGINS = Path(sys.prefix, "async-plugins")
PAGE = "<h1>Orders</h1><dialog id=ask><button>Yes</button> <button>No</button></dialog>"


def test_every_method_of_eyes_is_awaitable_and_typed():
    methods = {name: found for name, found in inspect.getmembers(Eyes, callable) if not name.startswith("_")}
    for name, method in methods.items():
        assert inspect.iscoroutinefunction(twin := getattr(AsyncEyes, name)) == (name != "watch"), name
        assert (inspect.signature(twin), twin.__doc__) == (inspect.signature(method), method.__doc__)
    assert inspect.signature(AsyncEyes.__init__) == inspect.signature(Eyes.__init__)
    lines = {ast.unparse(node) for node in ast.walk(ast.parse(inspect.getsource(AsyncEyes)))}
    untyped = [line for name in methods.keys() - {"watch"} if (line := f"{name} = _awaited(Eyes.{name})") not in lines]
    assert not untyped, "add these lines to AsyncEyes"


def test_async_pages_are_read_while_the_loop_goes_on(tmp_path, monkeypatch):
    async def scenario():
        async with async_playwright() as playwright, AsyncEyes(tmp_path) as eyes:
            page = await (await playwright.chromium.launch(executable_path=find_browser())).new_page()
            await page.set_content(PAGE)
            # Only a free loop can open the dialog that the check is waiting for.
            waiting = asyncio.create_task(eyes.expect(page.get_by_role("dialog"), "two buttons", timeout=60))
            await asyncio.sleep(0.5)
            await page.evaluate("ask.show()")
            assert (await waiting).screen.text_of() == "Yes No"

            with pytest.raises(AssertionError, match="0/1 confirmed"):
                await eyes.expect(page, 'the text "Invoices"', timeout=0)
            with pytest.raises(OlhosError, match="does not exist"):
                await eyes.capture(tmp_path / "missing.html")

            # A cancelled wait gives the worker up, or the next call would queue behind it.
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(eyes.expect(page, 'the text "Invoices"', timeout=900), 0.5)
            monkeypatch.setenv("OLHOS_SCRIPT_READER", "1")
            masked = await asyncio.wait_for(eyes.capture(page, mask=page.get_by_text("No")), 120)
            assert masked.text_of() == "Orders Yes"

    with ThreadPoolExecutor(1) as thread:  # another test's sync Playwright may hold this thread's loop
        thread.submit(asyncio.run, scenario()).result()


SUITE = f"""
import pytest

@pytest.fixture(scope="session")
def browser_type_launch_args():
    from olhos.capture.launch import find_browser
    return {{"executable_path": find_browser()}}

async def test_holds(page, async_eyes):
    await page.set_content({PAGE!r})
    await async_eyes.expect(page, 'the text "Orders"')
    await async_eyes.expect_no_drift(page.get_by_role("heading"))
    assert async_eyes.home.is_dir()

async def test_fails(page, async_eyes):
    await page.set_content({PAGE!r})
    await async_eyes.expect(page, 'the text "Invoices"', timeout=0)
"""
SETTINGS = """[tool.pytest.ini_options]
asyncio_mode = "auto"
asyncio_default_fixture_loop_scope = "session"
asyncio_default_test_loop_scope = "session"
"""


@pytest.mark.skipif(not ASYNC_PLUGINS.is_dir(), reason="scripts/setup.sh --dev installs pytest-playwright-asyncio")
def test_the_fixture_works_with_pytest_playwright_asyncio(pytester, monkeypatch):
    monkeypatch.delenv("OLHOS_HOME", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ASYNC_PLUGINS), prepend=os.pathsep)
    pytester.makepyprojecttoml(SETTINGS)
    pytester.makepyfile(SUITE)
    result = pytester.runpytest_subprocess("-pno:playwright", "-pno:anyio", "-pno:hypothesispytest", "--olhos-update")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*Not every expectation holds*", "*Marked capture*", "*references marked: 1*"])
