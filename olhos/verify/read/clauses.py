""" "A and B" as two clauses, each given the words that they share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise, takewhile

from olhos.verify.read.claims import UnreadError
from olhos.verify.read.tokens import Token

VERBS = frozenset({"is", "are", "has", "seen", "gone", "says", "reads", "about", "not", "able"})
ADJECTIVES = frozenset({"state", "colour"})
NOUNS = frozenset({"word", "name", "quote", "value", "kind"})
_PLACES = frozenset({"in", "relation"})
_TAKES_A_LIST = (VERBS - {"gone"}) | {"with", "without", "relation", "for", "to", "colon", "no"}


@dataclass
class _Part:
    joint: str  # what parts it from the one before
    tokens: list[Token]

    def index(self, tags: frozenset[str]) -> int | None:
        return next((at for at, token in enumerate(self.tokens) if token.tag in tags), None)

    @property
    def verb(self) -> int | None:
        return self.index(VERBS)

    @property
    def subject(self) -> list[Token]:
        return self.tokens[: self.index(VERBS if self.verb is not None else _PLACES | {"with", "colon"})]

    @property
    def is_plain(self) -> bool:
        """Whether it only names something."""
        return self.index(VERBS | _PLACES | {"with", "without", "colon"}) is None


def split_clauses(tokens: Sequence[Token], head_first: bool) -> list[list[Token]]:
    parts = _cut(tokens)
    _name_the_one(parts)
    _share_head(parts, head_first)
    _share_ending(parts)
    for index, part in enumerate(parts[1:], 1):
        listed = part.joint == "or" or (part.joint == "comma" and any(p.joint == "or" for p in parts[index:]))
        if part.joint != "stop" or part.tokens[0].tag in ("it", "its"):
            part.tokens = _with_beginning(parts[index - 1], part, listed)
    return [[replace(t, tag="the") if t.tag == "its" else t for t in part.tokens] for part in parts]


def _cut(tokens: Sequence[Token]) -> list[_Part]:
    parts, between = [_Part("stop", [])], False
    for at, token in enumerate(tokens):
        following = tokens[at + 1].tag if at + 1 < len(tokens) else "stop"
        if token.tag == "and" and between:
            between = False
            parts[-1].tokens.append(token)
        elif token.tag == "comma" and following in {"with", "without", "in", "relation", "that", "from", "state"}:
            continue
        elif (
            token.text == "." and token.tag == "stop" and (following in VERBS - {"seen", "able"} or following == "owns")
        ):
            continue  # it ends an initial: "Sarah W. says"
        elif token.tag in ("and", "or", "comma", "stop"):
            parts.append(_Part(token.tag, []))
        else:
            between |= token.tag == "relation" and token.value == "between"
            parts[-1].tokens.append(token)
    return [part for part in parts if part.tokens]


def _name_the_one(parts: list[_Part]) -> None:
    """ "Four cards, and the first one is red": the first card."""
    for before, part in pairwise(parts):
        tags = [token.tag for token in part.tokens]
        if "ordinal" not in tags[:2]:
            continue
        at = tags.index("ordinal") + 1
        is_one = at < len(tags) and part.tokens[at].text == "one"
        nouns = list(
            takewhile(lambda t: t.tag in NOUNS, dropwhile(lambda t: t.tag not in ("word", "kind"), before.tokens))
        )
        if is_one or (at < len(tags) and tags[at] in VERBS):
            part.tokens[at : at + is_one] = [
                replace(t, plural=False, term=replace(t.term, plural=False)) for t in nouns
            ]


def _share_head(parts: list[_Part], head_first: bool) -> None:
    """ "Cancel and Delete buttons"; "os botões Hoje e Amanhã"."""
    order = parts if head_first else parts[::-1]
    for owner, part in pairwise(order):
        if (part if head_first else owner).joint == "stop":
            continue
        naming = owner.tokens if head_first else owner.tokens[: owner.index(VERBS | _PLACES | {"with"})]
        at = next((i for i in reversed(range(len(naming))) if naming[i].tag == "kind" and naming[i].plural), None)
        beside = None if at is None else naming[at + 1 : at + 2] if head_first else naming[max(0, at - 1) : at]
        edge = part.tokens[0 if head_first else -1]
        counted = any(token.tag in ("number", "a") for token in (*naming, *part.tokens[-2:]))
        if at is None or not beside or beside[0].tag in ("the", "number", "value") or counted:
            continue
        if edge.tag in ("word", "name", "quote", "ordinal") or (
            edge.tag == "kind" and edge.value in ("name", "message")
        ):
            naming[at] = head = replace(naming[at], plural=False)
            owner.tokens[at] = head
            shared = replace(head, plural=True) if part is not order[-1] else head
            part.tokens = [shared, *part.tokens] if head_first else [*part.tokens, shared]


def _share_ending(parts: list[_Part]) -> None:
    """ "A and B are both red"; "A and B in the footer"."""
    for later, part in zip(parts[::-1], parts[-2::-1], strict=False):
        verb = later.verb
        if later.joint == "stop" or (verb is not None and part.index(VERBS | {"colon"}) is not None):
            continue
        if verb is not None:
            singular = later.tokens[verb].text in (
                "is",
                "was",
                "has",
                "é",
                "está",
                "tem",
                "fica",
                "says",
                "shows",
                "reads",
            )
            if verb and (later.joint == "or" or (not singular and part.index(_PLACES | {"no"}) is None)):
                part.tokens += later.tokens[verb:]
        elif (place := later.index(_PLACES)) and part.index(_PLACES) is None and part.tokens[-1].tag in NOUNS:
            part.tokens += later.tokens[place:] if part.verb is None or later.tokens[0].tag != "the" else []


def _with_beginning(before: _Part, part: _Part, listed: bool) -> list[Token]:
    first, tokens = part.tokens[0], part.tokens
    if first.tag == "its":
        return [*before.subject, replace(first, tag="owns"), *tokens[1:]]
    if first.tag == "it":
        return [*before.subject, *tokens[1:]]
    if listed:
        negation = max((i for i, t in enumerate(before.tokens) if t.tag in ("no", "not", "without")), default=None)
        if negation is None:
            raise UnreadError('"or" leaves open what is expected: say which one')
        link = max(
            i for i, t in enumerate(before.tokens) if t.tag in _TAKES_A_LIST and (i <= negation or part.verb is None)
        )
        return [*before.tokens[: link + 1], *tokens]
    only_adjectives = all(token.tag in ADJECTIVES | {"zone"} for token in tokens)
    opens_a_sentence = first.tag in ("seen", "able") and len(tokens) > 1 and tokens[1].tag not in _PLACES
    if (first.tag in VERBS | _PLACES and not opens_a_sentence) or only_adjectives:
        verb = [before.tokens[before.verb]] if before.verb is not None and first.tag not in VERBS else []
        return [*before.subject, *(t for t in verb if t.tag in ("is", "are")), *tokens]
    if part.verb is not None or (first.tag == "no" and before.index(frozenset({"has", "with"})) is None):
        return tokens
    links = [at for at, token in enumerate(before.tokens) if token.tag in _TAKES_A_LIST]
    if links and before.tokens[links[-1]].tag == "no":
        if first.tag not in ("a", "the", "number", "value", "no"):
            raise UnreadError('it is unclear whether "no" covers both things: write "no A or B", or two expectations')
        links.pop()
    if links and first.tag in ("a", "number"):  # "a link to X and a button" starts afresh
        links = [at for at in links if before.tokens[at].tag not in ("to", "for", "says", "reads", "about", "relation")]
    if not links or (not part.is_plain and before.tokens[links[-1]].tag in ("relation", "colon", "to", "for")):
        return tokens
    return [*before.tokens[: links[-1] + 1], *tokens]
