"""That the screen has something, or so many, or none; and what sort of screen it is."""

from __future__ import annotations

from dataclasses import replace

from olhos import claims as c
from olhos.claims import Claim, Condition, Selector
from olhos.read.grammar.conditions import HAVING, condition, is_a_limit, paired, parts_of
from olhos.read.grammar.forest import Misparse
from olhos.read.grammar.phrases import Phrase, Phrases, Predicate
from olhos.read.grammar.selecting import RECORDS, bare_kind, denials, is_a_class, joined, known, selector, sure
from olhos.read.grammar.words import UnreadError, key_of

PAGE = Phrase(role="page")
HEADING = c.heading(c.inside(c.main()), c.largest)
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
        return _absent(thing)
    if thing.role == "page":
        return scene(thing)
    name = thing.name
    if name is None or thing.noun is not None or is_a_class(thing):
        return _or_scene(c.exists(selector(thing)), thing) if thing.kind == "form" else c.exists(selector(thing))
    check_seen(thing)
    if not name.is_label and (thing.role == "record" or (thing.is_plural and not thing.is_determined)):
        return c.exists(selector(replace(thing, noun=c.item(), quantity="a")))
    if any(each.head == "has" for each in thing.conditions):  # of its own row, and not of all that holds it
        return c.the(selector(replace(thing, conditions=()), bare_kind(thing)), *thing.conditions)
    if (kind := bare_kind(thing)) != "thing" or thing.conditions:
        return c.exists(selector(thing, kind))
    if _scene_of(thing):
        return scene(thing)
    if name.is_label or not thing.is_determined:
        return c.exists(selector(replace(thing, role="exact"), "text"))
    # A common noun is there as a title or as a value. A link or a mention is not the thing.
    titled, valued = (selector(replace(thing, noun=kind, word=None)) for kind in (c.heading(), c.value()))
    return c.any_of(c.exists(titled), c.exists(valued.where(c.matches("?*"))))


def _absent(thing: Phrase) -> Claim:
    if thing.kind in RECORDS and thing.conditions and not (thing.is_modified or thing.name or thing.doubt):
        # "No checked items" would hold wherever no item was found.
        return c.every(selector(replace(thing, conditions=())), c.not_(joined(thing.conditions)))
    absences = [c.absent(each) for each in denials(thing)]
    return c.agreed(*absences) if absences[1:] else absences[0]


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
    sort = _scene_of(phrase)
    return c.any_of(claim, c.looks_like(sort)) if sort in ("login", "signup", "contact") else claim


def scene(page: Phrase) -> Claim:
    """The Orders page is the one with that heading, and a login page is any that looks like one."""
    if page.name is None or page.places or page.rank is not None:
        raise Misparse
    if page.conditions:
        return c.all_of(scene(replace(page, conditions=(), is_modified=False)), c.the(c.screen(), *page.conditions))
    headed = c.the(HEADING, known(page.name))
    if not (sort := _scene_of(page)):
        return headed
    looks = c.looks_like(sort)
    if words := _SCENE_WORDS.get(sort):
        looks = c.all_of(looks, c.exists(c.text(c.any_of(*map(c.says, words)))))
    return looks if page.quantity == "a" else c.any_of(headed, looks)


def check_seen(subject: Phrase) -> None:
    if subject.is_bare and subject.name and "UNSEEN" in subject.name.words[-1].meanings:
        raise UnreadError(f"«{subject.name.written}» is not on the screen, and olhos checks only what is")


def of_the_page(predicate: Predicate) -> Claim:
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
