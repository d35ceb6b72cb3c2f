"""Reading a claim's text. Python's parser gives the syntax tree, and nothing in it is ever run."""

from __future__ import annotations

import ast
import warnings

from olhos.claims.terms import DEEPEST, FORMS, Argument, Claim, Condition, Selector, Term, nearest
from olhos.errors import OlhosError

LONGEST_CLAIM = 4000  # characters
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")


def parse(text: str) -> Claim:
    """The claim that `str(claim)` printed. A mistake raises OlhosError, with its position."""
    claim = parse_term(text)
    if not isinstance(claim, Claim):
        offer = f"exists({claim})" if isinstance(claim, Selector) else 'the(button("Save"), disabled)'
        raise _mistake(text.strip(), 1, 1, f"it claims nothing: write it like {offer}")
    return claim


def parse_term(text: str) -> Argument:
    """A claim, or any part of one."""
    if len(text) > LONGEST_CLAIM:
        raise OlhosError(f"The claim is longer than {LONGEST_CLAIM} characters: split it into several.")
    text = text.strip().removeprefix("\ufeff")
    # Curly quotes are an editor's doing, unless straight ones stand around them.
    text = text if '"' in text else text.translate(_STRAIGHT)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        raise _mistake(text, error.lineno or 1, error.offset or len(text), error.msg) from None
    except (ValueError, RecursionError, MemoryError):
        raise _mistake(text, 1, 1, "it is nested too deeply, or holds a character that no text has") from None
    return _Reader(text).argument(tree, 1)


def _mistake(text: str, line: int, column: int, problem: str) -> OlhosError:
    where = f"line {line}, column {column}" if "\n" in text else f"column {column}"
    return OlhosError(f"The claim has a mistake at {where}: {problem}{'' if problem.endswith('?') else '.'}")


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text

    def argument(self, node: ast.expr, depth: int) -> Argument:
        match node:
            case ast.Constant(value=str() | int() | float() as value):
                return value
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return -number
            case ast.Call(keywords=[keyword, *_]):
                raise self._at(keyword.value, "arguments go by position, without a keyword")
            case ast.Call(func=ast.Name(id=head), args=nodes) if depth <= DEEPEST:
                self._check_name(node, head)
                return self._term(node, head, tuple(self.argument(each, depth + 1) for each in nodes))
            case ast.Call(func=ast.Name()):
                raise self._at(node, f"it is nested more than {DEEPEST} levels deep")
            case ast.Name(id=head):
                self._check_name(node, head)
                return self._term(node, head, ())
        raise self._at(node, "only calls, names, texts and numbers may stand in a claim; join with all_of or any_of")

    def _check_name(self, node: ast.expr, head: str) -> None:
        if head not in (known := {name for name, _ in FORMS}):
            raise self._at(node, f"there is no {head}{nearest(head, sorted(known))}")

    def _term(self, node: ast.expr, head: str, arguments: tuple[Argument, ...]) -> Term:
        families = [family for family in (Claim, Condition, Selector) if (head, family) in FORMS]
        family = next((each for each in families if arguments and type(arguments[0]) is each), families[0])
        try:
            return family(head, arguments)
        except OlhosError as error:
            raise self._at(node, str(error)[0].lower() + str(error)[1:]) from None

    def _at(self, node: ast.expr, problem: str) -> OlhosError:
        line = self._text.encode().splitlines()[node.lineno - 1]
        return _mistake(self._text, node.lineno, len(line[: node.col_offset].decode()) + 1, problem)
