"""Each rule against defects, and against the designs that look like them."""
# ruff: noqa: E501

import pytest

from olhos.audit import run_audit

PIXEL = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1'/></svg>"
)
CARD = "display:inline-block; box-sizing:border-box; width:160px; padding:24px; border:1px solid; background:#eee;"
PANEL = "position:absolute; left:8px; top:32px; width:200px; height:70px; background:#fff; box-shadow:0 2px 8px #888;"
WORDS = "Every order ships within two working days of your payment. "
PARAGRAPH = f'<p style="margin:0; width:200px; line-height:20px; %s">{WORDS * 2}</p>'
BAND = "height:50px; padding:10px;"
RIBBON = "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='80'><path d='%s' fill='red'/></svg>"
ICON_LINK = "<a href=# aria-label=Feed><svg width=20 height=20><circle cx=10 cy=10 r=9 /></svg></a> "
LOGO = '<svg style="float:left; background:red" width=160 height=50></svg>'


def ribbon(path):
    sheet = f"position:absolute; left:140px; width:80px; height:80px; background:url(&quot;data:image/svg+xml,{RIBBON % path}&quot;)"
    return f'<div style="{sheet}"></div><h2 style="margin:0; padding:25px 0; font-size:22px">The Parcel Finder</h2>'


def bar(width, toggle=""):
    links = f'<div style="float:right; width:{width}px"><a href=#>About</a> <a href=#>Login</a></div>'
    return f'<div style="position:relative; height:50px; overflow:hidden; line-height:50px">{LOGO}{toggle}{links}</div>'


def row(first, css=""):
    return f'<div style="overflow:hidden"><div style="display:flex; {css}"><span style="min-width:{first}px">Products</span><button>New</button></div></div>'


def tip(left):
    arrow = '<i style="position:absolute; top:-4px; left:44px; width:8px; height:8px; background:#222"></i>'
    bubble = f"position:absolute; left:{left}px; top:36px; width:96px; line-height:30px; border-radius:4px; background:#222; color:#fff"
    return f'<button style="margin-left:60px; width:40px">?</button>{PARAGRAPH % "margin-top:12px"}<div style="{bubble}">Delivery{arrow}</div>'


def slides(css):
    slide = '<div style="flex:0 0 200px"><h3>Spring sale</h3><p>Half price on ropes</p></div>'
    return f'<div style="overflow:hidden"><div style="display:flex; {css}">{slide * 2}</div></div>'


def caption(left):
    return f'<img src="{PIXEL}" width=140><span style="position:absolute; left:{left}px; top:20px; color:#e33; font-size:20px; font-weight:700">Harbour</span>'


def columns(first, shift):
    card = f'<div style="{CARD} margin:20px 0 0 {shift}px; padding-left:50px; height:70px">Plan</div>'
    return f'<div style="display:flex"><div style="width:{first}px"><img src="{PIXEL}" width=130></div>{card}</div>'


def cards(arrow):
    card = '<div style="flex:0 0 200px"><b>Basic</b><p>Ten seats and support</p></div>'
    return f'<div style="display:flex; width:256px; margin:34px 0 0 10px; overflow:hidden">{card * 3}</div><center>{arrow}</center>'


def cut(css):
    return f'<p style="white-space:nowrap; {css}">Download the report</p>'


def pair(shift, tag="button", css=""):
    return f'<{tag} style="{css}">Save</{tag}><{tag} style="{css} margin-left:{shift}px">Undo</{tag}>'


def over(css, attributes="", under='<button style="margin:30px">Send the form</button>'):
    return f'{under}<div {attributes} style="{PANEL} {css}">Hello</div>'


