"""What the form of a noun phrase tells, before the page is asked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from olhos.claims import Condition
from olhos.read import naming
from olhos.read.attempt import Attempt, condition
from olhos.read.modifiers import head_of
from olhos.read.syntax import Noun, Nouns, Said
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term


def spread(attempt: Attempt, nouns: Nouns) -> list[Noun]:
    """A list's nouns, each with what they share: 'no errors or warnings', 'the Name, Email and Role columns'."""
    if nouns.each[0].only and nouns.each[1:]:
        raise UnreadError('"only" before a list is not read: say "the list shows only" with them')
    if len(nouns.each) == 1 and (named := _one_for_each_name(attempt, nouns.each[0])):
        return named
    each, first, last = list(nouns.each), nouns.each[0], nouns.each[-1]
    # "The A and B options switched off" are both off.
    trailing = [post for post in last.posts if post.type in ("state", "zone", "in", "colour")] * (not last.determiner)
    bare = [not noun.determiner and not noun.count for noun in each]
    giver = first if attempt.language.head_first else last
    shared = [word for word in giver.words if word is head_of(attempt, giver.words)] if len(giver.words) > 1 else []
    if not shared and len(last.words) > 1 and last.words[-1].plural and first.words and first.words[-1].is_literal:
        shared = [last.words[-1]]
    if (
        not shared
        and len(first.words) > 1
        and first.words[0].plural
        and (first.words[0].tag == "kind" or first.words[-1].is_literal)
    ):
        shared, giver = [first.words[0]], first
    for at_, noun in enumerate(each):
        is_plain = not head_of(attempt, noun.words) and (not noun.posts or giver is first) and noun.determiner != "it"
        if shared and shared[0].plural and (noun is giver or is_plain):
            own = [word for word in noun.words if word is not shared[0]]
            head = replace(shared[0], plural=False)
            noun = replace(noun, words=(head, *own) if attempt.language.head_first else (*own, head))
        elif shared and is_plain and nouns.joint == "or" and bare[-1]:
            noun = replace(noun, words=(*noun.words, shared[0]))
        noun = noun if noun.posts else replace(noun, posts=tuple(trailing))
        each[at_] = replace(noun, determiner=first.determiner) if bare[at_] else noun
    return each


def _one_for_each_name(attempt: Attempt, noun: Noun) -> list[Noun]:
    """Of "tabs for A, B and C" or "three columns: A, B, C": a noun for each name, and one for the count."""
    head, listed = head_of(attempt, noun.words), noun.posts[-1] if noun.posts else None
    if not head and listed and listed.type == "namely" and listed.others and is_many(attempt, noun):
        sort = [replace(word, plural=False) for word in noun.words[-1:]]
        named = [replace(name, words=(*name.words, *sort), determiner="the") for name in listed.others.each]
        return [*[replace(noun, posts=noun.posts[:-1])] * bool(noun.count), *named]
    if not (head and head.plural and listed and listed.others and listed.type in ("for", "namely", "of")):
        return []
    names = listed.others.each
    if len(names) < 2 or listed.others.joint != "and" or noun.determiner == "no" or any(n.count for n in names):
        return []
    one, posts = replace(head, plural=False), (*noun.posts[:-1], *names[-1].posts)
    adjectives = [word for word in noun.words if word is not head]
    each = ([*adjectives, *(replace(w, tag="word") if not w.is_literal else w for w in name.words)] for name in names)
    nouns = [Noun((one, *w) if attempt.language.head_first else (*w, one), "a", posts=posts) for w in each]
    counted = [replace(noun, posts=posts)] * bool(noun.count)
    return [] if any(name.posts for name in names[:-1]) else [*counted, *(replace(n, typed=n.words) for n in nouns)]


def is_many(attempt: Attempt, noun: Noun) -> bool:
    head = head_of(attempt, noun.words) or (
        noun.words[0 if attempt.language.head_first else -1] if noun.words else None
    )
    is_plural = head is not None and (
        head.plural or (head.tag == "name" and not head.capital and attempt.language.is_plural(head.text))
    )
    return is_plural or noun.determiner in ("all", "not_all", "several") or noun.count not in (None, ("equals", 1))


def all_words(noun: Noun) -> list[Token]:
    return [
        *noun.words,
        *(
            word
            for post in noun.posts
            for other in (post.others.each if post.others else ())
            for word in all_words(other)
        ),
    ]


def sort_of_value(predicates: Sequence[Said]) -> str:
    """Whether a figure or a text is claimed as the value of their subject."""
    for said in predicates:
        words = said.words or (said.others.each[0].typed if said.others else ())
        is_figure = any(
            word.tag in ("value", "number") or (word.tag == "quote" and word.text[-1:].isdigit())
            for word in words[:1] + words[-1:]
        )
        if said.others and said.others.each[0].determiner and any(word.tag == "kind" for word in words):
            continue  # "Threads is the first card" gives no value
        if [word.tag for word in words] == ["ordinal"]:
            continue  # nor does "Threads is first"
        if said.type in ("is", "amount") or (said.type in ("has", "says", "reads") and is_figure and len(words) == 1):
            return "figure" if is_figure else "text"
    return ""


def count_of(noun: Noun) -> int | Condition:
    comparison, number = noun.count or ("at_least", 2)
    return number if comparison == "equals" else condition(comparison, number)


def caption_and_value(attempt: Attempt, noun: Noun) -> tuple[list[Term], Sequence[Token]] | None:
    """ "Quantity 7", "a tax of $8.40", 'the status "Paid"'."""
    words, posts = noun.words, [post for post in noun.posts if post.type != "seen"]
    if noun.count or noun.determiner == "no":
        return None
    if (
        not posts
        and len(words) > 1
        and words[-1].is_literal
        and (words[-2].tag in ("word", "name") or words[-2].value in naming.VALUES)
    ):
        return attempt.terms(words[:-1]), words[-1:]
    if len(posts) == 1 and posts[0].type in ("of", "namely") and posts[0].others and len(posts[0].others.each) == 1:
        amount = posts[0].others.each[0]
        if len(amount.typed) == 1 and amount.typed[0].tag in ("value", "quote"):
            return attempt.terms([word for word in words if word.value != "number" or len(words) == 1]), amount.typed
    return None
