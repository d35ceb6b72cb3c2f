"""An OpenAI-compatible chat endpoint: messages in, one text out, or an error that says why not."""

from __future__ import annotations

import ipaddress
import json
import math
import os
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.settings import Settings

_PATH = "/chat/completions"
_MAX_REPLY_BYTES = 8 * 2**20
_PAUSES = (0.5, 2.0)  # before each retry, unless the server names its own
# Any other reason, such as "length" or vLLM's "abort", leaves the text unfinished.
_FINISHED = {None, "", "stop", "eos", "eos_token", "end_turn", "stop_sequence"}
_OFF = {"ask": "ask is off, because it sends images to a server", "read": "The model reader is only half set up"}
_CURES = {
    401: "check the key in the variable that {use}_key_env names",
    403: "check that the key may use this model",
    404: "check {use}_url (it usually ends in /v1) and {use}_model",
    413: "send less at a time",
    429: "wait, or check the account's quota",
}


class _Part(BaseModel):
    type: str
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


@dataclass(frozen=True)
class Endpoint:
    use: str  # what the names of its settings begin with: ask or read
    url: httpx.URL = field(repr=False)
    model: str
    key: str = field(repr=False)
    timeout: float

    @staticmethod
    def configured(settings: Settings, use: str, timeout: float) -> Endpoint:
        address, model, variable = (str(settings.get(f"{use}_{n}") or "").strip() for n in ("url", "model", "key_env"))
        if not address or not model:
            raise OlhosError(
                f"{_OFF[use]}: to turn it on, set OLHOS_{use.upper()}_URL and OLHOS_{use.upper()}_MODEL, "
                f"or {use}_url and {use}_model under [tool.olhos]."
            )
        if not 0 < timeout <= 3600:
            raise OlhosError(f"The timeout is {timeout:g}: give a number of seconds above 0 and up to 3600.")
        return Endpoint(use, _completions_url(address, use), model, _key_in(variable, use) if variable else "", timeout)

    @property
    def address(self) -> str:
        """The URL without anything that might be a credential."""
        return str(self.url.copy_with(userinfo=b"", query=None, fragment=None))

    @property
    def _setting(self) -> str:
        return f"{self.use}_url"

    def complete(self, messages: Sequence[Mapping[str, Any]], **options: float) -> tuple[str, bool]:
        """The reply's text, and whether the server cut it short."""
        body = json.dumps({"model": self.model, "messages": messages, "stream": False, **options})
        deadline, pauses = time.monotonic() + self.timeout, iter(_PAUSES)
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self.key}"} if self.key else {})
        with self._client(headers) as client:
            while True:
                response, reply = self._post(client, body, deadline)
                status, pause = response.status_code, next(pauses, math.inf)
                if response.is_success:
                    if not (error := _error_in(reply)):
                        return self._text(reply)
                    status, reply = error
                if pause < math.inf and (asked := _asked_pause(response.headers)) is not None:
                    pause = asked
                passing = (status in (408, 409, 429) or status >= 500) and "insufficient_quota" not in reply
                if not passing or time.monotonic() + pause >= deadline:
                    cure = _CURES.get(status, "try again later" if passing else "check {use}_url and {use}_model")
                    cure = cure.format(use=self.use)
                    what = "with an error" if response.is_success else f"HTTP {status}"
                    raise OlhosError(f"{self.address} answered {what}, {self._complaint(reply)}: {cure}.")
                time.sleep(pause)

    def _client(self, headers: Mapping[str, str]) -> httpx.Client:
        try:
            # A proxy from the environment must not carry off what was meant for this machine.
            # A transport of our own turns off the proxies alone, and leaves SSL_CERT_FILE in force.
            return httpx.Client(
                headers=headers, transport=httpx.HTTPTransport() if _is_loopback(self.url.host) else None
            )
        except OSError:
            raise OlhosError("SSL_CERT_FILE names no readable file of certificates: correct it, or unset it.") from None
        except (ImportError, ValueError, httpx.InvalidURL):  # the text may hold the proxy's password
            raise OlhosError(
                "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used: for SOCKS 5, install httpx[socks]; "
                "otherwise give an http:// proxy, or unset the variable."
            ) from None

    def _post(self, client: httpx.Client, body: str, deadline: float) -> tuple[httpx.Response, str]:
        late = OlhosError(f"{self.address} gave no answer in {self.timeout:g} s: raise the timeout, or try again.")
        reply = bytearray()
        try:
            with client.stream(
                "POST", self.url, content=body, timeout=max(deadline - time.monotonic(), 0.01)
            ) as answer:
                for chunk in answer.iter_bytes():
                    reply += chunk
                    if time.monotonic() > deadline:  # httpx times each read, so a trickle would never end
                        raise late
                    if len(reply) > _MAX_REPLY_BYTES:
                        raise OlhosError(
                            f"{self.address} sent more than 8 MiB, which is no answer: check {self._setting}."
                        )
        except httpx.TimeoutException:
            raise late from None
        except httpx.HTTPError as error:
            cause = self._without_secrets(str(error) or type(error).__name__)
            raise OlhosError(
                f"Cannot talk to {self.address} ({cause}): start the server, or check {self._setting}."
            ) from None
        return answer, reply.decode("utf-8-sig", "replace")

    def _text(self, reply: str) -> tuple[str, bool]:
        try:
            choice = _Completion.model_validate_json(reply).choices[0]
        except ValidationError:
            raise OlhosError(
                f"{self.address} did not send a chat completion, but {self._complaint(reply)}: check {self._setting}."
            ) from None
        content = choice.message.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
        # The opening tag may be in the server's prompt, and so not in the reply.
        text = re.sub(r"(?s)\A\s*<think>.*", "", text.rpartition("</think>")[2]).strip()
        is_cut = (choice.finish_reason and choice.finish_reason.lower()) not in _FINISHED
        if choice.message.refusal or choice.finish_reason == "content_filter":
            why = quoted(self._without_secrets(choice.message.refusal or "content filter"), 200)
            raise OlhosError(f"{self.model} declined to answer ({why}): reword the question, or use another model.")
        if not text:
            why = "ran out of tokens before it answered" if choice.finish_reason == "length" else "sent an empty answer"
            raise OlhosError(f"{self.model} {why}: ask again, or use another model.")
        return self._without_secrets(text), is_cut

    def _complaint(self, reply: str) -> str:
        """The server's own words. Few servers wrap them alike, and some repeat the key."""
        said: Any = reply
        with suppress(ValueError, RecursionError):
            said = json.loads(reply)
        for wrapper in ("error", "detail", "message"):
            said = said.get(wrapper, said) if isinstance(said, dict) else said
        return quoted(self._without_secrets(str(said)), 200) if str(said).strip() else "an empty body"

    def _without_secrets(self, text: str) -> str:
        # Local servers take dummy keys such as "x" or "EMPTY", which are words of an answer too.
        for secret in (self.key, self.url.password, *self.url.params.values()):
            text = text.replace(secret, "[key]") if len(secret) >= 8 else text
        return text


