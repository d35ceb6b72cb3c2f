"""Things whose kind the sentence leaves out: a name, a caption or the items of a list."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from olhos.perceive import Thing
from olhos.perceive.fit import is_chrome
from olhos.perceive.things import in_order, innermost
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent
from olhos.read.groups import items_called
from olhos.read.lexicon import concepts
from olhos.read.members import classifies, items_named, value_named
from olhos.read.modifiers import Use
from olhos.read.tokens import Token
from olhos.read.wording import Term, term_of
from olhos.values import has_words, words_of

_CHOSEN_AMONG = ("tab", "button", "option")


def unkinded(
    attempt: Attempt, terms: list[Term], words: Sequence[Token], places: Sequence[Referent], use: Use
) -> Referent | None:
    if not terms:
        return None
    is_a_name = all(term.proper or term.exact for term in terms)
    if (
        use.holder
        and len(terms) <= 3
        and (title := naming.named(attempt, "text", terms, places))
        and title.selector.name
    ):
        titled = naming.with_whole(title, places)
        if titled.place.kind == "section" and not attempt.page.root.font_size <= title.things[0].font_size:
            return titled
    if use.member and not is_a_name and (items := items_named(attempt, terms, places)):
        return items
    if (
        use.valued
        and (value := value_named(attempt, terms, places))
        # In "the lint job", the cell under "Job" is the name and not the value.
        and not any(
            c.head == "about" and has_words(value.things[0].text, str(c.arguments[0]))
            for c in value.selector.conditions
        )
        and not (
            use.valued == "text"
            and all(
                not t.lettered and t.texts and (any(term.proper for term in terms) or t.lies_in("card"))
                for t in value.things
            )
        )
        and not (is_a_name and value.things[0].role == "cell" and not places and use.present)
    ):
        return replace(
            value,
            whole=(name := naming.named(attempt, "thing", terms, places)) and naming.with_whole(name, places).whole,
        )
    last = words[0 if attempt.language.head_first else -1]
    is_plural = use.many or (last.plural or attempt.language.is_plural(last.text.split()[-1]))
    is_common = not last.capital and last.tag not in ("quote", "value")
    if is_common and (is_plural or not is_a_name):
        split = (
            [term_of(Token(word, "word"), attempt.language) for word in last.text.split()] if last.tag == "name" else []
        )
        wanted = [*terms[:-1], *split] if split and not attempt.language.head_first else terms
        is_member = is_plural or use.member or any(term.proper for term in terms)
        if is_member and (items := items_named(attempt, wanted, places)):
            return items
    if use.denied:
        return None
    own = [term for term in terms if not attempt.is_topic(term)]
    if (
        len(own) == 1
        and (form := next((kind for kind, keys in concepts().forms.items() if keys & own[0].keys), None))
        and not is_a_name
        and not use.valued
    ) and (found := naming.named(attempt, "value", terms, places) or naming.named(attempt, form, [], places)):
        return found
    if use.valued and use.member and not is_a_name and (value := value_named(attempt, terms, places)):
        return value
    name = _name(attempt, terms, places, use, is_common and is_plural)
    names = [term for term in terms if term.proper] or terms[-1:] * (last.named and len(terms) == 2)
    opens_with_a_name = len(terms) == 2 and words[0].named and is_common and not is_plural
    if opens_with_a_name and (use.chosen or items_called(attempt.trial(), terms[1], [], surely=True)):
        names = terms[:1]  # "the lint job"
    nouns = [term for term in terms if term not in names]
    nouns = [term for term in nouns if not attempt.is_topic(term)] or nouns[-1:]
    is_a_quotation = last.tag == "quote" and len(words_of(last.text)) > 1 and len(nouns) == 1 and not use.valued
    if (
        not name
        and is_a_quotation
        and not attempt.glossary.holders(nouns[0])
        and not nouns[0].keys & concepts().adverse
    ):
        return _name(attempt, names, places, use, False)  # 'the expression "14 × 3"'
    if not name and names and len(nouns) == 1 and classifies(attempt, nouns[0], names):
        name = _name(attempt, names, places, use, False)
        if name and (use.chosen or nouns[0].text.lower().endswith("name")):
            return name
        if name and name.whole and name.whole.kind in ("row", "item", "card"):
            return name.whole
        return name and next(
            filter(None, (naming.named(attempt, kind, names, places) for kind in ("control", "item"))), None
        )
    return name


def _name(
    attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent], use: Use, is_a_set: bool
) -> Referent | None:
    # That the page has a link "Calendar" makes no name of "the calendar".
    is_a_name = all(t.proper or (t.exact and (t.exact[1:] or not use.present)) for t in terms) and not is_a_set
    for kind in ("text", "thing"):
        found = naming.matches(attempt, kind, terms, naming.candidates(attempt, kind, places, terms))
        found = [m for m in found if kind == "thing" or m.name in m.thing.text]  # a tick is not the text of its label
        if kind == "thing":  # what is typed in a field is not yet on the page
            found = [
                m
                for m in found
                if not m.thing.fields
                or (m.thing.role == "select")
                or (not m.thing.children and (m.name != m.thing.own_text or not places))
            ]
        if all(term.text.isdecimal() for term in terms) and use.present and not attempt.pointing:  # a key is no result
            found = [m for m in found if not m.thing.within("button")]
        found = [m for m in found if sum(part.role in _CHOSEN_AMONG for part in m.thing.subtree(8)) < 2]  # two names
        if use.holder:
            found = [m for m in found if not _only_leads_there(m, is_a_name)]
        if not is_a_name:
            found = [
                match
                for match in found
                if match.thing.texts <= 3 and (match.extra <= 2 or use.present) and not match.around
            ]
        if not is_a_name and use.present and not attempt.pointing:  # a mention in a link or a heading is not the thing
            smallest = innermost(in_order(m.thing for m in found))
            found = [
                m
                for m in found
                if m.thing in smallest
                and not all(part.within("link", "button") for part in m.thing.written or [m.thing])
                and not m.thing.fields
                and not (m.extra and attempt.glossary.wording(m.name).is_adverse and not _is_adverse(attempt, terms))
                and not (_is_a_sentence(m.thing) and len(terms) == 1 and not use.many and not terms[0].is_familiar)
                and not (is_a_set and (m.thing.is_a("heading") or attempt.page.sure("empty_state")))
            ]
        if found:
            attempt.loose |= not is_a_name and found[0].extra > 0
            return naming.with_whole(naming.referent(kind, found, places), places)
    return None


def _only_leads_there(match: naming.Match, is_a_name: bool) -> bool:
    """ "Add to basket" is no basket, and the menu's link "Orders" no order; a counter on them does tell of it."""
    control = match.thing.within("link", "button")
    if control is None or control.values:
        return False
    return bool(match.extra) if control.role == "button" else not is_a_name and is_chrome(control)


def _is_a_sentence(text: Thing) -> bool:
    return len(text.words) > (3 if text.text.endswith((".", "!", "?")) else 6)


def _is_adverse(attempt: Attempt, terms: Sequence[Term]) -> bool:
    return any(attempt.glossary.wording(term.text).is_adverse for term in terms)
