"""What a thing is said to say or to amount to, as a condition in the page's own spelling."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import Condition, about, equals, has, inside, not_, says
from olhos.perceive import Thing
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select, without_place
from olhos.read.messages import paraphrasing, stating
from olhos.read.syntax import Noun, Said
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term, content, term_of, typed
from olhos.values import dates_in, same_words, words_of

HOLDERS = """value field dropdown textarea cell slider progress price number percentage date badge heading subheading
bar column_header email phone""".split()


def is_on_the_page(attempt: Attempt, words: Sequence[Token]) -> bool:
    """Whether free words are a text that the page shows, or a date, and so no grammar that was missed."""
    text = typed(words)
    return bool(dates_in(text) and len(words) <= 6) or bool(attempt.glossary.holders(Term(text, exact=words_of(text))))


def spelled(attempt: Attempt, noun: Noun) -> str:
    terms = attempt.terms([word for word in noun.words if word.tag != "kind"])
    if len(terms) != 1 or noun.posts or not attempt.glossary.holders(terms[0]):
        raise UnreadError("an exception has to name what is on the screen", [typed(noun.typed)])
    return terms[0].text


def compared(attempt: Attempt, subject: Referent, test: Condition, typed_: str) -> tuple[Referent, Condition]:
    if subject.kind in HOLDERS or subject.kind == "stat":
        return subject, test
    if subject.kind == "column":
        return Referent(select("cell", inside(subject.selector))), test
    whole = subject.place
    if whole.kind in ("screen", "table", "listing", "form") and test.head != "equals":
        raise UnreadError("say which of its values is meant", [typed_])
    if whole.kind in ("group", "section") and any(thing.texts > 4 for thing in whole.things):
        raise UnreadError("no one value stands with it: name the value's caption", [typed_])
    kind = "price" if typed_[:1] in "$€£R" else "percentage" if typed_.endswith("%") else "number"
    if test.head != "equals":
        return Referent(select(kind, inside(whole.selector))), test
    return whole, has(select("thing", test, not_(condition("struck"))))


def equal_to(
    attempt: Attempt, things: Sequence[Thing], words: Sequence[Token], denied: bool, *, whole: bool
) -> Condition:
    """Equality with the words as the page spells them; or, failing that, as they were typed."""
    text, terms = typed(words), attempt.terms(words)
    test = equals if whole else says
    if not text or any(word.tag in ("not", "no", "or") for word in words):
        raise UnreadError("this way of putting it is not read", [text])
    shown = [thing.text for thing in things[:400] if thing.text]
    if (any(word.tag in ("quote", "value") for word in words) and (len(words) == 1 or dates_in(text))) or any(
        same_words(text, each) for each in shown
    ):
        return test(text)
    for each in dict.fromkeys(shown):
        wording = attempt.glossary.wording(each)
        spans = [wording.reports(term) for term in terms]
        if (
            terms
            and all(spans)
            and not wording.others(filter(None, spans))
            and not any(t.tag == "quote" and not same_words(t.text, each) for t in words)
        ):
            return test(each)
    numbers = [word for word in words if word.tag == "value"]
    if (
        len(numbers) == 1
        and all(t.exact or any(attempt.glossary.wording(each).find(t) for each in shown) for t in terms)
        and len(terms) <= 3
    ):
        return joined(
            [
                equals(numbers[0].text),
                *(says(attempt.glossary.spellings(t)[-1]) for t in terms if t.text != numbers[0].text),
            ]
        )
    if not all(term.proper or attempt.glossary.holders(term) for term in terms) or len(terms) < len(words) - 1:
        attempt.unknown += [] if denied else [text]
    attempt.loose |= not all(term.proper for term in terms) or len(terms) > 1
    attempt.strain += not denied and not all(term.proper for term in terms)
    return test(text)


def containing(attempt: Attempt, subject: Referent, words: Sequence[Token], denied: bool) -> list[Condition]:
    if len(words) == 1 and words[0].tag == "value" and subject.kind in HOLDERS and subject.kind != "heading":
        return [equals(words[0].text)]
    if not words or (any(word.tag == "state" for word in words[1:]) and words[0].tag == "quote"):
        states = [word.value for word in words if word.tag == "state"]
        return [says(words[0].text)] if states == ["selected"] and subject.kind == "dropdown" else []
    found = stating(attempt, words, subject.things, asserts=False)
    if found is None and (len(content(words)) < len(words) or not all(w.is_literal or w.capital for w in words)):
        if denied:
            return []
        attempt.unknown.append(typed(words))
    return [says(typed(words)) if found is None else found]


def require_whole_name(attempt: Attempt, records: Referent, name: Token) -> None:
    """The task "Water the ferns" is not called "Water"."""
    parts = (part for each in records.things[:200] for part in each.written[:40])
    wordings, term = (attempt.glossary.wording(part.own_text) for part in parts), term_of(name, attempt.language)
    rests = [[each.atoms[at] for at in each.others([span])] for each in wordings if (span := each.find(term))]
    if rests and not any(all(atom.value for atom in rest) for rest in rests):
        raise UnreadError("that is only a part of its name: quote all of it", [name.text])


def _is_a_sentence(block: Thing) -> bool:
    is_whole = block.text.endswith((".", "?", "!", ":")) or (block.is_a("heading") and len(block.words) > 3)
    return is_whole and not block.within("button", "link", "label")


def saying(attempt: Attempt, subject: Referent, said: Said, denied: bool) -> tuple[Referent, Condition]:
    words = said.words
    is_literal = len(words) == 1 and words[0].is_literal
    if (
        subject.kind in HOLDERS
        and is_literal
        and said.type != "about"
        and (subject.kind not in ("heading", "subheading") or said.type == "reads")
    ):
        is_blank = subject.kind == "field" and words[0].tag != "value" and not any(t.own_text for t in subject.things)
        return subject, about(words[0].text) if is_blank else equals(words[0].text)  # it says its placeholder
    whole = (
        subject
        if subject.kind in HOLDERS or (said.type == "reads" and subject.kind not in ("text", "thing"))
        else subject.place
    )
    is_a_name = words[0].tag == "quote" and said.type == "reads" and not denied
    if is_a_name and (whole.kind in naming.RECORDS or whole is not subject):
        require_whole_name(attempt, whole, words[0])
    is_wide = whole.kind in ("screen", "table") or any(thing.texts > 12 or thing.fields for thing in whole.things)
    texts = [
        part
        for thing in whole.things[:50]
        for part in ([thing] if not is_wide else dict.fromkeys(each.block for each in thing.written))
    ]
    texts = [
        text
        for text in texts
        if not is_wide or (said.type == "about" or is_literal or not text.within("button", "link"))
    ]
    if whole.kind in ("message", "warning") and not whole.selector.arguments:  # any sentence may be one
        sentences = filter(_is_a_sentence, attempt.page.blocks[:400])
        texts += [
            each for each in sentences if whole.kind == "message" or attempt.glossary.wording(each.text).is_adverse
        ]
    found = stating(attempt, words, texts, asserts=said.type == "says")
    if found is None and denied and not is_literal:
        wanted = naming.wanting(
            attempt, "thing" if is_wide else whole.kind, attempt.terms(words), [whole] if is_wide else []
        )
        return whole, has(without_place(wanted, whole).selector) if is_wide else joined(
            [*wanted.selector.conditions, *([says(wanted.selector.name)] if wanted.selector.name else [])]
        )
    attempt.strain += found is None and not is_literal
    if found is None and not is_literal and said.type != "reads":
        attempt.unknown.append(typed(words))
        found = paraphrasing(
            attempt,
            words,
            [text for text in texts if not (is_wide or whole.kind == "message") or text.lies_in("message")],
        )
        if found is None and any(
            same_words(typed(words), text.text) or typed(words).lower() in text.text.lower() for text in texts
        ):
            raise UnreadError("the words are there, but turned by what stands before them: quote the whole text")
    found = says(typed(words)) if found is None else found
    return whole, has(
        select("thing" if said.type == "about" else "text", found)
    ) if is_wide and whole.kind not in HOLDERS else found
