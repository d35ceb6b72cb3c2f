"""An answer to a Result: the verdict, its evidence, and what the Screen knows that may explain it."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.claims import Claim, Selector
from olhos.perceive import Thing
from olhos.plain import quoted
from olhos.screen import Region, Screen
from olhos.truth import MAYBE, NO, YES
from olhos.values import holds_words
from olhos.verify.evaluator import Evaluator, describe
from olhos.verify.measure import measure
from olhos.verify.measurement import Measurement
from olhos.verify.naming import is_named
from olhos.verify.result import Evidence, Result, Verdict

_MOST_EVIDENCE = 50
_CAUSES = {
    "outside": "lies outside the capture", "clipped": "is clipped away", "covered": "is covered",
    "transparent": "is transparent", "turned": "is turned away", "blurred": "is blurred",
    "font": "waits for a font", "inkless": "has the colour of its background",
}  # fmt: skip


def result_of(evaluator: Evaluator, claim: Claim) -> Result:
    answer, screen = measure(evaluator, claim), evaluator.page.screen
    verdicts: dict[object, Verdict] = {YES: "confirmed", NO: "contradicted", MAYBE: "unsure"}
    verdict = "not_found" if answer.missing and answer.truth != YES else verdicts[answer.truth]
    support = answer.support
    return Result(
        expectation=str(claim),
        verdict=verdict,
        score=support.score if support else float(verdict in ("confirmed", "contradicted")),
        threshold=support.threshold if support else None,
        reason="; ".join([answer.note, *_context(answer, claim, screen)]),
        evidence=tuple(map(evidence_of, answer.things[:_MOST_EVIDENCE])),
        explanation=(
            f"read as: {claim}",
            f"that is: {claim.in_english()}",
            *(f"near: {evidence_of(t)}" for t in answer.near),
        ),
        basis=support.basis if support else "exact",
        claim=str(claim),
        near=tuple(map(evidence_of, answer.near)) if verdict != "confirmed" else (),
    )


def evidence_of(thing: Thing) -> Evidence:
    label = thing.region.label or thing.region.placeholder
    return Evidence(thing.ink, thing.role, (thing.text[:120] if thing.texts <= 12 else "") or label)


def _context(answer: Measurement, claim: Claim, screen: Screen) -> Iterator[str]:
    if not answer.things or answer.truth != YES:
        yield from _hidden(claim, screen)
    if answer.truth == YES:
        return
    if answer.near:
        yield f"nearest: {', '.join(map(describe, answer.near))}"
    if answer.missing and screen.failed:
        yield f"did not load: {', '.join(screen.failed[:3])}"


def _hidden(claim: Claim, screen: Screen) -> Iterator[str]:
    """What has the claim's words, and is on the page without being visible."""
    texts = [part for term in claim.walk() for part in term.arguments[:1] if isinstance(part, str)]
    kinds = {term.head for term in claim.walk() if isinstance(term, Selector) and not is_named(term)}
    for region in screen.hidden[:2000]:
        words = region.text or region.label
        meant = next((text for text in texts if words and holds_words(words, text, screen.language) == YES), "")
        # A thing of the claim's kind, if its fate is more likely a fault than a design.
        if meant or (region.role in kinds and region.cause in ("covered", "transparent") and words and not texts):
            covers = (f" by {_cover_name(screen, screen.region(cover))}" for cover in region.covered_by[:1])
            cause = _CAUSES.get(region.cause, "does not show") + "".join(covers)
            if region.cause == "outside" and region.box.y >= screen.box.bottom - 1:
                cause = "lies below the window"
            # Of words that nobody can see, only those of the claim are repeated. A control's name is no secret.
            name = meant or (words if region.role in ("button", "link", "tab") else "")
            yield " ".join(filter(None, (region.role, name and quoted(name, 40), cause)))
            return


def _cover_name(screen: Screen, cover: Region) -> str:
    if words := screen.text_of(cover) or cover.label:
        return quoted(words, 32)
    return f"the {cover.tag or cover.role} at {cover.box}"
