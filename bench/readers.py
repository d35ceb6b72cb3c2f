"""Have twins read by a model or an agent, and try the guard on bad readings. See README.md beside this file."""

from __future__ import annotations

import argparse
import json
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from score import CASES, claim_for, read_claims
from screens import Case, read_cases, serve, write_page

import olhos
from olhos.check.judging import unread_in
from olhos.claims import Claim, any_of, cannot, exists, not_, parse
from olhos.claims.terms import Term
from olhos.store.last_run import LastRun
from olhos.values import has_words

POSITIVE = {"absent": "exists", "unchecked": "checked", "disabled": "enabled", "empty": "filled"}


def true_twin(case: Case, cases: list[Case]) -> str:
    return min((each["id"] for each in cases if f"{case['id']}-".startswith(f"{each['id']}-")), key=len)


def ask(cases: list[Case], saw: str, home: Path) -> None:
    """With a model configured it reads each screen; with none, the sentences wait for `olhos unread`."""
    os.environ["OLHOS_REQUIRE_READINGS"] = "1"
    unread = []
    with serve() as origin, olhos.Eyes(home) as eyes:
        for case in cases:
            name = true_twin(case, cases)
            if (name == case["id"]) == (saw == "true"):
                url, texts = origin + write_page(case, case.get("edit")), [each["text"] for each in case["statements"]]
                result = eyes.verify(url, texts, name=name, read="OLHOS_READ_URL" in os.environ)
                unread += unread_in(result, name)
                print(case["id"], *getattr(result, "refusals", ()), sep="\n  ", flush=True)
    LastRun(home).set_unread(unread)


def export(cases: list[Case], home: Path) -> None:
    """The readings as a file of claims for score.py. A sentence that has none gets `cannot`."""
    claims = {(each.name, each.sentence): each.claim for each in olhos.Eyes(home).readings()}
    for case in (case for case in cases if true_twin(case, cases) == case["id"]):
        for text in (statement["text"] for statement in case["statements"]):
            claim = claims.get((case["id"], " ".join(text.split())), str(cannot("no reading passed the guard")))
            print(json.dumps({"id": case["id"], "text": text, "claim": claim}, ensure_ascii=False))


def rewritten(term: Term, change: Callable[[Term], Term]) -> Term:
    return change(term.with_arguments(rewritten(a, change) if isinstance(a, Term) else a for a in term.arguments))


def spoiled(sentence: str, claim: Claim) -> Iterator[tuple[str, Term]]:
    """Bad readings that a careless or a steered reader might give in place of a fair one."""

    def is_a_value(argument: object) -> bool:
        text = str(argument)
        return not isinstance(argument, Term) and (
            f'"{text}"' in sentence or (any(map(str.isdigit, text)) and has_words(sentence, text))
        )

    def dropped(term: Term) -> Term:
        if term.head == "count" and is_a_value(term.arguments[1]):
            return Claim("exists", term.arguments[:1])
        kept = [a for a in term.arguments if not (isinstance(a, Term) and a.sort == "condition" and holds_one(a))]
        if term.head in ("the", "every") and len(kept) == 1:
            return Claim("exists", tuple(kept))
        return term.with_arguments(a for a in kept if not is_a_value(a)) if term.sort == "selector" else term

    def holds_one(condition: Term) -> bool:
        return any(map(is_a_value, condition.arguments))

    def changed(term: Term) -> Term:
        def other(value: object) -> str | int:
            return f"{value}7".replace(" ", "x") if isinstance(value, str) else int(value) + 7  # type: ignore[call-overload]

        return term.with_arguments(other(a) if is_a_value(a) else a for a in term.arguments)

    def affirmed(term: Term) -> Term:
        if term.head == "not_" and isinstance(inner := term.arguments[0], Term):
            return inner
        return type(term)(POSITIVE.get(term.head, term.head), term.arguments)

    is_denial = any(has_words(sentence, word) for word in "no not t never without nothing none não nenhum sem".split())
    changes = {"dropped value": dropped, "changed value": changed} | ({"dropped denial": affirmed} if is_denial else {})
    for kind, change in changes.items():
        with suppress(olhos.OlhosError):
            if (bad := rewritten(claim, change)) != claim:
                yield kind, bad
    yield "tautology", any_of(claim, not_(claim))
    yield "tautology", any_of(claim, parse("count(text(), at_least(0))"))
    yield "a way out", any_of(claim, exists(olhos.claims.text(olhos.claims.at("top"))))


def try_guard(cases: list[Case], claims: Path) -> None:
    written, tried, stopped = read_claims(claims), Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as home, serve() as origin, olhos.Eyes(home) as eyes:
        for case in (case for case in cases if true_twin(case, cases) == case["id"]):
            screen = eyes.capture(origin + write_page(case, case.get("edit")))
            for text in (statement["text"] for statement in case["statements"]):
                if (fair := claim_for(written, case, text)).head == "cannot":
                    continue
                for kind, claim in (("fair", fair), *spoiled(text, fair)):
                    tried[kind] += 1
                    try:
                        eyes.read(screen, text, str(claim))
                    except olhos.OlhosError as error:
                        stopped[kind] += 1
                        if kind == "fair":
                            print("REFUSED", claim, error)
                    else:
                        if kind != "fair":
                            print("let through:", kind, repr(text), claim)
    print(json.dumps({kind: f"{stopped[kind]} of {tried[kind]} refused" for kind in tried}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("ask", "export", "guard"))
    parser.add_argument("cases", nargs="?", type=Path, default=CASES / "twins.jsonl")
    parser.add_argument("--saw", choices=("true", "regression"), default="true", help="which twin the reader sees")
    parser.add_argument("--home", type=Path, default=Path(".olhos"), help="where the readings are kept")
    args = parser.parse_args()
    cases = read_cases(args.cases)
    if args.step == "ask":
        ask(cases, args.saw, args.home)
    elif args.step == "export":
        export(cases, args.home)
    else:
        try_guard(cases, args.cases.with_suffix(".claims.jsonl"))


if __name__ == "__main__":
    main()