# These cases keep to their own corner, so one capture holds them all, each in a box that paints nothing.
CASES = {
    "buttons 2 px into each other": (pair(-2), ["overlap"]),
    "buttons that share a border": (pair(-1), []),
    "cards that run together": (pair(-10, "div", CARD + "width:130px;"), ["overlap"]),
    "text on text": ('<div>Invoice total</div><div style="margin-top:-14px">Due today</div>', ["overlap"]),
    "line boxes meet, letters do not": ('<div>TOTAL</div><div style="margin-top:-4px">DUE</div>', []),
    "lines of one paragraph collide": (PARAGRAPH % "line-height:8px", ["overlap"]),
    "tight capitals": ('<h1 style="line-height:.85">BIG<br>SALE</h1>', []),
    "text on an icon": ('<svg width=20 height=20><circle cx=10 cy=10 r=9 /></svg><span style="margin-left:-12px; vertical-align:top">Inbox</span>', ["overlap"]),
    "a pile of avatars": (f'<a href=# style="display:inline-block; position:relative; border-radius:50%; margin-right:-12px"><img src="{PIXEL}" width=32 style="display:block; border-radius:50%"></a>' * 3, []),
    "a button in a field": ('<input style="width:200px; height:30px"><button style="position:absolute; left:160px; top:14px">Go</button>', []),
    "white on blue in an input button": ('<input type=submit style="background:#007bff; color:#fff; border:0; font-size:16px">', ["contrast"]),
    "white on a darker blue in an input button": ('<input type=submit style="background:#0066cc; color:#fff; border:0; font-size:16px">', []),
    "a watermark": (PARAGRAPH % "" + '<b style="position:absolute; top:10px; font-size:60px; color:#0001">DRAFT</b>', []),
    "a panel on a button": (over(""), ["covered"]),
    "a menu on a button": (over("", 'role="menu"'), []),
    "a tooltip on a button": (over("", 'class="tooltip"'), []),
    "a panel that hangs from a button": (over("", under="<button>Open</button><p>Some words beneath</p>"), []),
    "a toast on a button": (over("", 'role="status"'), ["covered"]),
    "a toast on text": (over("", 'role="status"', PARAGRAPH % ""), []),
    "a count on a button's corner": ('<button style="width:80px; height:36px">Cart</button><b style="position:absolute; left:76px; top:0; width:20px; background:#900; color:#fff">3</b>', []),
    "a fade over text": (PARAGRAPH % "" + '<div style="position:absolute; top:60px; width:220px; height:60px; background:linear-gradient(#fff0, #fff8)"></div>', []),
    "cut off": (cut("width:40px; overflow:hidden"), ["clipped"]),
    "fits": (cut("width:300px; overflow:hidden"), []),
    "an ellipsis": (cut("width:40px; overflow:hidden; text-overflow:ellipsis"), []),
    "the reader can scroll": (cut("width:40px; overflow:auto"), []),
    "for screen readers": (cut("position:absolute; width:1px; height:1px; overflow:hidden"), []),
    "folded away": (cut("height:0; overflow:hidden"), []),
    "a line sliced": (PARAGRAPH % "height:50px; overflow:hidden", ["clipped"]),
    "clamped lines": (PARAGRAPH % "display:-webkit-box; -webkit-box-orient:vertical; -webkit-line-clamp:2; overflow:hidden", []),
    "sliced above a button that unfolds it": (PARAGRAPH % "height:50px; overflow:hidden" + "<button>Show more</button>", []),
    "a button pushed out of sight": ('<div style="height:30px; overflow:hidden"><p style="margin:0 0 30px">Plan</p><button>Buy</button></div>', ["clipped"]),
    "a menu cut by its card": ('<div style="position:relative; height:40px; overflow:hidden"><div role=menu style="position:absolute; line-height:40px"><div>Edit</div><div>Delete</div></div></div>', ["clipped"]),
    "a carousel": (f'<div class="carousel" style="width:100px; overflow:hidden">{cut("")}</div>', []),
    "a select too narrow": ('<select style="width:80px"><option>United Kingdom of Great Britain</select>', ["clipped"]),
    "a field too low": ('<input value="Maria" style="width:120px; height:8px; padding:0 8px; font-size:24px">', ["clipped"]),
    "a long typed value": (f'<input value="{WORDS}">', []),
    "a word out of its card": (f'<div style="{CARD}">Donaudampfschifffahrt</div>', ["overflow"]),
    "a field out of its card": (f'<div style="{CARD}"><input style="width:150px"></div>', ["overflow"]),
    "text below its card": (f'<div style="{CARD} height:50px">Ships in two working days</div>', ["overflow"]),
    "a tag on a card's edge": (f'<div style="{CARD} position:relative">Plan<b style="position:absolute; right:-20px; top:0">New</b></div>', []),
    "a table that scrolls in its card": (f'<div style="{CARD} overflow:auto"><table border style="width:400px"><td>One<td>Two</table></div>', []),
    "letters piled up": ('<p style="letter-spacing:-7px">Your order has shipped</p>', ["overlap"]),
    "a headline drawn in": ('<h1 style="letter-spacing:-.06em">Shipped</h1>', []),
    "tails over low letters": ('<div>jigsaw</div><div style="margin-top:-6px">museum</div>', []),
    "tails through capitals": ('<div>jigsaw</div><div style="margin-top:-9px">MUSEUM</div>', ["overlap"]),
    "a band tucked under the next": (f'<div style="{BAND} background:#ffe">Shop</div><div style="{BAND} margin-top:-10px; background:#ccc">About</div>', []),
    "a card pushed into the next": (f'<div style="{BAND} border:1px solid">Shop</div><div style="{BAND} margin-top:-10px; border:1px solid">About</div>', ["overlap"]),
    "a note that runs on under a float": (f'<div style="{CARD} float:right">Aside</div><div style="{BAND} background:#ffe">Note</div>', []),
    "tilted cards whose corners miss": (f'<div style="{CARD} display:block; padding:16px; margin-bottom:8px; transform:rotate(4deg)">One</div>' * 2, []),
    "text over the empty margin of a picture": (f'<img src="{PIXEL.replace("0 0 1 1", "0 0 3 1")}" width=90 height=30 align=middle><span style="margin-left:-30px">Harbour office</span>', []),
    "text over a picture's edge": (f'<img src="{PIXEL}" width=40 height=40 align=middle><span style="margin-left:-30px; color:#c00">Harbour office</span>', ["overlap"]),
    "a ribbon that passes a title by": (ribbon("M30 0H50L80 30V50Z"), []),
    "a ribbon across a title": (ribbon("M0 0H30L80 50V80Z"), ["covered"]),
    "a field under letters with no tails": ('<div>Response table</div><input style="position:absolute; left:86px; top:22px; width:60px">', []),
    "a field on letters": ('<div>Response table</div><input style="position:absolute; left:86px; top:17px; width:60px">', ["covered"]),
    "a label made clear for a picture": (f'<a href=# style="display:block; width:25px; height:25px; overflow:hidden; color:transparent; background:url(&quot;{PIXEL}&quot;)">Photos</a>', []),
    "a label that shows, and is cut": ('<a href=# style="display:block; width:25px; height:25px; overflow:hidden">Photos</a>', ["clipped"]),
    "a label indented away for a picture": (f'<a href=# style="display:block; width:45px; height:25px; overflow:hidden; white-space:nowrap; text-indent:100%; background:url(&quot;{PIXEL}&quot;)">Photos</a>', []),
    "an ellipsis, and half its height": (cut("width:100px; height:10px; overflow:hidden; text-overflow:ellipsis"), ["clipped"]),
    "a scroller in a box that clips": (f'<div style="overflow:hidden; height:2em"><div style="overflow:auto; height:2em">{WORDS * 2}</div></div>', []),
    "a scroller cut by that box": (f'<div style="overflow:hidden; height:26px"><div style="overflow:auto; height:6em">{WORDS * 2}</div></div>', ["clipped"]),
    "links wrapped away beside a logo": (bar(200), ["clipped"]),
    "links that fit beside a logo": (bar(120), []),
    "links folded behind a button": (bar(200, '<button aria-label=Menu style="position:absolute; right:8px; top:8px; width:32px; height:32px"></button>'), []),
    "a button pushed out at the side": (row(320), ["clipped"]),
    "a button that fits beside": (row(200), []),
    "a track that a script moves": (row(320, "transform:translateX(-1px)"), []),
    "the second of two slides": ('<div style="display:flex; overflow:hidden">' + '<p style="flex:0 0 100%">Spring sale</p>' * 2 + "</div>", []),
    "a card that has lost its side": ('<div style="overflow:hidden"><div style="width:350px; border:1px solid; padding:20px">Dishwashers</div></div>', ["clipped"]),
    "a button cut, with its words whole": ('<div style="overflow:hidden"><button style="width:400px">Log in</button></div>', ["clipped"]),
    "menus wrapped away": ('<div style="height:30px; line-height:30px; overflow:hidden">' + '<button aria-expanded=false style="width:90px">Menu</button>' * 2 + '<a href=# style="margin-right:10px">Home</a><a href=#>Shop</a><br><a href=#>Help</a></div>', ["clipped"]),
    "a panel folded to its heading": ('<div style="height:30px; line-height:30px; overflow:hidden"><button aria-expanded=false>Delivery</button><br>Two working days</div>', []),
    "a title lost under a sliced picture": (f'<div style="height:40px; overflow:hidden"><img src="{PIXEL}" width=80><h2>Welcome</h2></div>', ["clipped"]),
    "a name hidden under a whole picture": (f'<div style="height:40px; overflow:hidden"><img src="{PIXEL}" width=40><h2>Welcome</h2></div>', []),
    "heavy type across a subtitle": ('<div style="background:#555; color:#fff; height:70px"><b style="position:absolute; font:900 60px/1 sans-serif">MMMM</b><p style="padding-top:20px">A blog about tides</p></div>', ["overlap"]),
    "a flat tooltip with no name": (tip(left=40), []),
    "the same bubble, astray": (tip(left=10), ["covered"]),
    "two slides, the second peeping in": (slides("transform:translateX(-1px)"), []),
    "two columns that do not fit": (slides(""), ["clipped"]),
    "only the tops of the letters left": ('<p style="line-height:20px; height:9px; overflow:hidden">Free returns</p>', ["clipped"]),
    "only the space above them left": ('<p style="line-height:50px; height:9px; overflow:hidden">Free returns</p>', []),
    "a pale number behind a step": (f'<b style="position:absolute; font-size:32px; color:#ccc">01</b>{PARAGRAPH % "position:relative"}', []),
    "a dark number behind a step": (f'<b style="position:absolute; font-size:32px">01</b>{PARAGRAPH % "position:relative"}', ["overlap"]),
    "a pile of square avatars": (f'<img src="{PIXEL}" width=36 style="margin-right:-8px; border:2px solid #fff">' * 3, []),
    "photos that run together": (f'<img src="{PIXEL}" width=80 style="margin-right:-8px; border:2px solid #fff">' * 2, ["overlap"]),
    "a plan scaled up over its neighbour": (f'<div style="{CARD} width:120px">Free</div><div style="{CARD} width:120px; transform:scale(1.1)">Pro</div>', []),
    "buttons that share a thick border": (pair(-2, css="border:2px solid; background:#fff;"), []),
    "tiles placed on each other": ("".join(f'<div style="{CARD} position:absolute; left:{x}px">Sales</div>' for x in (0, 145)), ["overlap"]),
    "a kerned capital": ('<span style="font-size:40px">T</span><span style="font-size:40px; margin-left:-6px">ype</span>', []),
    "words across a card's border": (f'<div style="{CARD} background:none">Card</div><span style="position:relative; left:-30px">Beside it</span>', ["overlap"]),
    "a label across a gauge": ('<div style="background:#ddd; height:24px"><div style="width:50%; height:24px; background:#8cf"></div><center style="margin-top:-22px">50% done</center></div>', []),
    "a caption on its picture": (caption(left=16), []),
    "a caption half off its picture": (caption(left=110), ["overlap"]),
    "a rating drawn by cutting stars": ('<div style="color:#bbb">★★★★★<div style="position:absolute; top:8px; width:50px; overflow:hidden; color:#c60">★★★★★</div></div>', []),
    "a line that fades out": (cut("width:110px; overflow:hidden; mask-image:linear-gradient(90deg, #000 50%, transparent)"), []),
    "a counter that rolls": ('<div style="height:24px; line-height:24px; overflow:hidden"><div style="transform:translateY(-24px)">1<br><b>2</b><div>3</div></div></div>', []),
    "a copy that rolls in on hover": ('<div style="height:24px; line-height:24px; overflow:hidden"><div>Contact</div><div>Contact</div></div>', []),
    "icon links wrapped away": (f'<div style="height:24px; width:70px; overflow:hidden">{ICON_LINK * 4}</div>', ["clipped"]),
    "an icon link wrapped out of its bar": (f'<div style="height:26px; width:70px; background:#ddd">{ICON_LINK * 4}</div>', ["overflow"]),
    "icon links that fit": (f'<div style="height:26px; width:120px; background:#ddd">{ICON_LINK * 4}</div>', []),
    "a stroke under a title": ('<h2 style="position:relative; margin:0">Big news<span style="position:absolute; left:0; right:0; bottom:0; height:5px; background:gold"></span></h2>', []),
    "a button over the end of a listing": (f'<pre style="overflow:auto; margin:0; padding:10px">{WORDS}</pre><button style="position:absolute; right:10px; top:14px">Copy</button>', []),
    "a button over its start": (f'<pre style="overflow:auto; margin:0; padding:10px">{WORDS}</pre><button style="position:absolute; left:10px; top:14px">Copy</button>', ["covered"]),
    "a date beside a timeline": ('<div style="border-left:2px solid; margin-left:90px"><span style="float:left; margin-left:-80px">March</span>Start<p>Then</p></div>', []),
    "a picture through its card's foot": (f'<div style="{CARD} height:70px"><img src="{PIXEL}" width=100></div>', ["overflow"]),
    "a picture hung from its card": (f'<div style="{CARD}"><img src="{PIXEL}" width=100 style="margin-bottom:-50px"></div>', []),
    "a centred button wider than its card": (f'<div style="{CARD} margin-left:50px; display:flex; justify-content:center"><button style="min-width:200px">Go</button></div>', ["overflow"]),
    "a placed title through its card's side": (f'<div style="{CARD} height:70px"><span style="position:absolute; white-space:nowrap">The annual harbour report</span></div>', ["overflow"]),
    "a picture that outgrows its column": (columns(first=100, shift=0), ["overlap"]),
    "a card set over a picture": (columns(first=130, shift=-30), []),
    "a table through its card's foot": (f'<div style="{CARD} height:60px; padding:8px"><table border><tr><td>One<tr><td>Two<tr><td>Three</table></div>', ["overflow"]),
    "two texts lost under a whole picture": (f'<div style="height:40px; overflow:hidden"><img src="{PIXEL}" width=40><h2>Welcome</h2><p>Come in</p></div>', ["clipped"]),
    "cut at the side of a list that scrolls down": (f'<div class=scrollable style="width:90px; overflow:hidden auto">{cut("")}</div>', ["clipped"]),
    "a link named for scrolling, out of its card": (f'<div style="{CARD}"><a href=# class=js-scroll>Donaudampfschifffahrt</a></div>', ["overflow"]),
    "a line sliced where no ellipsis is drawn": (PARAGRAPH % "height:50px; overflow:hidden; text-overflow:ellipsis", ["clipped"]),
    "a transform that moves nothing": (row(320, "transform:translateZ(0)"), ["clipped"]),
    "three cards that do not fit": (cards(""), ["clipped"]),
    "three cards with an arrow": (cards("<button aria-label=Next>&gt;</button>"), []),
    "a pale sentence on a paragraph": (PARAGRAPH % "" + '<span style="position:absolute; top:12px; color:#ccc">Offer ends on Monday</span>', ["overlap"]),
    "a scaled button deep in its neighbour": ('<button>Save</button><button style="margin-left:-20px; transform:scale(1.05)">Undo</button>', ["overlap"]),
    "a button lost after an ellipsis": (f'<div style="overflow:hidden; white-space:nowrap; text-overflow:ellipsis">{WORDS}<button>Open</button></div>', ["clipped"]),
    "a link lost after an ellipsis": (f'<div style="overflow:hidden; white-space:nowrap; text-overflow:ellipsis">{WORDS}<a href=#>Open</a></div>', []),
    "a box with a scrollbar of its own drawing": (f'<div style="position:relative; height:50px; width:200px; overflow:hidden">{PARAGRAPH % ""}<div style="position:absolute; top:0; right:4px; width:2px; height:50px; opacity:0"></div></div>', []),
    "sliced, in a box whose colour is animated": (f'<style>@keyframes glow{{to{{outline-color:red}}}}</style><div style="animation:glow 9s infinite">{PARAGRAPH % "height:50px; overflow:hidden"}</div>', ["clipped"]),
    "sliced above a button for more options": (PARAGRAPH % "height:50px; overflow:hidden" + "<button>More options</button>", ["clipped"]),
    "text far below its badge": ('<span style="display:inline-block; background:#cde; width:64px; height:20px">Awaiting payment today</span>', ["overflow"]),
    "text far below a tilted card": (f'<div style="{CARD} height:50px; transform:rotate(1deg)">Ships in two working days</div>', ["overflow"]),
    "a pale value that fits its field": ('<input style="color:#eee" value=Summer>', ["faint"]),
    "a white value in a white field": ('<input style="color:#fff; background:#fff" value=Maria>', ["faint"]),
    "a clear value in a field that draws its own": ('<input style="color:transparent" value=1234>', []),
    "a band that runs on": ('<div style="overflow:hidden"><div style="width:350px; background:#eee; padding:20px">Dishwashers</div></div>', []),
    "a field higher than its inline label": ('<label style="background:#eee">My name <input></label>', []),
    "a field higher than its block label": ('<label style="display:block; height:14px; background:#eee">My name <input></label>', ["overflow"]),
    "text out of a box with no edge": (f'<div style="width:60px; background:#fff">{cut("")}</div>', []),
    "text out of a pale box": (f'<div style="width:60px; padding:8px; background:#f4f4f4">{cut("")}</div>', ["overflow"]),
    "a title above its card": (f'<div style="{CARD} margin-top:20px"><div style="margin-top:-34px">Plan</div>Monthly</div>', ["overflow"]),
    "a legend on its frame": ("<fieldset><legend>Plan</legend>Monthly</fieldset>", []),
    "too small to read": ('<p style="font-size:3px">Your order has shipped</p>', ["tiny"]),
    "small print": ('<p style="font-size:9px">Your order has shipped</p>', []),
    "small in a drawing that is scaled up": ('<svg viewBox="0 0 40 10" width=200><text y=6 font-size=3>Monday</text></svg>', []),
    "pale by blending": ('<div style="background:#fff"><p style="color:#222; mix-blend-mode:difference">Returns cost extra</p></div>', ["faint"]),
    "clear by blending": ('<div style="background:#fff"><p style="color:#fff; mix-blend-mode:difference">Returns cost extra</p></div>', []),
    "a broken image": ('<img src="missing.png" alt="Logo" width=80 height=40>', ["broken-image"]),
    "an image that loads": (f'<img src="{PIXEL}" width=40>', []),
    "just under AA": ('<p style="color:#777">Terms apply</p>', ["contrast"]),
    "just over AA": ('<p style="color:#767676">Terms apply</p>', []),
    "large text needs less": ('<p style="color:#888; font-size:24px">Terms apply</p>', []),
    "pale by opacity": ('<p style="opacity:.2">Terms apply</p>', ["faint"]),
    "white on white": ('<p style="color:#fff">Terms apply</p>', ["faint"]),
    "invisible on purpose": ('<p style="opacity:0">Terms apply</p><p style="visibility:hidden">Terms apply</p>', []),
    "lost in one end of a gradient": (PARAGRAPH % "color:#fff; background:linear-gradient(90deg, #000, #fff 60%)", ["faint"]),
    "clear on all of a gradient": (PARAGRAPH % "color:#fff; background:linear-gradient(90deg, #000, #036)", []),
    "outlined": ('<b style="color:#fff; font-size:40px; -webkit-text-stroke:2px #000">Sale</b>', []),
    "a pale placeholder": ('<style>.pale::placeholder{color:#ddd}</style><input class=pale placeholder="Email">', ["faint"]),
    "the browser's own placeholder": ('<input placeholder="Email">', []),
    "disabled": ('<input id=off type=checkbox disabled><label for=off style="color:#ccc">Gift</label> <button disabled style="color:#ccc">Pay</button>', []),
}  # fmt: skip
WIDTH, HEIGHT, COLUMNS = 310, 170, 4

