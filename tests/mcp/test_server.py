"""The server as a process, through the SDK's own client."""

import base64
import http.server
import io
import json
import os
import sys
import threading
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from PIL import Image

PASSWORD = "tr0ub4dor &é"
SHOP = """<!doctype html><meta charset="utf-8"><body style="font: 16px sans-serif">
<h1>Shop</h1><p id="count">Basket: 0 items</p>
<button onclick="count.textContent = `Basket: ${++window.n} items`">Add</button><script>n = 0</script>
<p><button onclick="this.remove()">Delete</button> <button onclick="this.remove()">Delete</button>
<button disabled>Pay</button></p>
<p><label>Town <input value="Porto"></label> <label>Size <select><option>Small<option>Large</select></label></p>
<p style="margin-top: 1200px">The very end</p>"""
LOGIN = """<!doctype html><meta charset="utf-8"><body style="font: 16px sans-serif">
<form><label>Password <input id="p" name="q" type="password"></label>
<button type="button" onclick="p.type = 'text'; echo.textContent = document.title = `Wrong: ${p.value}`">Reveal</button>
<button>Send</button></form><p id="echo"></p>"""


class Agent:
    def __init__(self, portal, client, workspace):
        self._portal, self._client, self.workspace = portal, client, workspace

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def call(self, tool, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        assert not result.is_error, result.content[0].text
        return result

    def text(self, tool, **arguments):
        return self.call(tool, **arguments).content[0].text

    def error(self, tool, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text


@contextmanager
def start(workspace, *flags, **variables):
    arguments = ["-c", "from olhos.cli.app import main; main()", "mcp", "--workspace", str(workspace), *flags]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("OLHOS_ASK", "OLHOS_HOME"))}
    server = StdioServerParameters(command=sys.executable, args=arguments, env=inherited | variables)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Agent(portal, client, workspace)


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("mcp") / "workspace"
    workspace.mkdir()
    (workspace / "shop.html").write_text(SHOP, "utf-8")
    (workspace / "login.html").write_text(LOGIN, "utf-8")
    (workspace.parent / "outside.html").write_text("<h1>Private words</h1>")
    Image.new("RGB", (9, 9)).save(workspace.parent / "outside.png")
    with start(workspace, "--call-timeout", "900") as agent:
        yield agent


def test_it_offers_its_tools_without_a_browser_or_a_model(tmp_path):
    with start(tmp_path, OLHOS_CHROME=str(tmp_path / "none"), OLHOS_MODEL=str(tmp_path / "none")) as agent:
        tools = agent.tools()
        assert set(tools) == {
            *("verify", "mark", "drift", "audit", "compare", "find", "history"),
            *("describe", "locate", "inspect", "pixels", "note", "read", "act", "suggest"),
        }
        assert tools["verify"].input_schema["required"] == ["target"]
        assert agent.text("history") == "The archive has no such capture."
    assert not list(tmp_path.iterdir())


def test_verify_answers_in_text_and_data_and_with_an_image_only_on_request(agent):
    arguments = {"target": "shop.html", "expectations": ['the text "Basket: 0 items"', 'the text "Sold out"']}
    result = agent.call("verify", **arguments)
    assert [block.type for block in result.content] == ["text"]
    assert "1/2 confirmed" in result.content[0].text
    assert [row["verdict"] == "confirmed" for row in result.structured_content["results"]] == [True, False]
    pictured = agent.call("verify", **arguments, image=True, viewport="400x300")
    assert Image.open(io.BytesIO(base64.b64decode(pictured.content[1].data))).size == (400, 300)
    assert pictured.structured_content is None  # with it, some clients would drop the image


def test_suggestions_hold_and_since_a_capture_say_what_an_action_changed(agent):
    before = agent.call("act", action="open", target="shop.html").structured_content["capture"]
    suggested = agent.call("suggest", target="current").structured_content["suggestions"]
    assert agent.call("verify", target="current", claims=[each["claim"] for each in suggested]).structured_content["ok"]
    agent.call("act", action="click", aim='the "Add" button')
    changed = agent.text("suggest", target="current", since=before)
    assert ("1" in changed.partition("Capture")[0], "Porto" in changed) == (True, False)


