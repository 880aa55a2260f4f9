"""Static files, at addresses that change whenever their content does.

One hash of them all is a folder in each address: /static/<hash>/web/js/api.js. So browsers keep
them for good, and relative imports stay within one version, with nothing to build or collect.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

import django
from cachetools import cached
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseNotModified,
    StreamingHttpResponse,
)
from django.utils.cache import patch_vary_headers
from django.utils.encoding import filepath_to_uri
from django.utils.text import compress_string
from django.views.decorators.http import require_safe
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.middleware import WhiteNoiseMiddleware

from scorekeeper.plumbing.middleware import View
from scorekeeper.web import engine

_HASHED = re.compile(r"/static/([0-9a-f]{12})/(.*)")
_FOR_GOOD = "max-age=31536000, public, immutable"
_OWN = Path(__file__).parent / "static"
_STYLE_IMPORT = re.compile(rb'@import "(.+)";')
_SHRINKERS = {".js": jsmin, ".css": cssmin}
_ENGINE_TYPES = {".mjs": "text/javascript", ".wasm": "application/wasm"}


@cache
def version() -> str:
    """The scripts' words are served from the same folder, and Django makes that script."""
    files = [
        (name, Path(storage.path(name)))
        for finder in finders.get_finders()
        for name, storage in finder.list(None)
    ]
    for folder in map(Path, settings.LOCALE_PATHS):
        files += [(str(each.relative_to(folder)), each) for each in folder.glob("*/*/djangojs.mo")]
    digest = hashlib.sha256(django.__version__.encode())
    for name, path in sorted(files):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


@cache
def engine_versions() -> dict[str, str]:
    """Nothing, unless the phones' engine is wanted and was built from these very rules."""
    return engine.versions() if settings.PHONE_ENGINE else {}


@require_safe
def engine_file(request: HttpRequest, version: str, name: str) -> FileResponse:
    """Each has its own version, so that an upgrade does not cost a phone the whole engine again."""
    if engine_versions().get(name) != version:
        raise Http404
    headers = {"Content-Encoding": "gzip", "Cache-Control": _FOR_GOOD}
    content_type = _ENGINE_TYPES.get(Path(name).suffix, "application/octet-stream")
    packed = (engine.BUILT / f"{name}.gz").open("rb")
    return FileResponse(packed, content_type=content_type, filename=name, headers=headers)


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}{version()}/{filepath_to_uri(name)}"


@cached({}, key=lambda content, name: hashlib.sha256(content).digest())
def _packed(content: bytes, name: str) -> bytes:
    """Comments and types are a third of a script. Other packages' files come packed already."""
    is_loose = name.startswith("words/") or (_OWN / name).is_file()
    shrink = _SHRINKERS.get(Path(name).suffix) if is_loose else None
    return compress_string(shrink(content) if shrink else content)


def _compress(response: HttpResponse, name: str) -> None:
    """As GZipMiddleware would, but once for each file, and unpadded, since none holds a secret."""
    content = b"".join(response)
    if name.endswith(".css"):
        # Together they take one request, and a third less room.
        folder = (_OWN / name).parent
        content = _STYLE_IMPORT.sub(lambda part: (folder / part[1].decode()).read_bytes(), content)
    content = _packed(content, name)
    if isinstance(response, StreamingHttpResponse):
        response.streaming_content = [content]
    else:
        response.content = content
    response["Content-Encoding"], response["Content-Length"] = "gzip", len(content)
    if etag := response.get("ETag"):
        response["ETag"] = f"W/{etag}"
    patch_vary_headers(response, ["Accept-Encoding"])


def serve_static_files(get_response: View) -> View:
    """A page of another release asks with another hash, or none. It gets today's file, for once."""
    whitenoise: View = WhiteNoiseMiddleware(get_response)
    current = version()

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(settings.STATIC_URL):
            return get_response(request)
        if hashed := _HASHED.fullmatch(request.path_info):
            request.path_info = settings.STATIC_URL + hashed[2]
        # Compressing makes an ETag weak, and WhiteNoise knows only its own strong one.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        response = whitenoise(request)
        if response.status_code == 304:
            # WhiteNoise's is a stream, to which GZipMiddleware would give a body.
            response = HttpResponseNotModified(headers=response.headers)
        is_current = hashed and hashed[1] == current and response.status_code < 400
        response["Cache-Control"] = _FOR_GOOD if is_current else "no-cache"
        takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        if takes_gzip and request.method == "GET" and response.status_code == 200:
            _compress(response, request.path_info.removeprefix(settings.STATIC_URL))
        return response

    return middleware