TALL = '<div style="height:2000px; padding-top:20px"><h1 style="margin:0">Orders</h1></div>'
BAR = '<div style="position:fixed; left:0; right:0; top:0; height:50px; background:#eee">Shop</div>'
FOOT = '<div style="position:fixed; left:0; right:0; bottom:0; height:90px; background:#eee">We use cookies</div>'
DIALOG = '<div role=dialog style="position:fixed; top:20px; padding:30px; background:#fff; z-index:2"><button>Yes</button></div>'
BACKDROP = '<div style="position:fixed; inset:0; background:#0008; z-index:%d"></div>'
WHOLE_PAGES = {
    "a fixed bar on the title": (TALL + BAR, ["covered"]),
    "scrolled under a fixed bar": (TALL.replace("20px", "220px") + BAR + "<script>scrollTo(0, 200)</script>", []),
    "a bar on text that can scroll clear": (TALL.replace("20px", "740px") + FOOT, []),
    "a bar on a button": ('<button style="margin-top:740px">Pay</button>' + FOOT, ["covered"]),
    "a dialog on its backdrop": (TALL + BACKDROP % 1 + DIALOG, []),
    "a dialog under its backdrop": (TALL + BACKDROP % 3 + DIALOG, ["covered"]),
    "a backdrop left behind": ("<button>Pay</button>" + BACKDROP % 1, ["covered"]),
    "a native dialog's pale backdrop": ('<p style="color:#767676">Terms</p><dialog id=d><button>Yes</button></dialog><script>d.showModal()</script>', []),
    "a loading screen that stays": (WORDS + TALL + '<div style="position:fixed; inset:0; background:#eee">Loading</div>', ["covered"]),
    "off the window's edge": (f'<p style="white-space:nowrap">{WORDS * 5}</p>', ["overflow"]),
    "a pane that scrolls at the window's edge": (f'<pre style="overflow:auto; margin:0 -8px">{WORDS * 5}</pre>', []),
    "a clear sheet on a button": ('<button>Pay</button><div style="position:absolute; inset:0"></div>', ["swallowed"]),
    "a sheet that lets clicks through": ('<button>Pay</button><div style="position:absolute; inset:0; pointer-events:none"></div>', []),
    "a link past a window that does not scroll": ('<style>html{overflow-x:hidden}</style><div style="display:flex"><span style="min-width:1300px">Shop</span><a href=#>Basket</a></div>', ["clipped"]),
    "parked off screen": (TALL + '<a href=# style="position:absolute; left:-999px; top:0">Skip</a>', []),
}  # fmt: skip

