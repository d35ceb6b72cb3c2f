"""A language model as reader: the sentences of one screen go out together, and a bad answer gets one retry."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from olhos.claims import Claim, parse
from olhos.endpoint import Endpoint
from olhos.errors import OlhosError
from olhos.perceive import Page
from olhos.read.prompt import LONGEST_OUTLINE, answers_in, guide, prompt_for, tokens_in
from olhos.settings import Settings

_USUAL_CONTEXT = 4096  # tokens: Ollama's default, which its OpenAI-compatible API cannot raise
_MOST_AT_ONCE, _CONTEXT_PER_SENTENCE, _TOKENS_PER_ANSWER = 20, 600, 50
_CUT_SHORT = "the model's reply was cut short: raise the server's limit on tokens"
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


def context_of(settings: Settings) -> int:
    context = str(settings.get("read_context") or _USUAL_CONTEXT).strip()
    if not context.isdecimal() or int(context) < _USUAL_CONTEXT:
        raise OlhosError(f"The setting read_context is the model's context in tokens: give {_USUAL_CONTEXT} or more.")
    return int(context)


def read_by_model(
    endpoint: Endpoint,
    page: Page,
    sentences: Sequence[str],
    refusal: Callable[[str, Claim], str],
    secrets: Collection[str] = (),
    context: int = _USUAL_CONTEXT,
) -> Iterator[tuple[str, Claim | str]]:
    """Each sentence with its claim, or with the reason why it has none."""
    at_once = min(_MOST_AT_ONCE, context // _CONTEXT_PER_SENTENCE)
    for start in range(0, len(sentences), at_once):
        open_ = {str(number): sentence for number, sentence in enumerate(sentences[start : start + at_once], 1)}
        faults: list[str] = []
        for is_last in (False, True):
            reply, is_cut = endpoint.complete(_messages(page, open_, faults, secrets, context))
            answers, faults = answers_in(reply), []
            if not answers and len(open_) == 1:
                answers = dict.fromkeys(open_, reply.strip().strip("`").removeprefix("python"))
            for number, sentence in list(open_.items()):
                # What is cut short may be a draft that the model was about to take back.
                outcome, may_retry = (_CUT_SHORT, False) if is_cut else _outcome(sentence, answers.get(number), refusal)
                if may_retry and not is_last:
                    faults.append(f"Sentence {number}: {answers.get(number, '')[:200]} was refused: {outcome}")
                else:
                    yield open_.pop(number), outcome
            if not open_:
                break


def _messages(
    page: Page, sentences: Mapping[str, str], faults: Sequence[str], secrets: Collection[str], context: int
) -> list[dict[str, str]]:
    """Within the context, and with all that matters in the last: Ollama drops earlier ones and does not say so."""
    lead = [("system", guide()), ("user", f"{_EXAMPLE}\n\n{_ASKED}"), ("assistant", _EXAMPLE_ANSWER)]
    asked = "\n".join([*faults, _ASKED])
    taken = sum(map(tokens_in, [*(text for _, text in lead), *sentences.values(), asked]))
    room = min(context - taken - _TOKENS_PER_ANSWER * (len(sentences) + 2), LONGEST_OUTLINE)
    turns = [*lead, ("user", f"{prompt_for(page, sentences, secrets, room)}\n\n{asked}")]
    return [{"role": role, "content": text} for role, text in turns]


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