def test_an_agent_learns_claims_checks_with_them_and_stores_a_reading(agent):
    guided = agent.text("describe", target="shop.html", guide=True)
    assert ("SELECTORS" in guided, 'button "Pay" (disabled)' in guided) == (True, True)
    assert "1/1 confirmed" in agent.text("verify", target="shop.html", claims='the(button("Pay"), disabled)')
    assert "did you mean button?" in agent.error("verify", target="shop.html", claims=["exists(buton())"])
    reading = {"target": "shop.html", "sentence": "paying is nicely blocked", "name": "test_shop.py::test_empty"}
    assert "cannot fail" in agent.error("read", **reading, claim="exists(screen())")
    agent.call("read", **reading, claim='the(button("Pay"), disabled)')
    replayed = agent.call("verify", target="shop.html", expectations=reading["sentence"], name=reading["name"])
    (row,) = replayed.structured_content["results"]
    assert (row["verdict"], row["reader"]) == ("confirmed", "agent")


def test_an_unknown_argument_is_an_error_that_names_the_right_one(agent):
    assert "did you mean full_page?" in agent.error("describe", target="shop.html", fullPage=True)


def test_the_data_of_a_reply_is_no_longer_than_its_text_may_be(agent):
    (agent.workspace / "many.html").write_text("<button>Press here</button>" * 200)
    result = agent.call("verify", target="many.html", claims=["exists(button())"] * 12).structured_content
    assert len(json.dumps(result, separators=(",", ":"), ensure_ascii=False)) <= 16_000
    assert [row["verdict"] for row in result["results"]] == ["confirmed"] * 12


def test_with_brief_the_data_is_the_text(agent):
    with start(agent.workspace, "--brief") as brief:
        result = brief.call("verify", target="shop.html", claims="exists(table())")
    assert result.structured_content == {"ok": False, "text": result.content[0].text}


def test_a_log_in_lasts_across_opens_and_the_window_can_be_resized(agent, serve):
    (agent.workspace / "door.html").write_text(
        "<button onclick=\"document.cookie = 'who=Ana'; sessionStorage.k = 'held'\">Enter</button><p id=p></p>"
        "<script>(onresize = () => p.textContent = `${document.cookie}/${sessionStorage.k}/${innerWidth}`)()</script>"
    )
    door = f"{serve(agent.workspace)}/door.html#top"
    agent.call("act", action="click", target=door, aim="the enter button")
    assert '"who=Ana/held/1280"' in agent.text("act", action="open", target=door)
    assert '"who=Ana/held/390"' in agent.text("act", action="resize", viewport="390x844")
    assert '"/undefined/390"' in agent.text("act", action="open", target=door, fresh=True)
    assert "takes a viewport" in agent.error("act", action="resize")
    agent.call("act", action="resize", viewport="1280x800")


def test_mark_drift_audit_and_compare(agent):
    (page := agent.workspace / "total.html").write_text("<h1>Total $40.00</h1>")
    assert "mark it first" in agent.error("drift", target="total.html")
    mock = agent.call("mark", target="total.html").structured_content["path"]
    page.write_text('<h1>Total $4.00</h1><p style="color: #eee">Faint words</p>')
    assert "Drift: meaningful" in agent.text("drift", target="total.html")
    assert "Faint words" in agent.text("audit", target="total.html")
    assert "700-702" in agent.text("audit", target="total.html", widths="700-702")
    assert agent.call("compare", mock=mock, target="total.html").structured_content["differences"]


def test_a_captures_path_is_a_target_for_the_looking_tools(agent):
    capture = agent.call("describe", target="shop.html").structured_content["capture"]
    assert 'button "Add"' in agent.text("locate", target=capture, description='the "Add" button')
    assert "#ffffff" in agent.text("pixels", target=capture, places=["1,1", [2, 2]])
    crop = agent.call("inspect", target=capture, box="0,0,20,10", zoom=2, image=True).content[1]
    assert Image.open(io.BytesIO(base64.b64decode(crop.data))).size == (40, 20)
    agent.call("note", target=capture, text="before the sale")
    assert "before the sale" in agent.text("history", target="shop", limit=1)


def test_a_long_outline_comes_in_parts(agent):
    (agent.workspace / "long.html").write_text("".join(f"<h2>Line {number}</h2>" for number in range(200)))
    parts = [agent.call("describe", target="long.html", full_page=True).structured_content]
    while start := parts[-1]["next_start"]:
        parts.append(agent.call("describe", target=parts[0]["capture"], start=start).structured_content)
    assert [region["text"] for part in parts for region in part["regions"]] == [f"Line {n}" for n in range(200)]
    assert 1 < len(parts) < 5