END = '<div style="height:700px">Orders</div><p style="margin:0 0 %dpx">Terms of sale</p>'
SHEET = '<div role=dialog style="position:fixed; top:%dpx; width:300px; height:200px; background:#fff; border:1px solid; %s"><p style="margin:0 0 150px">Delete it?</p><button>OK</button></div>'
PANE = '<main style="margin:-8px; height:300px; overflow:auto">%s</main>'
FORM = '<p style="height:340px">Sign up</p><button>Create account</button>'
DRAWER = '<div class=drawer style="position:fixed; inset:0 auto 0 0; width:150px; background:#ddd">%s</div>'
ON_A_PHONE = {
    "a bar on a title, under a negative margin": ('<style>body{margin:-20px 0 0; height:900px}</style><h1 style="margin:0; padding-top:45px">Deliver</h1>' + BAR, ["covered"]),
    "a title that clears the bar": ('<style>body{margin:-20px 0 0; height:900px}</style><h1 style="margin:0; padding-top:75px">Deliver</h1>' + BAR, []),
    "a bar on the last line of a long page": (END % 0 + FOOT, ["covered"]),
    "room for the bar at the end": (END % 100 + FOOT, []),
    "a floating button on a link that scrolls clear": ('<button style="margin-top:250px; width:100px">Pay</button>' + TALL + '<button style="position:fixed; left:8px; bottom:8px; width:60px; height:60px">Help</button>', []),
    "a floating icon on words that scroll clear": ('<p style="margin-top:255px">Copyright of the harbour</p>' + TALL + f'<div style="position:fixed; left:8px; bottom:8px; padding:14px; background:#8cf">{ICON_LINK}</div>', []),
    "a footer cut at the very end": (f'<div style="height:400px">Orders</div><div style="height:28px; margin-bottom:-8px; overflow:hidden">{WORDS * 2}</div>', ["clipped"]),
    "an app's frame that does not scroll": (f'<div style="height:100vh; margin:-8px; overflow:hidden">{FORM}</div>', ["clipped"]),
    "a window that does not scroll": ("<style>html{height:100%; overflow:hidden}</style>" + FORM, ["clipped"]),
    "a window held still under a dialog": ("<style>html{height:100%; overflow:hidden}</style>" + FORM + BACKDROP % 1 + DIALOG, []),
    "a docked drawer on the page": (f'<p>{WORDS}</p>{DRAWER % "<a href=#>Home</a>"}', ["covered"]),
    "a drawer that can be closed": (f'<p>{WORDS}</p>{DRAWER % "<button aria-label=Close>x</button>"}', []),
    "a sticky header on the title": ('<header style="position:sticky; top:0; height:70px; background:#ccc">Shop</header><h1 style="margin-top:-45px">Orders</h1>', ["covered"]),
    "a panel far longer than the window": ('<div style="position:fixed; top:20px; background:#eee"><p style="height:900px">Confirm</p><button>Pay</button></div>', ["overflow"]),
    "a picture off the left": (f'<p>Sources</p><img src="{PIXEL}" width=100 style="margin-left:-25px">', ["overflow"]),
    "a banner cropped on both sides": (f'<div style="overflow:hidden; margin:0 -8px"><p>Sources</p><img src="{PIXEL}" width=500 style="margin-left:-50px"></div>', []),
    "a band that widens the page": ('<p>Learn</p><div style="position:absolute; width:500px; height:70px; background:#ccc">Spanish</div>', ["overflow"]),
    "an empty box that widens the page": ('<div style="width:460px">Learn</div>', ["overflow"]),
    "the empty margin of a grid": ('<div style="margin:0 -16px; padding:0 16px">Learn</div>', []),
    "a band that the window cuts": ('<style>html{overflow-x:hidden}</style><p>Learn</p><div style="position:absolute; width:500px; height:70px; background:#ccc">Spanish</div>', []),
    "a dialog's button below the window": (SHEET % (200, ""), ["overflow"]),
    "the same on a long page": (TALL + SHEET % (200, ""), ["overflow"]),
    "an app's frame, stretched for a full page": (f'<div style="position:fixed; inset:0; display:flex; flex-direction:column"><main style="flex:1; overflow:auto">{TALL}</main><button>Home</button></div>', []),
    "a picture too wide for the main pane": (PANE % f'<h1>Tides</h1><img src="{PIXEL}" width=500 height=100>', ["overflow"]),
    "a board that scrolls in the main pane": (PANE % ('<h1>Tasks</h1><div style="display:flex">' + f'<div style="{CARD} flex:none; height:200px">Doing</div>' * 4 + "</div>"), []),
    "a picture cut by the page's wrapper": (f'<div style="overflow:hidden; margin:-8px; padding:8px; height:280px"><p>Tides</p><img src="{PIXEL}" width=500 height=100></div>', ["overflow"]),
    "a picture that runs off its own section": (f'<div style="overflow:hidden; margin:-8px; padding:8px"><p>Tides</p><img src="{PIXEL}" width=500 height=100></div>{TALL}', []),
    "a title above the page": ('<h1 style="margin-top:-24px">Tides</h1>', ["overflow"]),
    "a dialog that fits": (SHEET % (50, ""), []),
    "a dialog that scrolls": (SHEET % (200, "max-height:90px; overflow:auto"), []),
    "a closed answer that a script has measured": ('<details><summary>Why?</summary><p id=why>Because of the tide</p></details><p>Ask at the harbour office</p><script>why.offsetTop</script>', []),
}  # fmt: skip


