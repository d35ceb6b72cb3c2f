"""The kinds of thing that a person sees. Each makes a selector: `button("Save", inside(dialog()))`."""

from __future__ import annotations

from olhos.claims.terms import FORMS, Condition, Form, Selector


class Kind:
    def __init__(self, name: str) -> None:
        self._name = name
        FORMS[name, Selector] = Form(Selector, "a", name.replace("_", " "))

    def __call__(self, name: str | Condition | None = None, /, *conditions: Condition) -> Selector:
        """The things of this kind that have the name, if one is given, and meet every condition."""
        return Selector(self._name, conditions if name is None else (name, *conditions))


# The frame of a page.
screen = Kind("screen")
window = Kind("window")
main = Kind("main")
header = Kind("header")
footer = Kind("footer")
sidebar = Kind("sidebar")
navigation = Kind("navigation")
menu = Kind("menu")
submenu = Kind("submenu")
toolbar = Kind("toolbar")
breadcrumb = Kind("breadcrumb")
pagination = Kind("pagination")
hero = Kind("hero")

# Things that hold others.
dialog = Kind("dialog")
form = Kind("form")
card = Kind("card")
stat = Kind("stat")
section = Kind("section")
group = Kind("group")
pane = Kind("pane")
table = Kind("table")
row = Kind("row")
cell = Kind("cell")
column = Kind("column")
column_header = Kind("column_header")
listing = Kind("listing")
item = Kind("item")
step = Kind("step")
endpoint = Kind("endpoint")

# Controls.
button = Kind("button")
link = Kind("link")
control = Kind("control")
tab = Kind("tab")
field = Kind("field")
textarea = Kind("textarea")
dropdown = Kind("dropdown")
option = Kind("option")
checkbox = Kind("checkbox")
radio = Kind("radio")
switch = Kind("switch")
slider = Kind("slider")

# Texts.
text = Kind("text")
thing = Kind("thing")
paragraph = Kind("paragraph")
heading = Kind("heading")
subheading = Kind("subheading")
message = Kind("message")
notice = Kind("notice")
toast = Kind("toast")
tooltip = Kind("tooltip")
error = Kind("error")
warning = Kind("warning")
success = Kind("success")
empty_state = Kind("empty_state")
badge = Kind("badge")
code = Kind("code")

# Values, each named by its caption.
value = Kind("value")
price = Kind("price")
number = Kind("number")
percentage = Kind("percentage")
date = Kind("date")
email = Kind("email")
phone = Kind("phone")
person = Kind("person")

# What went wrong since the page began to load, each named by any of its words.
script_error = Kind("script_error")
failed_request = Kind("failed_request")

# Pictures.
image = Kind("image")
backdrop = Kind("backdrop")
avatar = Kind("avatar")
logo = Kind("logo")
icon = Kind("icon")
dot = Kind("dot")
chart = Kind("chart")
bar = Kind("bar")
video = Kind("video")
spinner = Kind("spinner")
progress = Kind("progress")
