import pytest


def sign_in(page, password):
    page.goto("/")
    page.get_by_label("Email").fill("ana@example.com")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()


@pytest.fixture
def dashboard(page):
    sign_in(page, "correct horse")
    page.get_by_text("Revenue").wait_for()
    return page


def test_the_login_page_starts_without_an_error(page, eyes):
    page.goto("/")
    eyes.expect(page, "two input fields", 'a "Sign in" button', "no error is shown")


def test_a_wrong_password_is_explained(page, eyes):
    sign_in(page, "battery staple")
    eyes.expect(page, 'an error says "Incorrect password"')


def test_an_export_is_confirmed_by_a_toast(dashboard, eyes):
    dashboard.get_by_role("button", name="Export report").click()
    eyes.expect(dashboard, 'a toast says "Report exported"')


def test_the_dashboard_shows_its_figures(dashboard, eyes):
    eyes.expect(dashboard, "three cards", "the revenue is $40,000")


def test_the_dashboard_has_not_drifted(dashboard, eyes):
    eyes.expect_no_drift(dashboard)


def test_the_dashboard_has_no_layout_defect(dashboard, eyes):
    eyes.expect_clean(dashboard)
