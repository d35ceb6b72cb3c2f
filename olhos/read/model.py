"""A language model as reader: the sentences of one screen go out together, and a bad answer gets one retry."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence

from olhos.claims import Claim, parse
from olhos.endpoint import Endpoint
from olhos.errors import OlhosError
from olhos.perceive import Page
from olhos.read.sheet import answers_in, guide, sheet

_AT_ONCE = 20  # sentences
_ASKED = "Write one claim for each sentence, one to a line, in the form `1. CLAIM`, and nothing else."
# Without one exchange to imitate, a small model repeats the sentences.
_EXAMPLE = """OUTLINE
1280x800, titled "Sign up"
heading "Join us" at 40,40 300x36
field label="City" value="Porto" at 40,100 300x40
button "Send" (disabled) at 40,160 90x40

SENTENCES
1. the heading reads "Join us"
2. Braga is typed in the city box
3. sending is not possible yet
4. no error is shown"""
_EXAMPLE_ANSWER = """1. exists(heading("Join us"))
2. the(field("City"), equals("Braga"))
3. the(button("Send"), disabled)
4. absent(error())"""


def read_by_model(
    endpoint: Endpoint,
    page: Page,
    sentences: Sequence[str],
    refusal: Callable[[str, Claim], str],
    secrets: Collection[str] = (),
) -> Iterator[tuple[str, Claim | str]]:
    """Each sentence with its claim, or with the reason why it has none."""
    for start in range(0, len(sentences), _AT_ONCE):
        open_ = {str(number): sentence for number, sentence in enumerate(sentences[start : start + _AT_ONCE], 1)}
        messages = [
            {"role": "system", "content": guide()},
            {"role": "user", "content": f"{_EXAMPLE}\n\n{_ASKED}"},
            {"role": "assistant", "content": _EXAMPLE_ANSWER},
            {"role": "user", "content": f"{sheet(page, open_, secrets)}\n\n{_ASKED}"},
        ]
        for is_last in (False, True):
            reply, _ = endpoint.complete(messages)
            answers, faults = answers_in(reply), []
            if not answers and len(open_) == 1:
                answers = dict.fromkeys(open_, reply.strip().strip("`").removeprefix("python"))
            for number, sentence in list(open_.items()):
                outcome, may_retry = _outcome(sentence, answers.get(number), refusal)
                if may_retry and not is_last:
                    faults.append(f"Sentence {number} was refused: {outcome}")
                else:
                    yield open_.pop(number), outcome
            if not open_:
                break
            again = "\n".join([*faults, "Answer these again, each under its number, in the same form."])
            messages += [{"role": "assistant", "content": reply}, {"role": "user", "content": again}]


def _outcome(sentence: str, answer: str | None, refusal: Callable[[str, Claim], str]) -> tuple[Claim | str, bool]:
    if answer is None:
        return "the reply has no claim for it", True
    try:
        claim = parse(answer)
    except OlhosError as error:
        return str(error), True
    if claim.head == "cannot":
        return f"the model found no claim for it ({claim.arguments[0]})", False
    why = refusal(sentence, claim)
    return (why, True) if why else (claim, False)
