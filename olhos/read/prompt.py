"""What a language model or an agent is given to read, and how its answers are taken back."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from importlib.resources import files

from olhos.perceive import Page
from olhos.perceive.outline import Line, lines_of
from olhos.plain import printable, quoted
from olhos.privacy import STAND_IN, scrubbed, without_secrets
from olhos.values import words_of

LONGEST_OUTLINE = 6000  # tokens
_STEM = 5  # letters by which a sentence's word finds a line
_ANSWER = re.compile(r"[\s>*#`-]*(s[0-9a-f]{6}|\d{1,4})[*`]*\s*[.:)]\**\s*(.*)", re.IGNORECASE)


def guide() -> str:
    return files(__package__).joinpath("guide.txt").read_text("utf-8").strip()


def prompt_for(
    page: Page, sentences: Mapping[str, str], secrets: Collection[str] = (), room: int = LONGEST_OUTLINE
) -> str:
    """A screen's outline, and its sentences under their ids. It has no address, and no value that may be a secret."""
    safe = without_secrets(page.screen)
    lines = list(lines_of(page if safe is page.screen else Page(safe)))
    width, height = page.box.to_list()[2:]
    head = f"{width}x{height}, titled {quoted(safe.title)}"
    outline = "\n".join([head, *_cut(lines, sentences.values(), room)])
    for secret in sorted((each for each in secrets if len(each) >= 4), key=len, reverse=True):
        outline = outline.replace(secret, STAND_IN)
    listed = (f"{id_}. {printable(sentence)}" for id_, sentence in sentences.items())
    return scrubbed("\n".join(["OUTLINE", outline, "", "SENTENCES", *listed]), page.screen)


def tokens_in(text: str) -> int:
    """More than most tokenizers make: one for each digit, sign and line, and for every six letters of a word."""
    return len(re.findall(r"[A-Za-z]{1,6}|\S|\n", text))


def answers_in(text: str) -> dict[str, str]:
    """Claims by their ids, from lines of the form `ID. CLAIM` among any others. A claim may run over several lines."""
    answers: dict[str, str] = {}
    open_id = None
    for line in text.splitlines():
        if (found := _ANSWER.fullmatch(line)) and "(" in found[2]:
            answers[open_id := found[1].lower()] = found[2].strip().strip("`")
        elif open_id and answers[open_id].count("(") > answers[open_id].count(")") and "```" not in line:
            answers[open_id] += f" {line.strip()}"
        else:
            open_id = None
    return answers


def _cut(lines: Sequence[Line], sentences: Collection[str], most: int) -> list[str]:
    """All lines if they fit; else, without boxes, those that the sentences speak of, their neighbours and the first."""
    if tokens_in("\n".join(texts := [str(line) for line in lines])) <= most:
        return texts
    texts = [text.removesuffix(f" at {line.box}") for text, line in zip(texts, lines, strict=True)]
    parents, above = [], list[int]()
    for at, line in enumerate(lines):
        above[line.depth :] = []
        parents.append(above[-1] if above else None)
        above.append(at)
    kept, room = set[int](), most * 0.8  # the rest is for the marks of what is left out
    for at in _by_relevance(lines, sentences, parents):
        chain: list[int] = []
        step: int | None = at
        while step is not None and step not in kept:
            chain.append(step)
            step = parents[step]
        if (cost := sum(tokens_in(texts[each]) + 2 for each in chain)) <= room:
            kept, room = kept.union(chain), room - cost
    shown, last = [], -1
    for at in (*sorted(kept), len(lines)):
        shown += [f"({at - last - 1} lines left out)"] * (at > last + 1) + texts[at : at + 1]
        last = at
    return shown


def _by_relevance(lines: Sequence[Line], sentences: Collection[str], parents: Sequence[int | None]) -> list[int]:
    wanted = {atom.text[:_STEM] for sentence in sentences for atom in words_of(sentence)}
    named = (f"{' '.join(line.kinds)} {line.text} {line.name} {line.label} {line.caption}" for line in lines)
    shared = [wanted & {atom.text[:_STEM] for atom in words_of(text)} for text in named]
    often = Counter(word for words in shared for word in words)
    own = [sum(1 / often[word] for word in words) for words in shared]
    places, scores = Counter[tuple[int | None, str]](), list[float]()
    for at, (line, parent) in enumerate(zip(lines, parents, strict=True)):
        places[parent, line.role] += 1
        nearby = max(own[max(0, at - 6) : at + 7])
        # The first few of a long run show what the rest are like.
        early = min(0.2 / places[parent, line.role], 1 if parent is None else scores[parent])
        scores.append(max(own[at], nearby / 2, early))
    return sorted(range(len(lines)), key=lambda at: -scores[at])