def test_files_outside_the_workspace_are_refused(agent):
    outside = agent.workspace.parent
    (agent.workspace / "link.html").symlink_to(outside / "outside.html")
    (agent.workspace / "up").symlink_to(outside)
    names = ("../outside.html", "link.html", "up/outside.png", str(outside / "outside.png"), "../none.html")
    for target in (*names, (outside / "outside.html").as_uri(), f"file://{agent.workspace}/%2e%2e/outside.html"):
        assert "outside the workspace" in agent.error("describe", target=target)
    for tool, arguments in {
        "compare": {"mock": "../outside.png", "target": "shop.html"},
        "find": {"like": "../outside.png"},
        "inspect": {"target": "shop.html", "others": ["../outside.png"]},
        "audit": {"target": "shop.html", "storage_state": "../outside.html"},
        "act": {"action": "open", "target": "link.html"},
        "note": {"target": "link.html", "text": "a note"},
    }.items():
        assert "outside the workspace" in agent.error(tool, **arguments)


def test_a_page_cannot_show_a_file_from_outside(agent):
    (agent.workspace / "frame.html").write_text('<h1>Mine</h1><iframe src="../outside.html"></iframe>')
    outline = agent.text("describe", target="frame.html")
    assert "Mine" in outline
    assert "Private" not in outline


def test_act_keeps_the_page_and_says_what_changed(agent):
    assert 'button "Add"' in agent.text("act", action="open", target="shop.html")
    agent.call("act", action="click", aim="the add button")
    assert "2 items" in agent.text("act", action="click", target="shop.html", aim="the add button")
    assert "Faro" in agent.text("act", action="type", aim="the town field", text="Faro")
    agent.call("act", action="key", key="Backspace")
    agent.call("act", action="type", aim="the size dropdown", text="Large")
    outline = agent.text("describe", target="current")
    assert ('value="Far"' in outline, 'value="Large"' in outline) == (True, True)
    assert "The very end" in agent.text("act", action="scroll", dy=2000)


def test_act_tells_of_an_error_and_refuses_a_click_that_would_land_elsewhere(agent):
    veil = "<div id=veil hidden style='position: fixed; inset: 0'></div>"
    (agent.workspace / "veil.html").write_text(f"<button onclick='veil.hidden = false; pay()'>Pay</button>{veil}")
    clicked = agent.text("act", action="click", target="veil.html", aim="the Pay button")
    assert "script error: Uncaught ReferenceError: pay is not defined" in clicked
    assert 'would land on "div#veil"' in agent.error("act", action="click", aim="the Pay button")


def test_an_aim_that_is_ambiguous_absent_or_useless_does_nothing(agent):
    before = agent.call("act", action="open", target="shop.html").structured_content["regions"]
    refusal = agent.error("act", action="click", aim="the delete button")
    assert "ambiguous" in refusal
    assert refusal.count('button "Delete" at') == 2
    assert "fits nothing" in agent.error("act", action="click", aim="the print button")
    assert "disabled" in agent.error("act", action="click", aim="the pay button")
    assert "takes no text" in agent.error("act", action="type", aim="the add button", text="x")
    assert "no visible field has the focus" in agent.error("act", action="type", text="x")
    assert "needs aim" in agent.error("act", action="click")
    assert "takes no aim" in agent.error("act", action="key", key="Enter", aim="the add button")
    assert agent.call("describe", target="current").structured_content["regions"] == before
    x, y, _, _ = next(region["box"] for region in before if region["text"] == "Delete")
    agent.call("act", action="click", aim=f"{x + 5},{y + 5}")
    assert agent.text("describe", target="current").count('"Delete"') == 1


def test_an_aim_passes_over_what_is_behind_a_dialog_and_a_new_page_is_outlined(agent):
    (agent.workspace / "leave.html").write_text(
        "<h1>Dashboard</h1><a href=login.html>Leave</a><dialog id=d><a href=shop.html>Leave</a></dialog>"
        "<style>::backdrop { background: #0008 }</style><script>d.showModal()</script>"
    )
    assert "the whole screen" in agent.error("act", action="click", target="leave.html", aim="the page")
    assert "behind an overlay" in agent.error("act", action="click", aim='the "Dashboard" heading')
    arrived = agent.text("act", action="click", aim="Leave")
    assert "The page is now shop.html" in arrived
    assert 'button "Pay" (disabled)' in arrived


def test_a_confirm_dialog_is_reported_and_accepted_only_on_request(agent):
    (agent.workspace / "erase.html").write_text(
        "<button onclick=\"confirm('Sure?') && this.remove()\">Erase</button><p>Kept"
    )
    cancelled = agent.text("act", action="click", target="erase.html", aim="20,18")
    assert 'said "Sure?" and got Cancel' in cancelled
    assert "was removed" not in cancelled
    accepted = agent.text("act", action="click", aim="20,18", confirm=True)
    assert "got OK" in accepted
    assert "was removed" in accepted


