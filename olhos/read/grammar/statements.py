"""A subject and what is said of it, to a claim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from olhos import claims as c
from olhos.claims import Claim, Condition, Selector
from olhos.read.grammar.forest import Misparse
from olhos.read.grammar.phrases import Guess, Name, Phrase, Phrases, Place, Predicate
from olhos.read.grammar.selecting import (
    HAVING,
    LISTS,
    MESSAGES,
    RECORDS,
    VALUES,
    bare_kind,
    condition,
    denials,
    is_a_class,
    is_a_limit,
    is_listed,
    is_the_list,
    joined,
    known,
    paired,
    parts_of,
    selector,
    sure,
)
from olhos.read.grammar.words import UnreadError, key_of

PAGE = Phrase(role="page")
HEADING = c.heading(c.inside(c.main()), c.largest)
# What is available is there and, if it is a control, enabled.
_OFFERED = dict.fromkeys(("button", "link", "tab", "field", "dropdown", "checkbox"), True) | {
    "section": False,
    "form": False,
}
_SETTLED = (c.absent(c.spinner()), c.absent(c.error()))  # what has loaded shows neither
_POPUPS = frozenset({"dialog", "toast", "tooltip", "submenu"})
# The model cannot tell one error page from another, so each must also have its words.
_SCENE_WORDS = {
    "notfound": ("404", "not found", "não encontrada"),
    "servererror": ("500", "server error", "erro interno"),
    "forbidden": ("403", "401", "denied", "forbidden", "negado"),
}


def all_present(things: Phrases, *, is_denied: bool = False) -> Claim:
    is_choice = things.is_choice and not is_denied and things.members[0].quantity != "no"
    return joined((present(each, is_denied=is_denied) for each in things.members), "any_of" if is_choice else "all_of")


def present(thing: Phrase, *, is_denied: bool = False) -> Claim:
    """That there is such a thing, or that many, or none."""
    if thing.is_counted and not is_denied:
        return counted(thing, thing.quantity)
    if thing.is_counted or (thing.quantity == "every" and not is_denied):
        raise UnreadError("it does not say how many there should be")
    if is_denied or thing.quantity == "no":
        absences = [c.absent(each) for each in denials(thing)]
        return c.agreed(*absences) if absences[1:] else absences[0]
    if thing.role == "page":
        return _scene(thing)
    name = thing.name
    if name is None or thing.noun is not None or is_a_class(thing):
        return _or_scene(c.exists(selector(thing)), thing) if thing.kind == "form" else c.exists(selector(thing))
    _check_seen(thing)
    if not name.is_label and (thing.role == "record" or (thing.is_plural and not thing.is_determined)):
        return c.exists(selector(replace(thing, noun=c.item(), quantity="a")))
    if (kind := bare_kind(thing)) != "thing" or thing.conditions:
        return c.exists(selector(thing, kind))
    if _scene_of(thing):
        return _scene(thing)
    if name.is_label or not thing.is_determined:
        return c.exists(selector(replace(thing, role="exact"), "text"))
    # A common noun is there as a title or as a value. A link or a mention is not the thing.
    titled, valued = (selector(replace(thing, noun=kind, word=None)) for kind in (c.heading(), c.value()))
    return c.any_of(c.exists(titled), c.exists(valued.where(c.matches("?*"))))


def counted(things: Phrase, number: str | int | Condition, *conditions: Condition) -> Claim:
    assert not isinstance(number, str)
    things = replace(things, quantity=number)
    picked = selector(things, bare_kind(things))
    count = c.count(picked.where(*conditions), number)
    if is_a_limit(number):  # it would hold wherever the words are not the screen's
        if not is_a_class(things):
            return sure(count)
        sure(Selector("item", (*things.conditions, *conditions)))
        return c.all_of(c.exists(picked), count)
    if not is_a_class(things) or things.name is None or things.is_modified or conditions:
        return count
    stated = c.the(c.value(known(things.name)), c.equals(number) if isinstance(number, int) else number)
    return c.any_of(count, c.all_of(stated, c.absent(picked)))


def _scene_of(phrase: Phrase) -> str:
    name = phrase.name
    is_plain = name and not name.is_quoted and not phrase.is_modified
    return name.language.scenes.get(key_of(name.written), "") if name and is_plain else ""


def _or_scene(claim: Claim, phrase: Phrase) -> Claim:
    return (
        c.any_of(claim, c.looks_like(scene))
        if (scene := _scene_of(phrase)) in ("login", "signup", "contact")
        else claim
    )


def _scene(page: Phrase) -> Claim:
    """The Orders page is the one with that heading, and a login page is any that looks like one."""
    if page.name is None or page.places or page.rank is not None:
        raise Misparse
    if page.conditions:
        return c.all_of(_scene(replace(page, conditions=(), is_modified=False)), c.the(c.screen(), *page.conditions))
    headed = c.the(HEADING, known(page.name))
    if not (scene := _scene_of(page)):
        return headed
    looks = c.looks_like(scene)
    if words := _SCENE_WORDS.get(scene):
        looks = c.all_of(looks, c.exists(c.text(c.any_of(*map(c.says, words)))))
    return looks if page.quantity == "a" else c.any_of(headed, looks)


def _check_seen(subject: Phrase) -> None:
    if subject.is_bare and subject.name and "UNSEEN" in subject.name.words[-1].meanings:
        raise UnreadError(f"«{subject.name.written}» is not on the screen, and olhos checks only what is")


def said_of(subject: Phrase, predicates: Sequence[Predicate]) -> Claim:
    if subject.role == "page":
        scene = [_scene(subject)] if subject.name else []
        if scene and list(predicates) == [Predicate("loaded")]:
            return c.all_of(*scene, *_SETTLED)
        rest = [
            each.object[1] if each.verb == "shown_so" and not each.object[0].object else each for each in predicates
        ]
        rest = [each for each in rest if each != Predicate("shown") or not scene]
        return joined([*scene, *map(_of_the_page, rest)])
    _check_seen(subject)
    is_a_setting = any(each.verb == "state" and each.object[1] in (c.checked, c.unchecked) for each in predicates)
    if is_a_setting and subject.kind in MESSAGES and subject.word and subject.name and not subject.name.is_quoted:
        words = sorted((*subject.name.words, subject.word), key=lambda word: word.start)  # "Email alerts are on"
        subject = replace(subject, noun=None, word=None, name=Name(tuple(words)))
    if subject.quantity == "no" and predicates[1:]:
        raise UnreadError("it may deny each of these, or all of them together: write a sentence for each")
    whole = {each: _whole_claim(subject, each) for each in predicates}
    claims = [claim for claim in whole.values() if claim is not None]
    rest = [each for each in predicates if whole[each] is None]
    for things, some in groupby(rest, lambda each: _subject(subject, each)):
        claims.append(_quantified(subject, things, [condition(each, things.head) for each in some]))
    return joined(claims)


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
    if verb in HAVING | {"says"}:
        told = [each.name for each in predicate.object.members] if verb in HAVING else [predicate.object]
        is_value = verb in ("show", "says") and all(each and each.is_figure for each in told)
        is_a_caption = name and not name.is_label and verb == "show" and all(each and each.is_quoted for each in told)
        is_one_text = (is_value and not (verb in HAVING and predicate.object.members[0].is_counted)) or is_a_caption
        return selector(subject, "value" if is_one_text else "group")
    if verb == "state" and predicate.object[1] in (c.enabled, c.disabled):  # of a setting, it may mean on or off
        return selector(subject, "button")
    if (
        verb == "state"
        and predicate.object[1] in (c.struck, c.bold, c.italic, c.underlined)
        and subject.is_bare
        and name
    ):
        return selector(replace(subject, noun=c.text(known(name)), name=None))  # and not the checkbox that it labels
    if verb == "is" and predicate.object.is_figure and name and not name.is_label:
        return selector(subject, "value")
    return selector(subject, {"compare": "value", "pair": "group"}.get(verb, "thing"))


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
    verb, told, is_denied = predicate.verb, predicate.object, predicate.is_denied
    is_named = subject.is_bare and not is_a_class(subject)
    if verb in ("shown", "listed", "gone", "removed"):
        return _shown(subject, predicate)
    if verb == "loaded" and subject.noun is not None and subject.quantity in ("", "the") and not is_denied:
        return c.all_of(present(subject), *_SETTLED)
    if (
        verb == "state"
        and told[1] == "available"
        and subject.kind in _OFFERED
        and _is_one(replace(subject, quantity=""))
    ):
        if is_denied or subject.quantity not in ("", "a", "the"):
            raise Misparse
        return present(replace(subject, conditions=(*subject.conditions, *[c.enabled] * _OFFERED[subject.kind])))
    if verb == "state_there" and told[0].object[1] == c.selected and is_named and _is_a_dropdown(told[1]):
        return said_of(told[1].landmark, [Predicate("is", subject.name, is_denied)])
    is_the_choice = (subject.kind, subject.name, subject.conditions) == ("option", None, (c.selected,))
    if verb == "is" and is_the_choice and [*map(_is_a_dropdown, subject.places)] == [True]:
        return said_of(subject.places[0].landmark or subject, [predicate])
    if verb == "state" and told[1] == c.empty and is_the_list(subject):  # an empty list is seldom drawn
        told_so = c.all_of(c.absent(c.item()), c.exists(c.empty_state()))
        return c.exists(c.item()) if is_denied else c.any_of(c.the(c.listing(), c.empty), told_so)
    if verb == "state_there":
        there = replace(subject, places=(*subject.places, told[1]), is_modified=True)
        return said_of(there, [replace(told[0], is_denied=is_denied)])
    if verb == "shown_so":
        shown, said = told
        if said.verb == "contain" and (said.is_denied or said.object.members[0].quantity == "no"):
            return c.all_of(_shown(subject, shown), _of_the_page(said))  # the error may lie beside the form
        conditions = (*subject.conditions, condition(said, subject.kind or "item"))
        return _shown(replace(subject, conditions=conditions, is_modified=True), shown)
    if verb == "place" and told.relation in ("inside", "under") and is_named:
        return _shown(subject, replace(predicate, verb="shown"))
    if verb == "state" and told[1] in ("open", "closed") and subject.kind in _POPUPS:
        return present(subject, is_denied=is_denied != (told[1] == "closed"))
    if verb == "times" and not is_denied:
        return counted(subject, told)
    if is_denied or subject.is_counted or subject.quantity in ("a", "no"):
        return None
    return _RELATING[verb](subject, predicate) if verb in _RELATING else None


def _is_a_dropdown(place: Place) -> bool:
    return place.landmark is not None and place.landmark.kind == "dropdown"


def _shown(subject: Phrase, predicate: Predicate) -> Claim:
    place: Place | None = predicate.object
    is_denied = predicate.is_denied != (predicate.verb in ("gone", "removed"))
    if (predicate.verb == "removed" and not (place and is_denied)) or (subject.quantity == "no" and is_denied):
        raise Misparse
    if (
        place
        and not is_denied
        and (subject.quantity == "every" or (subject.quantity == "the" and not _is_one(subject)))
    ):
        return c.every(selector(subject), condition(Predicate("place", place), subject.kind))
    if place:
        subject = replace(subject, places=(*subject.places, place), is_modified=True)
    if predicate.verb == "listed" and subject.is_bare:
        subject = replace(subject, role="record")
    return present(subject, is_denied=is_denied)


def _of_the_page(predicate: Predicate) -> Claim:
    verb, told, is_denied = predicate.verb, predicate.object, predicate.is_denied
    if verb in HAVING or (verb == "identified" and all(each.quantity in ("a", "the") for each in told.members)):
        return all_present(parts_of(predicate), is_denied=is_denied)
    if verb in ("says", "reads"):
        said = condition(Predicate("says", told), "text")
        texts = c.text(said.arguments[0] if said.head == "says" else said)  # type: ignore[arg-type]
        return c.absent(sure(c.thing(*texts.arguments))) if is_denied else c.exists(texts)  # type: ignore[arg-type]
    if is_denied:
        if verb != "state":
            raise Misparse
    elif verb == "looks_like":
        return c.looks_like(*told)
    elif verb == "pair":
        meaning, values, said = paired(told)
        if meaning == "placeholder":
            raise Misparse
        if values is None:
            return c.exists(Selector("text", said.arguments if said.head == "says" else (said,)))
        return c.the(values, said)
    elif verb == "ready" and told.head == "called":
        return c.agreed(c.titled(c.says(told.arguments[0])), c.the(HEADING, told))
    if verb not in ("state", "theme"):
        raise Misparse
    return c.the(c.screen(), c.colour(told) if verb == "theme" else condition(predicate, "screen"))


def _valued(subject: Phrase, predicate: Predicate) -> Claim | None:
    name, told = subject.name, predicate.object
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
    """ "The cart has Lamp" and "the results include Lamp" say that Lamp is among them."""
    parts: Phrases = predicate.object
    is_a_list = subject.kind in RECORDS and subject.is_plural and subject.quantity != "every"
    if is_a_list and predicate.verb == "contain" and all(each.is_bare for each in parts.members):
        entries = (replace(subject, noun=selector(subject), name=None, places=()) for _ in parts.members)
        pairs = zip(entries, parts.members, strict=True)
        said = (c.exists(selector(one).where(c.marked(part.name.text))) for one, part in pairs if part.name)
        return joined(said, "any_of" if parts.is_choice else "all_of")
    if is_the_list(subject) and all(
        each.is_counted and (each.kind == "item" or is_a_class(each)) for each in parts.members
    ):
        return (
            c.all_of(c.exists(c.listing()), all_present(parts))
            if is_a_limit(parts.members[0].quantity)
            else all_present(parts)
        )
    if is_the_list(subject) and all(
        each.is_bare and _is_label(each) and not each.is_determined for each in parts.members
    ):
        return _among(parts, subject)
    if subject.role == "record" and subject.name is None and subject.word and subject.quantity != "every":
        subject = replace(subject, name=Name((subject.word,)), word=None, role="")
    if not subject.is_bare or is_a_class(subject) or not subject.name or subject.name.is_label:
        return None
    if predicate.verb not in ("contain", "list") and not any(each.is_counted for each in parts.members):
        return None
    if not all(each.kind in ("", "item", "row") and not is_a_limit(each.quantity) for each in parts.members):
        return None
    if any(
        each.quantity == "no" or (each.is_bare and not is_a_class(each) and not _is_label(each))
        for each in parts.members
    ):
        return None
    return _among(parts, subject)


def _among(parts: Phrases, whole: Phrase) -> Claim:
    place = Place("inside", whole)
    inside = tuple(replace(each, places=(*each.places, place), is_modified=True) for each in parts.members)
    return all_present(replace(parts, members=inside))


def _is_label(phrase: Phrase) -> bool:
    return phrase.name is not None and phrase.name.is_label and not phrase.name.is_figure


def _identified(subject: Phrase, predicate: Predicate) -> Claim:
    others: Phrases = predicate.object
    other = others.members[0]
    if subject.noun is not None and subject.is_plural and not others.is_choice and others.members[1:]:
        if subject.name or not all(each.is_bare and not each.is_modified for each in others.members):
            raise Misparse
        each_one = (c.exists(selector(replace(subject, name=each.name))) for each in others.members)
        return c.all_of(*each_one, c.count(selector(subject), len(others.members)))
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
    named = selector(replace(other, name=subject.name, conditions=(), quantity="the"))
    return c.the(named, *other.conditions) if other.conditions else c.exists(named)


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


_RELATING = {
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