@pytest.fixture(scope="module")
def found(render, tmp_path_factory):
    """The kinds of finding in each case's corner."""
    corners = (
        f'<div style="position:relative; padding:8px; box-sizing:border-box; height:{HEIGHT}px">{html}</div>'
        for html, _ in CASES.values()
    )
    grid = f"display:grid; margin:-8px; grid-template-columns:repeat({COLUMNS}, {WIDTH}px)"
    screen = render(f'<div style="{grid}">{"".join(corners)}</div>', full_page=True)
    kinds = {name: [] for name in CASES}
    for finding in run_audit(screen, tmp_path_factory.mktemp("home")).findings:
        for x, y in (box.centre for box in finding.boxes):
            kinds[list(CASES)[int(y // HEIGHT) * COLUMNS + int(x // WIDTH)]].append(finding.kind)
    return kinds


@pytest.mark.parametrize("name", CASES)
def test_only_defects_are_reported(found, name):
    assert sorted(set(found[name])) == CASES[name][1]


@pytest.mark.parametrize(("html", "kinds"), WHOLE_PAGES.values(), ids=WHOLE_PAGES)
def test_only_defects_against_the_window_are_reported(render, tmp_path, html, kinds):
    assert [finding.kind for finding in run_audit(render(html), tmp_path).findings] == kinds


@pytest.mark.parametrize(("html", "kinds"), ON_A_PHONE.values(), ids=ON_A_PHONE)
def test_only_defects_of_a_whole_narrow_page_are_reported(render, tmp_path, html, kinds):
    screen = render(html, viewport="400x300", full_page=True)
    assert [finding.kind for finding in run_audit(screen, tmp_path).findings] == kinds


@pytest.mark.parametrize("scale", [1, 2])
def test_a_finding_has_its_place_and_measure_in_css_pixels(render, tmp_path, scale):
    css = "position:absolute; top:100px; width:80px; height:30px;"
    html = f'<button style="{css} left:20px">Save</button><button style="{css} left:95px">Undo</button>'
    overlap, contrast = run_audit(render(html + '<p style="color:#777">Terms</p>', scale=scale), tmp_path).findings
    assert (overlap.box.to_list(), overlap.measure) == ([95, 100, 5, 30], 5)
    assert overlap.description == 'button "Save" and button "Undo" overlap by 5 px'
    assert contrast.measure == 4.47  # 4.478, never rounded up


def test_one_pair_of_colours_is_one_finding(render, tmp_path):
    html = '<p style="color:#888">Grey</p>' * 3 + '<p style="color:#e55">Red</p>'
    assert [len(finding.boxes) for finding in run_audit(render(html), tmp_path).findings] == [3, 1]


def test_masked_areas_are_left_alone(render, tmp_path):
    html = f'<p>Welcome</p><div id=ad>{pair(-8)}<img src=missing.png alt=Ad><p style="color:#eee">Buy</p></div>'
    assert run_audit(render(html, mask="#ad"), tmp_path).findings == ()


def test_like_findings_are_one_row_and_the_most_severe_comes_first(render, tmp_path):
    cuts = "".join(
        f'<p class=name style="width:{width}px; overflow:hidden; white-space:nowrap">Download the report</p>'
        for width in (40, 50, 60)
    )
    audit = run_audit(render(f'<p style="color:#777">Terms</p>{cuts}<p style="color:#fafafa">Total</p>'), tmp_path)
    rows = [(group["severity"], group["kind"], group["places"]) for group in audit.to_dict()["groups"]]
    assert rows == [("critical", "faint", 1), ("serious", "clipped", 3), ("minor", "contrast", 1)]
    assert len(str(audit).splitlines()) == 5


@pytest.mark.parametrize(("shift", "noun"), [(-20, "box"), (-50, "text")])
def test_a_card_off_the_window_is_known_by_the_words_that_it_loses(render, tmp_path, shift, noun):
    html = f'<div style="{CARD} margin-left:{shift}px"><div>Plan</div><center>Tax</center></div>'
    assert [finding.subject.split()[0] for finding in run_audit(render(html), tmp_path).findings] == [noun]


def test_subjects_are_spelled_as_in_the_accepted_files_of_every_release(render, tmp_path):
    html = f'{over("", under="<br><ul><li>Some words beneath</ul>")}<img src=missing.png alt=Logo style="margin-top:90px">{pair(-4)}'
    subjects = {finding.subject for finding in run_audit(render(html), tmp_path).findings}
    assert subjects == {
        'button "Save" and button "Undo"',
        'list item "Some words beneath" under text "Hello"',
        'image "Logo"',
    }
