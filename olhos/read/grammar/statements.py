"""A subject and what is said of it, to a claim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from olhos import claims as c
from olhos.claims import Claim, Condition, Selector
from olhos.read.grammar.conditions import HAVING, condition, is_a_limit, paired
from olhos.read.grammar.forest import Misparse
from olhos.read.grammar.phrases import Guess, Name, Phrase, Phrases, Place, Predicate
from olhos.read.grammar.presence import HEADING, all_present, check_seen, counted, of_the_page, present, scene
from olhos.read.grammar.selecting import (
    LISTS,
    MESSAGES,
    RECORDS,
    VALUES,
    denials,
    is_a_class,
    is_listed,
    is_the_list,
    joined,
    known,
    placing,
    selector,
    sure,
)
from olhos.read.grammar.words import UnreadError, key_of

_OFFERED = frozenset("button link tab field dropdown checkbox".split())  # available, if there and enabled
_SETTLED = (c.absent(c.spinner()), c.absent(c.error()))  # what has loaded shows neither
_LETTERING = (c.struck, c.bold, c.italic, c.underlined)
_POPUPS = frozenset({"dialog", "toast", "tooltip", "submenu"})


def said_of(subject: Phrase, predicates: Sequence[Predicate]) -> Claim:
    if subject.role == "page":
        return _said_of_the_page(subject, predicates)
    check_seen(subject)
    is_a_setting = any(each.verb == "state" and each.object[1] in (c.checked, c.unchecked) for each in predicates)
    if is_a_setting and subject.kind in MESSAGES and subject.word and subject.name and not subject.name.is_quoted:
        words = sorted((*subject.name.words, subject.word), key=lambda word: word.start)  # "Email alerts are on"
        subject = replace(subject, noun=None, word=None, name=Name(tuple(words)))
    if subject.quantity == "no" and predicates[1:]:
        raise UnreadError("it may deny each of these, or all of them together: write a sentence for each")
    if _is_named(subject) and not _is_label(subject):  # what a caption says is its whole value
        predicates = [replace(p, verb="is") if p.verb == "says" and p.object.is_label else p for p in predicates]
    whole = {each: _whole_claim(subject, each) for each in predicates}
    claims = [claim for claim in whole.values() if claim is not None]
    rest = [each for each in predicates if whole[each] is None]
    for things, some in groupby(rest, lambda each: _subject(subject, each)):
        claims.append(_quantified(subject, things, [condition(each, things.head) for each in some]))
    is_vague = _is_named(subject) and not _is_label(subject)  # it may find no more than a link or a title
    nowhere = [of_the_page(each) for each in rest if is_vague and _denies_a_part(each)]
    return c.agreed(joined(claims), *nowhere) if nowhere else joined(claims)


def _denies_a_part(predicate: Predicate) -> bool:
    if predicate.verb not in HAVING:
        return predicate.verb == "says" and predicate.is_denied
    first = predicate.object.members[0]
    return (predicate.is_denied or first.quantity == "no") and not (first.kind == "item" and first.name is None)


def _said_of_the_page(subject: Phrase, predicates: Sequence[Predicate]) -> Claim:
    named = [scene(subject)] if subject.name else []
    if named and list(predicates) == [Predicate("loaded")]:
        return c.all_of(*named, *_SETTLED)
    rest = [each.object[1] if each.verb == "shown_so" and not each.object[0].object else each for each in predicates]
    rest = [each for each in rest if each != Predicate("shown") or not named]
    return joined([*named, *map(of_the_page, rest)])


def _subject(subject: Phrase, predicate: Predicate) -> Selector:
    """A name with no noun is whatever the predicate can be said of."""
    verb, name = predicate.verb, subject.name
    if subject.quantity != "the one" and name is None and subject.noun == selector(subject):
        if subject.kind == "heading" and _is_one(subject):
            return HEADING
        if subject.kind in VALUES - {"value"} and subject.word and _is_one(subject):
            return _captioned(subject, predicate)
    if is_a_class(subject) and verb == "compare" and name and not subject.word:
        return selector(replace(subject, noun=c.cell(known(name)), name=None))
    if verb == "state" and predicate.object[1] in _LETTERING and subject.is_bare and name:
        words = c.text(known(name), c.says(name.text))  # and not the checkbox that they label
        return selector(replace(subject, noun=words, name=None))
    return selector(subject, _kind_for(predicate, is_a_caption=name is not None and not name.is_label))


def _kind_for(predicate: Predicate, *, is_a_caption: bool) -> str:
    verb, told = predicate.verb, predicate.object
    if verb == "show" and all(each.name and not each.is_counted for each in told.members):
        names = [each.name for each in told.members]
        return "value" if all(name.is_figure or (is_a_caption and name.is_quoted) for name in names) else "group"
    if verb == "state" and told[1] in (c.enabled, c.disabled):  # of a setting, it may mean on or off
        return "button"
    if verb == "compare" or (verb in ("says", "is") and told.is_figure and (is_a_caption or verb == "says")):
        return "value"
    return "group" if verb in HAVING | {"says", "pair"} else "thing"


def _captioned(subject: Phrase, predicate: Predicate) -> Selector:
    """The date is the one that is called so. Only a price may go without a caption."""
    assert subject.word is not None
    if subject.kind == "price" and predicate.verb not in ("is", "compare"):
        return c.price()
    return c.value(c.known_as(Guess(subject.word.text)))


def _is_one(subject: Phrase) -> bool:
    is_many = subject.is_plural and (subject.noun is not None or is_a_class(subject))
    return subject.quantity in ("", "the", "the one") and not is_many


def _quantified(subject: Phrase, things: Selector, conditions: Sequence[Condition]) -> Claim:
    if subject.quantity == "no":
        if things.head in MESSAGES:
            return joined(c.absent(sure(each.where(*conditions))) for each in denials(subject))
        return c.every(things, c.not_(sure(conditions[0])))  # which needs some to be there
    if subject.is_every:
        return c.all_of(counted(subject, subject.quantity), c.every(things, *conditions))
    if subject.is_counted:
        return counted(subject, subject.quantity, *conditions)
    if subject.quantity == "a":
        if subject.rank is not None:
            raise Misparse
        return c.exists(things.where(*conditions))
    return (c.the if _is_one(subject) else c.every)(things, *conditions)


def _whole_claim(subject: Phrase, predicate: Predicate) -> Claim | None:
    """The claim, where it is more than a condition on the subject."""
    if predicate.verb in _OF_ANY:
        return _OF_ANY[predicate.verb](subject, predicate)
    if predicate.is_denied or subject.is_counted or subject.quantity in ("a", "no"):
        return None
    return _OF_THE[predicate.verb](subject, predicate) if predicate.verb in _OF_THE else None


def _loaded(subject: Phrase, predicate: Predicate) -> Claim:
    if subject.noun is None or subject.quantity not in ("", "the") or predicate.is_denied:
        raise Misparse
    return c.all_of(present(subject), *_SETTLED)


def _in_state(subject: Phrase, predicate: Predicate) -> Claim | None:
    state, is_denied = predicate.object[1], predicate.is_denied
    if state in ("open", "closed") and subject.kind in _POPUPS:
        return present(subject, is_denied=is_denied != (state == "closed"))
    if state == "available" and subject.kind in _OFFERED and not is_denied and subject.quantity in ("", "a", "the"):
        return present(replace(subject, conditions=(*subject.conditions, c.enabled)))
    if state == c.empty and is_the_list(subject):  # an empty list is seldom drawn
        told_so = c.all_of(c.absent(c.item()), c.exists(c.empty_state()))
        return c.exists(c.item()) if is_denied else c.any_of(c.the(c.listing(), c.empty), told_so)
    return None


def _in_state_there(subject: Phrase, predicate: Predicate) -> Claim:
    state, place = predicate.object
    if state.object[1] == c.selected and _is_named(subject) and _is_a_dropdown(place):
        return said_of(place.landmark, [Predicate("is", subject.name, predicate.is_denied)])
    return said_of(subject.placed(place), [replace(state, is_denied=predicate.is_denied)])


def _shown_so(subject: Phrase, predicate: Predicate) -> Claim:
    shown, said = predicate.object
    if said.verb == "contain" and (said.is_denied or said.object.members[0].quantity == "no"):
        return c.all_of(_shown(subject, shown), of_the_page(said))  # the error may lie beside the form
    conditions = (*subject.conditions, condition(said, subject.kind or "item"))
    return _shown(replace(subject, conditions=conditions, is_modified=True), shown)


def _lying(subject: Phrase, predicate: Predicate) -> Claim | None:
    is_an_entry = predicate.object.relation in ("inside", "under") and _is_named(subject)
    return _shown(subject, replace(predicate, verb="shown")) if is_an_entry else None


def _times(subject: Phrase, predicate: Predicate) -> Claim | None:
    return None if predicate.is_denied else counted(subject, predicate.object)


def _is_named(phrase: Phrase) -> bool:
    return phrase.is_bare and not is_a_class(phrase)


def _is_a_dropdown(place: Place) -> bool:
    return place.landmark is not None and place.landmark.kind == "dropdown"


def _shown(subject: Phrase, predicate: Predicate) -> Claim:
    place: Place | None = predicate.object
    is_denied = predicate.is_denied != (predicate.verb in ("gone", "removed"))
    if (predicate.verb == "removed" and not (place and is_denied)) or (subject.quantity == "no" and is_denied):
        raise Misparse
    is_all = subject.quantity == "every" or (subject.quantity == "the" and not _is_one(subject))
    if place and is_all and not is_denied:
        return c.every(selector(subject), placing(place))
    subject = subject.placed(place)
    if predicate.verb == "listed" and subject.is_bare:
        subject = replace(subject, role="record")
    return present(subject, is_denied=is_denied)


def _valued(subject: Phrase, predicate: Predicate) -> Claim | None:
    name, told = subject.name, predicate.object
    is_the_choice = (subject.kind, name, subject.conditions) == ("option", None, (c.selected,))
    if predicate.verb == "is" and is_the_choice and [*map(_is_a_dropdown, subject.places)] == [True]:
        return said_of(subject.places[0].landmark or subject, [predicate])
    if subject.kind == "price" and name is None and subject.quantity != "the one" and not subject.conditions:
        is_canonical = predicate.verb == "compare" and not any(place.relation == "of" for place in subject.places)
        if _is_one(subject) and subject.rank is None and not (is_canonical and subject.places):
            return _price(selector(subject).conditions, subject, condition(predicate, "value"))
    if predicate.verb != "is" or not name or not subject.is_bare or is_a_class(subject) or told.is_label:
        return None
    if subject.is_modified or subject.places or name.is_quoted:
        return None
    # "The order was placed" is a value, or a message in these words.
    clause = Name((name.words[0], told.words[-1]), is_free=True)
    value, tells = c.the(selector(subject), c.marked(told.text)), condition(Predicate("says", clause), "text")
    return c.any_of(value, c.exists(c.message(tells)), c.exists(c.text(clause.text, tells)))


def _price(places: Sequence[Condition], subject: Phrase, said: Condition) -> Claim:
    """The value that is called so, or else every price that stands."""
    language = subject.word.language if subject.word else subject.name.language if subject.name else None
    captions = [c.known_as(key) for key, meaning in language.keys.items() if meaning == "price"] if language else []
    standing = c.the(c.price(*places, c.not_(c.struck)), said)
    return c.any_of(c.the(c.value(captions[0], *places), said), standing)


def _costs(subject: Phrase, predicate: Predicate) -> Claim:
    within, said = c.inside(selector(subject, "group")), condition(predicate.object, "value")
    if _is_one(subject):
        return _price([within], subject, said)
    return c.every(selector(subject), c.has(c.price()), c.has(c.price(c.not_(c.struck), c.not_(said)), 0))


def _keyed(subject: Phrase, predicate: Predicate) -> Claim | None:
    meaning, values, said = paired(predicate.object)
    if meaning == "placeholder" and (not subject.name or f'"{key_of(subject.name.written)}"' in str(said).casefold()):
        raise UnreadError("a placeholder is told from a label only on a field that has another name")
    if not _is_one(subject) or subject.kind in LISTS:
        return None
    if values is None:
        return c.the(selector(subject, "value"), said) if subject.is_bare and meaning == "value" else None
    within = c.inside(selector(subject, "group"))
    return _price([within], subject, said) if meaning == "price" else c.the(values.where(within), said)


def _holding(subject: Phrase, predicate: Predicate) -> Claim | None:
    """What a list holds is among its entries: "the cart has 2 items", "the results include Lamp"."""
    parts: Phrases = predicate.object
    are_named, are_counted = all(map(_names_an_entry, parts.members)), all(map(_counts_entries, parts.members))
    is_plural = subject.is_plural and subject.quantity != "every"
    if is_the_list(subject) and are_counted:
        return c.all_of(c.exists(c.listing()), all_present(parts))
    if is_the_list(subject) and are_named:
        return _among(parts, subject)
    if subject.kind in RECORDS and is_plural and are_named and predicate.verb == "contain":
        said = (c.exists(selector(subject).where(c.marked(each.name.text))) for each in parts.members if each.name)
        return joined(said, "any_of" if parts.is_choice else "all_of")
    if (whole := _as_a_list(subject)) is None:
        return None
    is_unlimited = are_counted and not any(is_a_limit(each.quantity) for each in parts.members)
    if (is_unlimited and not is_plural) or (are_named and predicate.verb in ("contain", "list")):
        return _among(parts, replace(whole, places=subject.places, is_modified=subject.is_modified))
    # "The hotels have a Book button" is said of each.
    return said_of(replace(subject, quantity="every"), [predicate]) if is_plural else None


def _names_an_entry(part: Phrase) -> bool:
    return part.is_bare and _is_label(part) and not part.is_determined


def _counts_entries(part: Phrase) -> bool:
    return part.is_counted and (part.kind in ("item", "row") or is_a_class(part))


def _as_a_list(subject: Phrase) -> Phrase | None:
    """A common noun may stand for the list that has it as its title."""
    whole = subject
    if subject.word and subject.role == "record" and not subject.name:
        whole = Phrase(name=Name((subject.word,)))
    is_one_list = _is_named(whole) and not _is_label(whole) and subject.quantity != "every" and subject.rank is None
    return whole if is_one_list else None


def _among(parts: Phrases, whole: Phrase) -> Claim:
    return all_present(replace(parts, members=tuple(each.placed(Place("inside", whole)) for each in parts.members)))


def _is_label(phrase: Phrase) -> bool:
    return phrase.name is not None and phrase.name.is_label and not phrase.name.is_figure


def _identified(subject: Phrase, predicate: Predicate) -> Claim:
    others: Phrases = predicate.object
    other = others.members[0]
    if subject.noun is not None and subject.is_plural and not others.is_choice and others.members[1:]:
        return _enumerated(subject, others)
    if others.members[1:] or other.quantity not in ("a", "the") or other.role == "page":
        raise Misparse
    if other.is_bare and other.name and not other.is_modified and other.rank is None:
        return said_of(subject, [Predicate("is", other.name)])
    if subject.name is None or subject.kind not in ("", other.kind) or subject.is_modified or other.is_plural:
        raise Misparse
    if other.rank is not None:
        ranked = selector(other)
        return c.the(ranked, condition(Predicate("is", subject.name), "bar" if ranked.head == "bar" else "item"))
    if other.name or other.noun is None:
        raise Misparse
    it = selector(replace(other, name=subject.name, conditions=(), quantity="the"))
    return c.the(it, *other.conditions) if other.conditions else c.exists(it)


def _enumerated(subject: Phrase, others: Phrases) -> Claim:
    """As in "the tabs are Home and Help": these, in this order, and no more."""
    if subject.name or not all(each.is_bare and not each.is_modified for each in others.members):
        raise Misparse
    named = [selector(replace(subject, name=each.name, word=None)) for each in others.members]
    in_turn = (c.the(one, c.before(other)) for one, other in pairwise(named))
    return c.all_of(*in_turn, c.count(selector(subject), len(named)))


def _ranked(subject: Phrase, predicate: Predicate) -> Claim | None:
    if not subject.is_bare or subject.name is None:
        return None
    return c.the(
        selector(replace(subject, noun=c.item(), name=None, rank=predicate.object)), c.marked(subject.name.text)
    )


def _only(subject: Phrase, predicate: Predicate) -> Claim:
    if subject.kind == "column" and subject.name:
        return c.every(selector(replace(subject, noun=c.cell())), c.equals(predicate.object.text))
    if subject.kind not in LISTS:
        raise Misparse
    return c.every(c.item(c.inside(selector(subject))), c.marked(predicate.object.text))


def _starting(subject: Phrase, predicate: Predicate) -> Claim:
    place, name = predicate.object
    if subject.kind in LISTS or (subject.is_bare and not is_listed(subject)):
        return c.the(selector(Phrase(c.item(), places=(Place("of", subject),), rank=c.nth(place))), c.marked(name.text))
    if set(name.text) & set("#?*"):
        raise Misparse
    pattern = c.matches(f"{name.text}*" if place == 1 else f"*{name.text}")
    return _quantified(subject, _subject(subject, predicate), [pattern])


def _sorted(subject: Phrase, predicate: Predicate) -> Claim:
    key, direction = predicate.object
    is_alphabetical = direction in ("ascending", "descending")
    if key is not None:
        holder = selector(replace(subject, quantity="every") if subject.is_plural else subject, "group")
        values = [c.cell(known(key), c.inside(holder))]
        if key.language.keys.get(key.written.casefold()) == "price":
            values.append(c.price(c.inside(holder), c.not_(c.struck)))
    elif subject.name and (subject.is_bare or (subject.kind == "column" and not subject.is_plural)):
        values = [selector(replace(subject, noun=c.cell(known(subject.name)), name=None))]
        values += [selector(replace(subject, quantity="every"))] * (subject.is_bare and not subject.name.is_label)
    elif subject.kind in RECORDS | LISTS | {""} and not is_alphabetical:
        raise UnreadError("it does not say what they are sorted by")
    else:
        is_a_list = subject.kind in LISTS and not subject.is_plural
        values = [c.item(c.inside(selector(subject))) if is_a_list else selector(subject)]
    ways = [direction.split()[0]] if direction else ["ascending", "descending"]
    return joined((c.ordered(each, way) for each in values for way in ways), "any_of")


_OF_ANY = {
    **dict.fromkeys(("shown", "listed", "gone", "removed"), _shown),
    "shown_so": _shown_so,
    "loaded": _loaded,
    "state": _in_state,
    "state_there": _in_state_there,
    "place": _lying,
    "times": _times,
}
# These are said of definite things, and are not denied.
_OF_THE = {
    "is": _valued,
    "compare": _valued,
    "costs": _costs,
    "pair": _keyed,
    "identified": _identified,
    "rank": _ranked,
    "only": _only,
    "starts": _starting,
    "sorted": _sorted,
    **dict.fromkeys(HAVING, _holding),
}