def test_a_password_reaches_no_answer_and_no_file_even_when_the_page_shows_it(agent):
    results = [agent.call("act", action="type", target="login.html", aim="the password field", text=PASSWORD)]
    assert "password field has the focus" in agent.error("act", action="key", key="x")
    results.append(agent.call("act", action="click", aim="the reveal button"))
    assert "Wrong: •••" in results[-1].content[0].text
    results.append(shown := agent.call("describe", target="current"))
    field = next(region["box"] for region in shown.structured_content["regions"] if region["role"] == "textbox")
    colours = agent.call("pixels", target="current", places=[[field[0] + 1, field[1] + 1, 60, field[3] - 2]])
    assert colours.structured_content["samples"][0]["distinct"] == 1
    results.append(agent.call("act", action="click", aim="the send button"))
    assert "Wrong: •••" in shown.content[0].text
    assert results[-1].structured_content["target"] == "login.html?q=•••"
    assert "tr0ub4dor" not in json.dumps([result.model_dump() for result in results])
    assert not [path for path in agent.workspace.rglob("*") if path.is_file() and b"tr0ub4dor" in path.read_bytes()]


def test_a_pages_secrets_reach_no_answer_and_no_picture(agent):
    page = (
        "<h1>Billing</h1><p><label>Card number <input value='{}'></label><p>API key: {}</p>"
        "<p><button onclick='this.after(` Copied {}`)'>Copy</button>"
    )
    key = "sk_live_9fQ2mXw7Lr4Tz8Vb1Kd6Hs3N"
    (agent.workspace / "billing.html").write_text(page.format("4000 0566 5566 5556", key, key))
    results = [
        agent.call("act", action="open", target="billing.html"),
        agent.call("act", action="click", aim='the "Copy" button'),
        agent.call("suggest", target="current"),
        agent.call("verify", target="current", expectations="the API key and card number stay put"),
        agent.call("verify", target="current", claims='the(field("Card number"), empty)'),
    ]
    answers = json.dumps([result.model_dump() for result in results])
    assert ("Billing" in answers, "9fQ2mXw7" in answers, "5566" in answers) == (True, False, False)
    marked = agent.call("verify", target="current", claims="absent(error())", image=True).content[1]
    stored = Image.open(results[-1].structured_content["capture"]).convert("RGB")
    assert Image.open(io.BytesIO(base64.b64decode(marked.data))).tobytes() == stored.tobytes()


def test_a_slow_call_says_why_and_leaves_nothing_behind(tmp_path, serve):
    asked, released = threading.Event(), threading.Event()

    class Slow(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.set()
            released.wait(60)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>At last</h1>")

        def log_message(self, *_):
            pass

    with start(tmp_path, "--call-timeout", "1") as agent:
        assert "Nothing was changed" in agent.error("mark", target=serve(Slow))
        assert asked.wait(60)
        assert "still waiting for the page for an earlier call. This one did nothing" in agent.error("history")
        released.set()
        listings = (agent._portal.call(agent._client.call_tool, "history", {}) for _ in range(60))
        assert next(listing for listing in listings if not listing.is_error).structured_content["captures"]
    assert not (tmp_path / ".olhos" / "references").exists()


def test_ask_is_offered_once_it_is_configured(tmp_path, serve):
    with start(tmp_path, OLHOS_ASK_URL=serve(tmp_path), OLHOS_ASK_MODEL="viewer") as agent:
        assert "outside the workspace" in agent.error("ask", target="../outside.png", question="What?")


def test_an_action_is_watched_and_its_frames_keep_no_password(agent):
    (agent.workspace / "flash.html").write_text(
        '<!doctype html><meta charset="utf-8"><label>Password <input id="p" type="password"></label><p id="echo"></p>'
        '<button onclick="echo.textContent = `Wrong: ${p.value}`; '
        'requestAnimationFrame(() => setTimeout(() => echo.remove(), 100))">Send</button>'
    )
    assert "go with click" in agent.error("act", action="open", target="flash.html", never="a spinner")
    agent.call("act", action="type", target="flash.html", aim="the password field", text=PASSWORD)
    told = agent.call("act", action="click", aim="the Send button", never=['the text "Wrong"', "a spinner"])
    verdicts = [each["verdict"] for each in told.structured_content["watch"]["results"]]
    assert (told.structured_content["ok"], verdicts) == (False, ["contradicted", "confirmed"])
    assert "Clicked" in told.content[0].text and "tr0ub4dor" not in str(told)
