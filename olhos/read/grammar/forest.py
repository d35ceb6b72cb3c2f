"""Lark finds every parse of a sentence. Their meanings are built from the leaves up, and the cheapest are kept."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from lark import Lark, UnexpectedInput
from lark.lexer import Lexer
from lark.parsers.earley_forest import SymbolNode, TokenNode

from olhos.errors import OlhosError
from olhos.read.grammar.words import Token, UnreadError

_KEPT = 6  # meanings of one part of a sentence
_STEPS, _STEPS_A_WORD = 3000, 90  # allowed; a usual word takes 70, and ambiguity makes each cost more than the last
_TOO_MANY = "it can be read in too many ways: split it into shorter sentences"


class Leaf(NamedTuple):
    """A word as a member of one class."""

    sort: str
    meaning: str
    word: Token


class Costly(NamedTuple):
    """A meaning that gives way to any with a lower cost."""

    meaning: Any
    cost: int


class Misparse(Exception):
    """The words fit a rule, but are not what it is for."""


class _Objection(str):
    """Why a parse cannot be read soundly. It stays in the running, so that no stranger parse wins in its place."""


class _Tokens(Lexer):
    """Stands in for Lark's lexers, which give a word one class only."""

    def __init__(self, words: Any) -> None:
        self.words, self.taken = words, 0

    def lex(self, *_: Any) -> Iterator[Any]:
        for self.taken, word in enumerate(self.words):  # noqa: B020
            yield word


@cache
def _parser() -> Any:
    text = re.sub(r"//.*", "", files(__package__).joinpath("grammar.lark").read_text("utf-8"))
    classes = " ".join(sorted(set(re.findall(r"\b_?[A-Z][A-Z_]*\b", text))))
    lark = Lark(f"{text}\n%declare {classes}", start=["sentence", "phrase"], lexer=_Tokens, ambiguity="forest")
    return lark.parser.parser


class Forest:
    def __init__(self, words: Sequence[Token], rules: Mapping[str, Any]) -> None:
        self._words, self._rules, self._steps = words, rules, 0
        self._lexer = _Tokens(words)
        self._known: dict[int, dict[tuple[Any, ...], int]] = {}

    def cheapest(self, start: str) -> list[Any]:
        """The meanings that nothing cheaper rivals: one, unless the sentence is ambiguous."""
        parser, lexer = copy(_parser()), self._lexer
        parser.term_matcher = self._matches
        try:
            meanings = self._meanings(parser.parse(lexer, start))
        except UnexpectedInput:
            meanings = {}
        if not meanings:
            raise UnreadError(self._stop(lexer.taken))
        cheapest = [meaning for (meaning,), cost in meanings.items() if cost == min(meanings.values())]
        if objections := [each for each in cheapest if isinstance(each, _Objection)]:
            raise UnreadError(min(objections))
        return cheapest

    def _matches(self, terminal: Any, word: Token) -> bool:
        self._step()
        return terminal.name.lstrip("_") in word.meanings

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _STEPS + _STEPS_A_WORD * self._lexer.taken:
            raise UnreadError(_TOO_MANY)

    def _stop(self, taken: int) -> str:
        if refused := next((word for word in self._words if "REFUSED" in word.meanings), None):
            return f"«{refused.text}» {refused.meanings['REFUSED']}"
        where = f" at «{self._words[taken].text}»" if taken < len(self._words) - 1 else ""
        return f"the grammar has no such sentence{where}"

    def _meanings(self, node: SymbolNode) -> dict[tuple[Any, ...], int]:
        """The runs of arguments that a node can give to its parent, with their costs."""
        if id(node) in self._known:
            return self._known[id(node)]
        found: dict[tuple[Any, ...], int] = {}
        for packed in node:
            symbol = packed.rule.expansion[node.s[1] - 1 if node.is_intermediate else -1]
            left = {(): 0} if packed.left is None else self._meanings(packed.left)
            right = self._leaf(symbol.name, packed.right) if left else {}
            for (before, spent), (last, more) in product(left.items(), right.items()):
                self._step()
                built = Costly(before + last, 0) if node.is_intermediate else self._built(packed, before + last)
                if built is not None:
                    cost = spent + more + built.cost
                    found[built.meaning] = min(cost, found.get(built.meaning, cost))
        ranked = sorted(found.items(), key=lambda each: each[1])
        if len(ranked) > 2 * _KEPT and ranked[2 * _KEPT][1] == ranked[0][1]:
            raise UnreadError(_TOO_MANY)
        self._known[id(node)] = {m: cost for at, (m, cost) in enumerate(ranked) if at < _KEPT or cost == ranked[0][1]}
        return self._known[id(node)]

    def _leaf(self, name: str, node: Any) -> dict[tuple[Any, ...], int]:
        if not isinstance(node, TokenNode):
            return self._meanings(node)
        cost = 4 * (name == "_FILLER")  # it is rather a part of a name, where it can be: "Select all"
        return {() if name.startswith("_") else (Leaf(name, node.token.meanings[name], node.token),): cost}

    def _built(self, packed: Any, parts: tuple[Any, ...]) -> Costly | None:
        if objections := [part for part in parts if isinstance(part, _Objection)]:
            return Costly((objections[0],), 0)
        if not packed.rule.alias:
            return Costly(parts, 0)
        try:
            built = self._rules[packed.rule.alias](*parts)
        except Misparse:
            return None
        except (UnreadError, OlhosError) as error:
            built = Costly(_Objection(str(error)), 2)  # no less than its rule would have cost
        return Costly((built.meaning,), built.cost) if isinstance(built, Costly) else Costly((built,), 0)