def _error_in(reply: str) -> tuple[int, str] | None:
    """The status and body of an error that a gateway met after it had sent its 200, perhaps beside half an answer."""
    with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
        whole = json.loads(reply)
        choice = (whole.get("choices") or [{}])[0]
        error = whole.get("error") or choice.get("error")
        if error or choice.get("finish_reason") == "error":
            code = error.get("code") if isinstance(error, dict) else None
            status = code if isinstance(code, int) and 400 <= code < 600 else 502
            return status, json.dumps({"error": error or "the model failed in the middle of its answer"})
    return None


def _completions_url(address: str, use: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host:
            return url.copy_with(path=url.path.rstrip("/").removesuffix(_PATH) + _PATH)
    raise OlhosError(f"{use}_url is not an http or https address: give one such as http://localhost:8000/v1.")


def _key_in(variable: str, use: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not key:
        # What is not shaped like a variable's name may be the key itself, put in the wrong setting.
        name = variable if re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable) else f"that {use}_key_env names"
        raise OlhosError(f"The variable {name} is not set: put the key in it ({use}_key_env holds only its name).")
    if not re.fullmatch(r"[!-~]+", key):
        raise OlhosError(f"The key in {variable} has spaces or characters outside ASCII: copy it again.")
    return key


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _asked_pause(headers: httpx.Headers) -> float | None:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * seconds)
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
