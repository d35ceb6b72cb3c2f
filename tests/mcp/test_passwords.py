import pytest

from olhos import Box, Region, Screen
from olhos.mcp.passwords import Passwords

FORM = Screen(b"", (Region(0, None, "label", Box(0, 0, 9, 9), "Password"),))


@pytest.mark.parametrize(
    ("password", "text", "shown"),
    [
        ("a b/é", "/?q=a+b%2f%C3%A9&x=1", "/?q=•••&x=1"),
        ("a b/é", "Not A B/É!", "Not •••!"),
        ("a.c*", "abcc", "abcc"),
        ("12", "12 of 120", "••• of 120"),
        ("password", "Password", "Password"),
        ("password", "You typed password", "You typed •••"),
        ("", "anything", "anything"),
    ],
)
def test_a_password_is_hidden_however_it_is_spelled(password, text, shown):
    passwords = Passwords()
    passwords.remember(password, FORM)
    assert passwords.hidden_in(text) == shown
