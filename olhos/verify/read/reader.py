"""A sentence as claims: each clause becomes its subject, with everything said of it attached."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import replace

from olhos.verify.language import Language, Words
from olhos.verify.read.claims import Check, Phrase, Stance, UnreadError
from olhos.verify.read.clauses import NOUNS, split_clauses
from olhos.verify.read.gists import LANDMARKS, gist_length, read_gist
from olhos.verify.read.nouns import DETERMINERS, MODIFIERS, TOPICAL, as_words, read_noun
from olhos.verify.read.tokens import Token, Tokeniser

_STARTS_A_NOUN = NOUNS | MODIFIERS | DETERMINERS.keys()
_LITERAL = ("quote", "name", "value")
_MESSAGES = frozenset({"message", "notice", "toast", "error", "warning", "text", "tooltip", "dialog"})
_PICTURES = frozenset({"image", "background", "backdrop"})
_PRESSED = frozenset({"button", "link", "icon", "option", "checkbox", "switch", "tab"})
_COLLECTIONS = frozenset({"list", "grid", "row", "table", "section", "page"})
_WHOLE_SCREEN_STATES = frozenset({"night", "day", "loading"})


def read(sentence: str, names: Container[Words], screen_language: Language) -> tuple[list[Phrase], Language]:
    """The claims that a sentence makes, all of which must hold, and its language."""
    tokeniser = Tokeniser(sentence, names, screen_language)
    language = tokeniser.language
    tokens = _without_idle([token for token in tokeniser.tokens() if token.tag != "filler"], language)
    claims = [_Clause(clause, language).read() for clause in split_clauses(tokens, language.head_first)]
    if not claims:
        raise UnreadError("it names nothing to look for: say what should be on the screen")
    return claims, language


def _without_idle(tokens: Sequence[Token], language: Language) -> list[Token]:
    """ "A small icon" is an icon, but "the icon is small" claims something."""
    kept = []
    for at, token in enumerate(tokens):
        beside = tokens[max(0, at - 1) : at] if language.head_first else tokens[at + 1 : at + 2]
        if token.tag != "idle":
            kept.append(token)
        elif not any(other.tag in NOUNS | MODIFIERS | {"idle"} for other in beside):
            kept.append(replace(token, tag="word"))
    return kept


class _Clause:
    def __init__(self, tokens: Sequence[Token], language: Language) -> None:
        self.tokens, self.language, self.at = list(tokens), language, 0
        self.subject: Phrase | None = None
        self.last: Phrase | None = None  # the latest noun, which "of" and "with" attach to
        self.placed: Phrase | None = None  # the noun that a position or an adjective is said of
        self.verb = ""
        self.negated = False
        self.early: list[Check] = []  # said before the subject: "in the footer there is a link"

    def read(self) -> Phrase:
        while self.at < len(self.tokens):
            self._step(self.tokens[self.at])
        if self.subject is None:
            if not self.early:
                raise UnreadError("it names nothing to look for: say what should be on the screen")
            self.subject = Phrase("the page", "page", checks=self.early)
        if self.negated:
            self._absent()
        return self.subject

    def _peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].tag if self.at + ahead < len(self.tokens) else "end"

    def _step(self, token: Token) -> None:
        if token.tag == "zone" and self.subject and self._place():
            return
        if token.tag == "both" and self.subject:
            self.at += 1
        elif token.tag in _STARTS_A_NOUN:
            self._noun()
        else:
            self.at += 1
            if handler := getattr(self, f"_on_{token.tag}", None):
                handler(token)
            elif token.tag not in ("it", "directly", "and"):
                raise UnreadError(f'"{token.text}" is not understood here: say it more simply, or quote the text')

    def _on_subjective(self, token: Token) -> None:
        raise UnreadError(
            f'"{token.text}" is a matter of opinion: name a text, count, state, colour or position instead'
        )

    def _on_not(self, token: Token) -> None:
        if self.negated or (self.subject and self.subject.quantifier == "none" and not self.language.head_first):
            raise UnreadError("it has two negations: say it without them")
        self.negated = not (self.subject and self.subject.quantifier == "none")

    def _on_seen(self, token: Token) -> None:
        self.verb = "is" if self.subject else self.verb
        if self.subject and self.negated and self._peek() not in ("state", "relation"):
            self._absent()

    def _on_gone(self, token: Token) -> None:
        if self.subject is None and self._peek() in NOUNS and not self.language.head_first:
            self.at -= 1
            self.tokens[self.at] = replace(token, tag="word")
            return
        if self.subject and self.subject.quantifier == "none":
            raise UnreadError("it has two negations: say it without them")
        self.negated = not self.negated
        if self.subject and self._peek() in _STARTS_A_NOUN:
            if self._peek() == "word" and not token.text.startswith(("lack", "missing", "falta")):
                raise UnreadError(f'what follows "{token.text}" is not understood: write "there is no …"')
            self._on_has(token)
        else:
            self._on_seen(token)

    def _absent(self) -> None:
        assert self.subject is not None
        if self.subject.quantifier == "none" or self.subject.count:
            raise UnreadError("a negated count or a double negation is ambiguous: say how many there should be")
        self.subject.quantifier, self.negated, self.verb = "none", False, "absent"

    def _on_is(self, token: Token) -> None:
        if self.subject:
            self.verb = self.verb if self.verb == "absent" else "is"
            self.placed = self.last if self._relative(token) else self.subject
            if token.text.endswith(" at") and not self._place():
                self._side()
        elif token.text == "one of":
            self.tokens[self.at : self.at] = [
                replace(token, tag="a", term=replace(token.term, text="")),
                replace(token, tag="of"),
            ]

    _on_are = _on_colon = _on_is

    def _relative(self, token: Token) -> bool:
        """Whether a verb belongs to the latest noun: "a card that has", "a card showing"."""
        return self.tokens[self.at - 2].tag == "that" or token.text.endswith(("ing", "ndo", "ed"))

    def _on_has(self, token: Token) -> None:
        if self.subject is None or self._peek() not in _STARTS_A_NOUN:
            return self._on_seen(token)
        relative = self._relative(token)
        self.verb = self.verb if relative else "has"
        return self._has(self.last if relative else self.subject)

    def _on_with(self, token: Token) -> None:
        self.negated ^= token.tag == "without"
        if self.subject is None:
            raise UnreadError(f'nothing comes before "{token.text}": name the thing first')
        self._has(self.last)

    _on_without = _on_with

    def _has(self, owner: Phrase | None) -> None:
        assert owner is not None
        other = self._object()
        if not self._paints(owner, other, ""):
            self._attach(owner, Check("has", other=other))
            self.placed = other

    def _paints(self, owner: Phrase, other: Phrase, behind: str) -> bool:
        """Take "a red outline", "in green" and "in focus" as said of the owner itself."""
        if other.terms or other.values or not other.checks or other.kind not in (None, "background", "border", "text"):
            return False
        if other.kind and any(check.type != "colour" for check in other.checks):
            return False
        part = behind if behind and other.kind in ("background", None) else other.kind or other.part
        negated = self.negated or other.quantifier == "none"
        for check in other.checks:
            self.negated = negated
            self._attach(owner, replace(check, part=part or check.part))
        self.last = owner
        return True

    def _on_in(self, token: Token) -> None:
        if self._place() or self._side():
            return
        if self._peek() not in _STARTS_A_NOUN:
            if self._peek() != "it" and self.subject and self.subject.kind != "page" and token.text == "on":
                self._attach(self.subject, Check("state", "checked"), stated=True)  # "the switch is on"
            elif self._peek() != "it" and not (self.subject and self.subject.kind == "page"):
                raise UnreadError(f'nothing follows "{token.text}": name the place')
            return
        if self.negated and self.subject and self._peek() not in ("state", "colour"):
            self._absent()
        owner = self.placed if self.tokens[self.at - 2].tag in ("is", "are", "seen", "not") else self.last
        other = self._object()
        if owner is not None and self._paints(owner, other, "behind" if token.text == "on" else ""):
            return
        if owner and other.values and not (other.kind or other.terms or other.checks):  # "due on 2/10/2014"
            if owner is self.subject and self.verb:
                self._attach(owner, Check("has", other=other))
            else:
                _merge(owner, other)
                self.last = owner
        elif other.quantifier == "all" and self.subject and self.subject.quantifier != "all":  # "a link on every card"
            other.checks.append(Check("has", other=replace(self.subject, plural=False), stated=True))
            self.subject = other
        elif owner and other.count and other.kind in ("row", "column") and not other.terms:
            self._attach(owner, Check("per_row", other.kind, other))
        elif other.kind == "background" and not other.terms and owner and owner.kind is None:
            owner.kind, owner.stance = "background", "depicts"
        elif other.kind != "page" or other.terms or other.checks or other.values:
            self._attach(owner, Check("in", other=other))

    def _on_from(self, token: Token) -> None:
        if self.verb == "absent" or self._peek() == "the":
            self._on_in(token)

    def _place(self) -> bool:
        """Read "the top right corner of the card", if that is what comes next."""
        start = self.at + (self._peek() == "the")
        end = start
        while end < len(self.tokens) and self.tokens[end].tag == "zone":
            end += 1
        following = self.tokens[end].tag if end < len(self.tokens) else "end"
        if end == start or following in NOUNS | {"relation"}:
            return False
        owner = self.placed
        check = Check("zone", " ".join(t.value for t in self.tokens[start:end] if t.value != "corner") or "corner")
        if owner is not self.subject and self.subject and self.subject.kind != "page":
            check.part = "owner"  # "the dialog has an X in its corner"
        self.at = end
        if following == "of" or (following == "in" and self.tokens[end].text in ("in", "within", "inside")):
            self.at += 1
            check.other, check.part = self._object(), ""
        self._attach(owner, check)
        return True

    def _side(self) -> bool:
        """ "On the left of" a container is inside it; of anything else, beside it."""
        if (self._peek(), self._peek(1)) != ("the", "relation"):
            return False
        owner, side = self.placed, self.tokens[self.at + 1].value
        self.at += 2
        other = self._object()
        other.is_landmark = True
        self._attach(owner, Check("zone" if other.kind in LANDMARKS else "relation", side, other))
        return True

    def _on_relation(self, token: Token) -> None:
        before = self.tokens[self.at - 2] if self.at > 1 else token
        self.at += self._peek() in ("of", "to")
        if self._peek() not in _STARTS_A_NOUN:
            if self._peek() != "it" or self.placed is self.subject or self.subject is None:
                raise UnreadError(f'"{token.text}" needs something to compare with: name it')
            self._attach(self.placed, Check("relation", token.value, part="owner"))
            return
        if (
            token.value in ("before", "after")
            and not self.verb
            and self.placed
            and self.placed.kind in ("page", "card")
        ):
            raise UnreadError(f'"{token.text}" may be about time, which a screen does not show: leave it out')
        check = Check("relation", token.value, close=before.tag in ("directly", "zone"))
        owner = self.placed
        check.other = self._object()
        check.other.is_landmark = token.value not in ("upon", "above") or check.other.quantifier == "bare"
        if token.value == "between":
            if self._peek() != "and":
                raise UnreadError('"between" needs two things: name both')
            self.at += 1
            check.second = self._object()
        self._attach(owner, check)

    def _on_per_row(self, token: Token) -> None:
        self._attach(
            self.placed,
            Check(
                "per_row", "each" if token.text.split()[0] in ("per", "por", "em") or "each" in token.text else "one"
            ),
        )

    def _on_of(self, token: Token) -> None:
        owner = self.last
        if owner is None or self._peek() not in _STARTS_A_NOUN:
            return
        other, self.at = read_noun(self.tokens, self.at, self.language)
        if not other.has_noun:
            as_words(other)
        owner.text += f" {token.text} {other.text}"
        compound = other.quantifier == "bare" and self.language.head_first
        is_of_many = other.count or (other.plural and (other.kind or owner.kind != "list"))
        if owner.kind in _COLLECTIONS and is_of_many and (other.quantifier != "the" or owner.kind in ("grid", "list")):
            self._attach(owner, Check("has", other=other), stated=False)
            self.last = other
        elif owner.kind in ("background", "border") and not owner.terms:
            other.part, other.checks = owner.kind, [*other.checks, *owner.checks]
            vars(owner).update(vars(other))
        elif owner.kind in _PICTURES and other.quantifier == "a" and not owner.terms:
            _merge(owner, other)
            owner.stance = "depicts"  # a caption that says so is not enough
        elif other.kind is None or (other.kind in TOPICAL and not other.checks) or compound:
            _merge(owner, other)
        else:
            self._attach(owner, Check("of", other=other), stated=False)
            self.last = other

    def _on_owns(self, token: Token) -> None:
        owner = self.last
        if owner is None or self._peek() not in _STARTS_A_NOUN:
            return self._on_is(token)
        owned, self.at = read_noun(self.tokens, self.at, self.language)
        possessor = replace(owner)
        owned.text, owned.quantifier = (
            f"{owner.text}'s {owned.text}",
            owner.quantifier if owner.quantifier != "bare" else "the",
        )
        possessor.quantifier = "the"
        vars(owner).update(vars(owned))
        if owner.kind in ("background", "border"):
            vars(owner).update(vars(replace(possessor, part=owner.kind, checks=[*possessor.checks, *owner.checks])))
        elif possessor.kind is None and not possessor.checks:
            _merge(owner, possessor)
        elif possessor.kind != "page":
            owner.checks.append(Check("of", other=possessor))
        return None

    def _on_to(self, token: Token) -> None:
        if self.subject and self._place():
            return
        if (self.verb == "is" and self._peek() in _LITERAL) or self._peek() == "relation":
            return
        words = self._topic(stop_at_verb=True)
        if (
            self.last
            and not self.last.kind
            and len(words) > 1
            and words[-1].value in _PRESSED
            and not self.language.head_first
        ):
            *words, head = words  # "an add to cart button"
            self.last.kind, self.last.kind_term, self.last.plural = head.value, head.term, head.plural
        if self.last is None:
            self._introduce(Phrase(kind="control"))
        assert self.last is not None
        topic = read_gist(words, "about", self.language)
        self.last.text += f" {token.text} {topic.text}"
        self.last.stance = "about" if self.last.kind else self.last.stance
        _merge(self.last, topic)

    _on_for = _on_to

    def _on_able(self, token: Token) -> None:
        """ "You can sign in with Google" speaks of a control."""
        if self.subject is None:
            self._on_to(token)

    def _on_that(self, token: Token) -> None:
        if self._peek() in ("is", "are", "has", "says", "reads", "about", "not") or self.last is None:
            return
        if self.last.kind in _MESSAGES:
            self._on_says(replace(token, tag="says"))
        elif self._peek() != "state":
            self._on_to(token)

    def _on_says(self, token: Token) -> None:
        if self.subject is None:
            self._introduce(Phrase("the page", "page"))
        relative = self._relative(token) or token.tag == "that"
        owner = self.last if relative else self.subject
        assert owner is not None
        self.verb = self.verb if relative else "has"
        stance: Stance = token.tag  # type: ignore[assignment]
        if self._peek() in _LITERAL and self._peek(1) in ("end", "in", "relation", "is", "are", "seen", "with", "gone"):
            other, self.at = read_noun(self.tokens, self.at, self.language)
            other.stance = stance
        else:
            other = read_gist(self._topic(stop_at_verb=stance == "reads"), stance, self.language)
        if not other.has_noun:
            raise UnreadError(f'nothing follows "{token.text}": quote the text')
        other.lenient = owner.kind in ("error", "warning")
        self._attach(owner, Check("has", other=other))

    _on_reads = _on_about = _on_says

    def _topic(self, stop_at_verb: bool) -> list[Token]:
        start = self.at
        self.at += gist_length(self.tokens[start:], stop_at_verb, self.verb == "has")
        return self.tokens[start : self.at]

    def _object(self) -> Phrase:
        other, self.at = read_noun(self.tokens, self.at, self.language)
        if self.negated and other.quantifier == "none" and self.language.head_first:
            self.negated = False  # "não tem nenhum" is one negation
        if other.is_elided and self.subject and not other.kind:
            other.kind = self.subject.kind
        if not other.has_noun and not all(check.type in ("colour", "state") for check in other.checks):
            as_words(other)
        self.last, other.is_object = other, True
        return other

    def _noun(self) -> None:
        start = self.at
        following = self.tokens[start + 1] if self._peek(1) != "end" else self.tokens[start]
        leads_to_a_value = following.tag == "value" or following.text in ("as", "como")
        if self.verb == "is" and self._peek() == "word" and leads_to_a_value and _is_idle(self.tokens[start]):
            self.at += 1  # "is reported as weak", "is ranked 3"
            return
        phrase, self.at = read_noun(self.tokens, self.at, self.language)
        self.at = max(self.at, start + 1)
        if self.subject is None:
            self._introduce(phrase)
        elif not phrase.has_noun or (phrase.kind in ("background", "border") and not phrase.terms):
            assert self.placed is not None
            self.placed.part = phrase.kind or self.placed.part
            negated = self.negated
            for check in phrase.checks:
                self.negated = negated
                self._attach(self.placed, check)
            if any(check.value == "sorted" for check in phrase.checks) and self._peek() == "from":
                self.at += 1
                column, self.at = read_noun(self.tokens, self.at, self.language)
                later = [check for check in column.checks if check.type == "state"]
                column.checks = []
                for check in (*phrase.checks, *later):
                    check.other = column
                self.placed.checks += [replace(check, stated=True) for check in later]
        elif self.verb == "is" or (self.verb == "has" and self.last is self.subject):
            self._attach(self.placed, Check("is", other=phrase))
            self.last = phrase
        elif self.negated:
            raise UnreadError(f'"not {phrase.text}" is not understood: write "there is no …"')
        elif self.verb == "absent":
            self.subject.checks.append(Check("is", other=phrase))
        else:
            assert self.last is not None
            self.last.text += f" {phrase.text}"
            if phrase.kind and not self.last.kind and self.tokens[start].tag not in DETERMINERS:
                self.last.kind, self.last.kind_term, phrase.kind_term = phrase.kind, phrase.kind_term, None
            _merge(self.last, phrase)

    def _introduce(self, phrase: Phrase) -> None:
        if not phrase.has_noun and phrase.checks:
            if all(check.value in _WHOLE_SCREEN_STATES for check in phrase.checks):
                phrase.kind = "page"
            else:
                as_words(phrase)
        singular_verb = self._peek() == "is" and self.tokens[self.at].text in ("is", "é", "está", "comes")
        if phrase.kind_term and phrase.plural and phrase.quantifier == "bare" and not phrase.terms and singular_verb:
            phrase.terms, phrase.kind, phrase.plural = (
                [replace(phrase.kind_term, kind=None)],
                None,
                False,
            )  # "Tables is"
        phrase.plural &= not singular_verb
        phrase.checks += self.early
        self.subject = self.last = self.placed = phrase
        if self.negated and phrase.quantifier == "none" and self.language.head_first:
            self.negated = False
        elif self.negated:
            self._absent()

    def _attach(self, owner: Phrase | None, check: Check, stated: bool | None = None) -> None:
        if self.negated and check.other and check.other.quantifier == "none":
            raise UnreadError("it has two negations: say it without them")
        check.negated, self.negated = self.negated, False
        if (
            check.negated
            and check.type == "has"
            and check.other
            and not check.other.count
            and check.other.quantifier != "all"
        ):
            check.negated, check.other.quantifier = False, "none"  # "does not have an error" is "has no error"
        # In "the Active tab is selected", the first is a name.
        if owner and (same := [c for c in owner.checks if c.term and (c.type, c.value) == (check.type, check.value)]):
            owner.terms += [c.term for c in same if c.term]
            owner.checks = [c for c in owner.checks if c not in same]
        check.stated = self.verb in ("is", "has") and owner is self.subject if stated is None else stated
        (owner.checks if owner else self.early).append(check)


def _is_idle(token: Token) -> bool:
    return token.text.endswith(("ed", "ado", "ada")) and not token.term.is_familiar


def _merge(owner: Phrase, other: Phrase) -> None:
    """Make another phrase's words part of the owner's description."""
    kind = [other.kind_term] if other.kind_term else []
    count = [other.count_term] if other.count_term else []
    owner.terms += [*kind, *other.terms]
    owner.values += [*count, *other.values]
    owner.checks += other.checks
    owner.gist = " ".join(filter(None, (owner.gist, other.gist, *(term.text for term in kind))))
    owner.adverse |= other.adverse
