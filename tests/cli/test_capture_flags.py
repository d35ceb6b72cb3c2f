import base64
import http.server
import json

from typer.testing import CliRunner

from olhos.cli.app import app

PAGE = """<body style="margin: 0"><p>Outside</p>
<div id=card style="width: 300px; height: 900px"><p class=clock>10:00</p><p>Inside<p id=late hidden></div>
<script>setTimeout(() => {
  late.textContent = [localStorage.user, devicePixelRatio, matchMedia("(prefers-color-scheme: dark)").matches];
  late.hidden = false;
}, 700)</script>"""


def test_each_flag_reaches_the_capture_and_no_secret_the_disk(serve, tmp_path):
    sent = []

    class App(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            sent.append(self.headers)
            self.send_response(403)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(PAGE.encode())

        def log_message(self, *_):
            pass

    url, home = serve(App), tmp_path / "home"
    state = {"origins": [{"origin": url, "localStorage": [{"name": "user", "value": "ana"}]}]}
    (tmp_path / "state.json").write_text(json.dumps(state))
    flags = [
        *("--cookie", "id=hunter1=", "--header", "X-Key: hunter2:", "--auth", "ana:hunter3: "),
        *("--storage-state", str(tmp_path / "state.json"), "--viewport", "500x400", "--scale", "2", "--dark"),
        *("--within", "#card", "--wait-for", "#late", "--mask", ".clock", "--allow-status", "--home", str(home)),
    ]

    result = CliRunner().invoke(app, ["describe", url, "--json", *flags], catch_exceptions=False)

    outline = json.loads(result.stdout)
    assert [region["text"] for region in outline["regions"] if region["text"]] == ["Inside", "ana,2,true"]
    assert outline["size"] == [300, 900]
    basic = "Basic " + base64.b64encode(b"ana:hunter3: ").decode()
    assert [sent[0][name] for name in ("Cookie", "X-Key", "Authorization")] == ["id=hunter1=", "hunter2:", basic]
    assert not [file for file in home.rglob("*") if file.is_file() and b"hunter" in file.read_bytes()]
