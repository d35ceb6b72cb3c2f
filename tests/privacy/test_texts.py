"""What is taken for a secret in a text or a URL, beside what only looks like one. All secrets here are made up."""

import pytest

from olhos.privacy import holds_secret, safe_url, scrubbed
from olhos.privacy.names import kind_named

KEY = "q7Xk2Lm9Zp4Rt8Vw3Bn6Yc1D"
SECRETS = {
    "a card": ("Paid with {}.", "4242 4242 4242 4242"),
    "a card with hyphens": ("{}", "5555-5555-5555-4444"),
    "a card of 15 digits": ("{}", "378282246310005"),
    "a mistyped card": ("Card number: {}", "4242 4242 4242 4241"),
    "a security code": ("CVC: {}", "737"),
    "a one-time code": ("Your verification code is {}.", "481516"),
    "a code before its name": ("{} is your login code", "481 516"),
    "Portuguese": ("Código de segurança: {}", "9182"),
    "an issued key": ("Use {} in tests", "sk_test_" + "a1b2c3d4e5f6g7h8"),
    "a random key": ("Copy {} now", KEY),
    "a hex key with its name": ("API key: {}", "9f86d081884c7d659a2feaa0c55ad015"),
    "a key that is announced": ("Here is your API key. Keep it safe.\n{}\nDone", "5d41402abc4b2a76b9719d911017c592"),
    "codes that are announced": ("Save these backup codes somewhere safe:\n{}", "83920174 55102938"),
    "a refund": ("Refunded: {}", "4242 4242 4242 4242"),
    "a card among commas": ("Ann,{},12/29", "4242424242424242"),
    "a code further on": ("Your verification code for Acme is {}.", "739184"),
    "a bare code": ("Use code {} to sign in.", "739184"),
    "codes under two paragraphs": ("Recovery codes\nKeep them safe.\nEach works once.\n{}", "a1b2c-3d4e5\nf6a7b-8c9d0"),
    "an authenticator's key": ("Enter this key in your app:\n{}", "JBSWY3DPEHPK3PXP"),
    "a password after a button": ("Password\nHide\n{}", "Tulip2024!"),
    "a password of letters": ("Password: {}", "sunflowerpie"),
    "a password of words": ("Password\n{}", "correct-horse-battery"),
    "a password in groups": ("App password: {}", "abcd efgh ijkl mnop"),
    "camel case": ('"accessToken": "{}"', "9f86d081884c7d659a2f"),
    "a variable": ("PGPASSWORD={}", "Maple77zz"),
    "a flag": ("mysql --password {}", "Maple77zz"),
    "a user": ("curl -u admin:{} localhost", "Tulip2024x"),
    "a link with no scheme": ("Open app.test/invite/{} today", "x7k2m9qp"),
    "a header": ("Authorization: Bearer {}", "abc123def456"),
    "a web token": ("{}", "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln"),
    "a password": ("Temporary password: {}", "tulip-river"),
    "a link": ("Open https://example.test/reset/{}?page=2", "Zk3x9Qa7"),
    "a password in a URL": ("postgres://app:{}@db.test/shop", "hunter2"),
}
HARMLESS = [
    "Order 4242424242424242",
    "Invoice 1234 5678 9012 3456",
    "Visa ending in 4242, •••• 4242",
    "Postal code 90210, area code 415, error code 404",
    "Tokens 2048, max tokens: 4096",
    "Password reset2 days ago",
    "Password\nSign-in",
    "Token name: deploy-2026",
    "Map pins: 100",
    "Users with 2FA\n120",
    "Password: required",
    "Password is case-sensitive",
    "We sent a verification code to\n5551234567",
    "commit 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
    "123e4567-e89b-12d3-a456-426614174000",
    "getUserAccountSettingsById2",
    "screenshot_2026-05-03_at_10-12-44.png",
    "https://example.test/orders/1041?page=2&code=BR",
]
URLS = {
    "a path": ("https://app.test/share/{}/view", KEY),
    "a short one after its name": ("https://app.test/invite/{}", "Zk3x9Qa7"),
    "a UUID that lets one in": ("https://app.test/reset-password/{}", "123e4567-e89b-12d3-a456-426614174000"),
    "hex": ("https://app.test/d/{}", "9f86d081884c7d659a2feaa0c55ad015"),
    "a code": ("https://app.test/callback?code={}&page=2", "481516"),
    "a parameter of any name": ("https://app.test/?t={}", KEY),
    "a plain key": ("https://app.test/issues?key={}", "PROJ-2"),
    "a password's path": ("https://app.test/password/edit/{}", "x7k2m9qp4w"),
    "a fragment": ("https://app.test/#/magic/{}", "Zk3x9Qa7"),
    "a URL in a query": ("https://app.test/?next=%2Finvite%2F{}", "Zk3x9Qa7"),
    "a file's query": ("invite.html?code={}", "Zk3x9Qa7"),
}


@pytest.mark.parametrize(("text", "secret"), SECRETS.values(), ids=SECRETS)
def test_a_secret_is_replaced_and_the_rest_is_kept(text, secret):
    before, after = text.split("{}")
    safe = scrubbed(text.format(secret))

    assert not any(part in safe for part in secret.split())
    assert (safe.startswith(f"{before}•••"), safe.endswith(after)) == (True, True), safe
    assert scrubbed(safe) == safe


@pytest.mark.parametrize("text", HARMLESS)
def test_a_lookalike_is_left_alone(text):
    assert not holds_secret(text), scrubbed(text)


@pytest.mark.parametrize(("url", "token"), URLS.values(), ids=URLS)
def test_a_url_loses_its_token_and_is_still_told_from_another(url, token):
    safe = safe_url(url.format(token))

    assert token not in safe
    assert safe_url(safe) == safe != safe_url(url.format(token[:-1] + "8"))


@pytest.mark.parametrize(
    "url",
    [
        "https://app.test/orders/123e4567-e89b-12d3-a456-426614174000?sort=date",
        "https://app.test/login/help",
        "https://app.test/repo/commit/9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
        f"pages/{KEY}.html",
    ],
)
def test_a_url_that_names_a_page_is_kept(url):
    assert safe_url(url) == url


def test_a_number_in_a_url_keeps_too_little_to_be_found_by_trying():
    safe = safe_url("https://app.test/verify?card=4242424242424242&cvc=739&code=7391&password=a;b7Tulip")

    assert safe.startswith("https://app.test/verify?card=***47&cvc=***&code=***&password=***;***")
    assert "Tulip" not in safe


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Password for user name admin", "password"),
        ("Confirm new password *", "password"),
        ("CVC max 4 digits", "code"),
        ("Number on the back (CVV)", "code"),
        ("Minimum password characters", None),
        ("Token lifetime (seconds)", None),
        ("Credit card fee", None),
        ("Number of tokens", None),
    ],
)
def test_a_label_is_of_a_secret_only_if_that_is_its_head(label, kind):
    assert kind_named(label) == kind
