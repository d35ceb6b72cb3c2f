import pytest

from olhos.capture.breakpoints import read_breakpoints

SHEETS = {
    "@media (min-width:768px){a{}}": {767, 768},
    "@MEDIA screen AND (MAX-WIDTH : 767.98PX)\r\n{}": {767, 768},
    "@media (max-width: 48em) {}": {768, 769},
    "@media (30rem <= width < 500px) {}": {479, 480, 481, 499, 500, 501},
    "@media not ((min-width: 600px) or (hover)) {}": {599, 600},
    '@import url("wide.css") (min-width: 900px);': {899, 900},
    "@media (min-height: 600px) {} a { min-width: 300px }": set(),
    "@container (min-width: 400px) {}": set(),
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_names_the_widths_on_both_sides_of_its_queries(sheet):
    assert read_breakpoints([sheet], [], []).styled == SHEETS[sheet]


def test_a_script_names_the_numbers_that_it_holds_a_width_against():
    scripts = ["if (innerWidth < 700) wait(300)"]
    assert read_breakpoints([], ["(min-width: 900px)"], scripts).scripted == {699, 700, 701, 899, 900}
