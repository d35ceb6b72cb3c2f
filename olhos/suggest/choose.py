"""From all that holds on a page to the few sentences that say most."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from olhos.check.claim_tester import ClaimTester
from olhos.claims import Claim, Selector, absent, all_of
from olhos.read.guard import texts_in
from olhos.suggest.candidates import Candidate, candidates_on
from olhos.suggest.result import Suggestion, Suggestions

_MOST_FACTS, _LONGEST = 5, 300  # in one sentence; characters
# What the first sentence on each topic is worth. Every further one is worth less.
_WORTH = {
    "messages": 10, "choices": 9, "values": 8, "fields": 8, "shape": 8, "entries": 7, "headings": 6, "troubles": 6,
    "buttons": 6, "badges": 4, "columns": 4, "texts": 4, "links": 3.5, "pictures": 3,
}  # fmt: skip
_DECAY = 0.55


def suggest(tester: ClaimTester, earlier: ClaimTester | None, limit: int) -> Suggestions:
    """With `earlier`, only what does not hold there."""
    found = list(candidates_on(tester))
    if earlier:
        found = [each for each in (*found, *_gone(earlier)) if not earlier.holds(each.claim)]
    topics: dict[str, list[Claim]] = defaultdict(list)
    said = ""
    for topic, claim in sorted(dict.fromkeys(found), key=lambda each: -_WORTH[each.topic]):
        is_repeated = topic == "texts" and all(text in said for text in texts_in(claim))
        if not is_repeated and tester.may_offer(claim):
            topics[topic].append(claim)
            said += "\n".join(texts_in(claim))
    worths = {
        claim: _WORTH[topic] * _DECAY**place
        for topic, facts in topics.items()
        for place, claim in enumerate(_in_sentences(facts, 1 if earlier and len(found) <= limit else _MOST_FACTS))
    }
    best = sorted(worths, key=lambda claim: -worths[claim])[:limit]
    return Suggestions(tuple(Suggestion(str(claim), claim.in_english()) for claim in best), tester.screen)


def _gone(earlier: ClaimTester) -> Iterator[Candidate]:
    for topic, claim in candidates_on(earlier):
        subject = claim.arguments[0]
        if claim.head in ("exists", "the") and isinstance(subject, Selector) and not subject.conditions:
            yield Candidate(topic, absent(subject))


def _in_sentences(facts: Iterable[Claim], most: int) -> Iterator[Claim]:
    groups: list[list[Claim]] = []
    for fact in facts:
        if groups and len(groups[-1]) < most and len(all_of(*groups[-1], fact).in_english()) <= _LONGEST:
            groups[-1].append(fact)
        else:
            groups.append([fact])
    return (all_of(*group) if group[1:] else group[0] for group in groups)
