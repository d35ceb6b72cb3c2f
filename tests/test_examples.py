import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

EXAMPLES = Path(__file__).parents[1] / "examples"

REASONS = {
    "test_a_wrong_password_is_explained": r"Incorrect password.*(not_found|contradicted)",
    "test_an_export_is_confirmed_by_a_toast": r"Report exported.*(not_found|contradicted)",
    "test_the_dashboard_shows_its_figures": r"three cards.*contradicted.*\b2\b",
    "test_the_dashboard_has_not_drifted": r"meaningful +removed.*Refunds",
    "test_the_dashboard_has_no_layout_defect": r"clipped.*\$40",
}


def test_the_example_suite_fails_on_the_broken_build_for_the_right_reasons(tmp_path):
    command = [sys.executable, "-m", "pytest", "--junitxml", tmp_path / "run.xml", "--output", tmp_path / "out"]
    environment = {name: value for name, value in os.environ.items() if name != "OLHOS_HOME"}
    run = subprocess.run(command, cwd=EXAMPLES, env=environment | {"SHOP_BUILD": "broken"}, capture_output=True)
    assert run.returncode == 1, run.stdout.decode()

    cases = list(ElementTree.parse(tmp_path / "run.xml").iter("testcase"))
    failures = {case.get("name").partition("[")[0]: fault.text for case in cases for fault in case}
    assert len(cases) == len(REASONS) + 1
    assert failures.keys() == REASONS.keys()
    for name, reason in REASONS.items():
        assert re.search(rf"(?m)^E .*{reason}", failures[name]), failures[name]
        assert Path(re.search(r"Marked capture: (.*)", failures[name])[1]).is_file()
