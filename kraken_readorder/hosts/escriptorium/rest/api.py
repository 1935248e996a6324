"""Requests to one eScriptorium. Every address is built here, so the token goes to no other host."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from kraken_readorder.errors import InputError, ReadOrderError, SettingsError

LOOPBACK = ("localhost", "127.0.0.1", "::1")
CONNECT_TIMEOUT = 10
RETRIES = Retry(
    total=3,
    backoff_factor=1,
    status_forcelist=(429, 500, 502, 503, 504),
    respect_retry_after_header=False,  # The server could name any delay.
    raise_on_status=False,
)
"""By default urllib3 never repeats a POST, the one request of ours that would do harm twice."""


class ServerError(InputError):
    """The server refused one request. Other pages may still work."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class UnreachableError(ReadOrderError):
    """The server does not answer, so no other page is tried."""


class Api:
    def __init__(self, url: str, token: str, *, timeout: float, allow_http: bool = False) -> None:
        self.url = _checked(url, allow_http)
        if not re.fullmatch(r"[!-~]+", token):
            raise SettingsError("set ESCRIPTORIUM_TOKEN to the API key from your eScriptorium profile, and only that")
        self._token = token
        self._timeout = (min(CONNECT_TIMEOUT, timeout), timeout)
        self._session = requests.Session()
        self._session.auth = self._sign
        self._session.headers["Accept"] = "application/json"
        self._session.trust_env = self.url.startswith("https:")  # A proxy could read a plain request.
        self._session.mount(self.url, HTTPAdapter(max_retries=RETRIES))

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Token {self._token}"
        return request

    def close(self) -> None:
        self._session.close()

    def call(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        """The JSON answer to a request under /api/. What the server says is never quoted: it could hold the token."""
        address = f"{self.url}/api/{path}"
        try:
            response = self._session.request(
                method, address, params=query, json=body, timeout=self._timeout, allow_redirects=False
            )
        except requests.exceptions.SSLError:
            raise UnreachableError(
                f"{self.url}: no trusted TLS connection (REQUESTS_CA_BUNDLE names a private certificate authority)"
            ) from None
        except requests.RequestException:
            raise UnreachableError(
                f"{self.url}: cannot connect, or no answer within {self._timeout[1]:g} s; check the address, "
                "or raise --timeout"
            ) from None
        status = response.status_code
        if status == 401:
            raise SettingsError(f"{self.url} rejects the token in ESCRIPTORIUM_TOKEN")
        if 300 <= status < 400:
            raise SettingsError(
                f"{address} redirects, and the token follows no redirect: give the address that your browser ends at"
            )
        if status >= 400:
            raise ServerError(f"the server answered {method} /api/{path} with status {status}", status)
        try:
            return None if status == 204 else response.json()
        except requests.JSONDecodeError:
            raise ServerError(f"the server's answer to {method} /api/{path} is not JSON", status) from None

    def each(self, path: str, **query: Any) -> Iterator[Any]:
        """Every item of a paged list. Pages go by number: behind a proxy, `next` often names another host."""
        seen = 0
        for number in count(1):
            answer = self.call("GET", path, page=number, **query)
            yield from answer["results"]
            seen += len(answer["results"])
            if not answer["next"] or not answer["results"] or seen >= answer["count"]:
                return


def _checked(url: str, allow_http: bool) -> str:
    """The server's root address. A wrong one is not quoted, as it may hold a password."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"[@?#\\\s]", url):
        raise SettingsError("give the server's address alone, such as https://escriptorium.example.org")
    if parts.scheme == "http" and parts.hostname not in LOOPBACK and not allow_http:
        raise SettingsError(f"{url} would get the token unencrypted: use https, or --allow-http on a trusted network")
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/').removesuffix('/api')}"
