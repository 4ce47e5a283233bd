"""One HTTP exchange.

It uses aiohttp and not Scrapy's default Twisted client, which cannot speak TLS 1.0, cannot be held to
the addresses that were checked, and cannot be interrupted.
"""

import asyncio
import os
import ssl
from functools import cached_property

import aiohttp
from aiohttp.abc import AbstractResolver
from scrapy import Request
from yarl import URL

from municipal.crawling.downloads.failures import ConnectionBroken, NotFetched, Refused, Unreachable
from municipal.crawling.downloads.responses import RawResponse, check_size
from municipal.crawling.downloads.tls import explain_tls, tls_context

_KEEP_ALIVE_SECONDS = 4  # under Apache's 5, so that a reused connection is seldom found closed
_LONGEST_HEADER = 65_536


class Client:
    def __init__(self, resolver: AbstractResolver, slug: str, *, verify: bool, legacy_tls: bool) -> None:
        self._slug = slug
        self._verify = verify
        self._legacy_tls = legacy_tls
        self._resolver = resolver

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                resolver=self._resolver, use_dns_cache=False, keepalive_timeout=_KEEP_ALIVE_SECONDS
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,  # Scrapy does that, within the size limit
            skip_auto_headers=("Accept-Encoding", "Content-Type"),
            timeout=aiohttp.ClientTimeout(total=None),
            max_field_size=_LONGEST_HEADER,
            middlewares=(_without_instant_retry,),
        )

    async def fetch(self, request: Request, size_limit: int) -> RawResponse:
        try:
            return await self._exchange(request, size_limit)
        except aiohttp.ClientConnectorError as error:
            raise self._not_connected(error, request) from error
        except ValueError as error:
            raise Refused(f"the request is not valid ({error})") from error
        except aiohttp.ClientPayloadError as error:
            raise ConnectionBroken("the answer was cut short") from error
        except (aiohttp.ClientError, OSError) as error:
            raise ConnectionBroken(
                f"the server's answer could not be read ({type(error).__name__})"
            ) from error

    async def close(self) -> None:
        await self._session.close()
        await asyncio.sleep(0)  # the sockets close in the loop's next round

    async def _exchange(self, request: Request, size_limit: int) -> RawResponse:
        url = URL(request.url, encoded=True)  # a Shift_JIS query must go as it is
        headers = dict(request.headers.to_tuple_list())
        # In a tunnel the headers go to the site, which must not see the proxy's password.
        proxy_login = headers.pop("Proxy-Authorization", None) if url.scheme == "https" else None
        async with self._session.request(
            request.method,
            url,
            data=request.body or None,
            headers=headers,
            allow_redirects=False,
            ssl=url.scheme == "http" or tls_context(verify=self._verify, legacy=self._legacy_tls),
            proxy=request.meta.get("proxy"),
            proxy_headers={"Proxy-Authorization": proxy_login} if proxy_login else None,
        ) as response:
            if response.status != 304:
                check_size(response.content_length or 0, size_limit)
            body = bytearray()
            async for chunk in response.content.iter_any():
                body += chunk
                check_size(len(body), size_limit)
            return RawResponse(response.status, response.raw_headers, bytes(body))

    def _not_connected(self, error: aiohttp.ClientConnectorError, request: Request) -> NotFetched:
        cause = error.__cause__
        hung_up = isinstance(cause, ConnectionResetError) and request.url.startswith("https:")
        if cause and (isinstance(cause, ssl.SSLError) or hung_up):
            return Unreachable(explain_tls(cause, self._slug))
        why = os.strerror(error.errno).lower() if error.errno else "no connection"
        return ConnectionBroken(f"{error.host} is unreachable ({why})")


async def _without_instant_retry(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would repeat a dropped request at once, with no delay."""
    try:
        return await send(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise ConnectionBroken("the server closed the connection without an answer") from error
