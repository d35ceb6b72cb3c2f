import os
import threading

import pytest
from olhos.capture.launch import find_browser

from shop import Shop


@pytest.fixture(scope="session")
def base_url():
    """The app, on a new port every run. SHOP_BUILD=broken serves its broken build."""
    with Shop(broken=os.environ.get("SHOP_BUILD") == "broken") as shop:
        threading.Thread(target=shop.serve_forever, daemon=True).start()
        yield shop.url
        shop.shutdown()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """Use the browser that is already installed. After `playwright install chromium` a suite needs none of this."""
    return {**browser_type_launch_args, "executable_path": find_browser()}
