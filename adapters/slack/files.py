"""Fetch the files that people upload, and send them files of their own."""

from collections.abc import Sequence
from functools import partial

from aiohttp import ClientResponse
from yarl import URL

from adapters.chat import MAX_UPLOAD_BYTES, ChannelGone, ChatError, File, NotAllowed, Upload
from adapters.slack.api import Api, Json
from engine.messages import msg

MAX_REDIRECTS = 3

_TOO_BIG = msg("That file is over {size} MB. Split it into smaller ones.", size=MAX_UPLOAD_BYTES // 2**20)
_NOT_AT_SLACK = msg("That file is not kept by Slack. Save it to your device, then upload it from there.")
_NO_DIRECT_MESSAGE = msg(
    "Slack will not let me send you a direct message. If you are a guest from another workspace, "
    "ask a teacher from this one to fetch the file."
)
_REFUSED = msg(
    "Slack would not give me that file. Upload it again. If that fails, ask an admin to check that "
    "I have the files:read scope, then open the app at api.slack.com/apps and reinstall it under "
    "Install App."
)


def as_upload(api: Api, file: Json) -> Upload:
    return Upload(file.get("name") or "file", file.get("size", 0), partial(_download, api, file))


async def send_privately(api: Api, user: str, files: Sequence[File]) -> None:
    """Send files as a direct message, since a whole channel can read what is shared in it."""
    try:
        channel = (await api.call(api.web.conversations_open(users=user)))["channel"]["id"]
        await share(api, channel, files)
    except ChannelGone:
        raise NotAllowed(_NO_DIRECT_MESSAGE) from None


async def share(api: Api, channel: str, files: Sequence[File]) -> list[str]:
    """Upload files to a channel, and give their ids."""
    uploads = [{"filename": file.name, "title": file.name, "file": file.content} for file in files]
    answer = await api.call(api.web.files_upload_v2(channel=channel, file_uploads=uploads))
    return [file["id"] for file in answer["files"]]


async def _download(api: Api, file: Json) -> bytes:
    if file.get("size", 0) > MAX_UPLOAD_BYTES:
        raise ChatError(_TOO_BIG)
    url = URL(file.get("url_private_download") or file.get("url_private") or "")
    headers = {"Authorization": f"Bearer {api.web.token}"}
    for _ in range(MAX_REDIRECTS + 1):
        if not _may_see_token(url, URL(api.web.base_url)):
            raise ChatError(_NOT_AT_SLACK)
        with api.translating():
            async with api.http.get(
                url, headers=headers, allow_redirects=False, proxy=api.web.proxy
            ) as response:
                api.check_status(response)
                if "Location" not in response.headers:
                    return await _read(response, file)
                url = url.join(URL(response.headers["Location"]))
    raise NotAllowed(_REFUSED)


def _may_see_token(url: URL, api: URL) -> bool:
    """Say whether an address is Slack's own. A file's address is in the payload, and could lead anywhere."""
    if not url.absolute:
        return False
    is_slack = url.scheme == "https" and (url.host or "").endswith(".slack.com")
    return is_slack or url.origin() == api.origin()


async def _read(response: ClientResponse, file: Json) -> bytes:
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        if len(content) > MAX_UPLOAD_BYTES:
            raise ChatError(_TOO_BIG)
    # Slack's way of refusing is often its sign-in page, with a status of 200.
    sign_in_page = response.content_type == "text/html" and len(content) != file.get("size")
    if response.status != 200 or sign_in_page:
        raise NotAllowed(_REFUSED)
    return bytes(content)
