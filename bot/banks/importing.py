"""Reading a teacher's file, without holding up the games that are going on."""

import asyncio
from functools import partial
from weakref import WeakKeyDictionary

from adapters import question_files
from adapters.chat import ChatError, Upload
from adapters.question_files import MAX_BYTES, Ask, Keys, Reading, UnreadableFile
from adapters.question_files.limits import MEGABYTE, SPLIT_IT
from adapters.worker import TooMuch, run_apart
from engine.messages import msg, sentences
from engine.refusals import BadInput

READING_SECONDS = 60
SMALL_BYTES = 32 * 1024  # read sooner than a process starts
_ZIP = b"PK"  # which may hold far more than its size says

# A handler runs again after a conflict. Each reading lasts as long as its request's upload does.
_readings: WeakKeyDictionary[object, Reading] = WeakKeyDictionary()


async def read_upload(upload: Upload, ask: Ask | None, keys: Keys | None) -> Reading:
    if upload.read not in _readings:
        _readings[upload.read] = await _read(upload, ask, keys)
    return _readings[upload.read]


async def _read(upload: Upload, ask: Ask | None, keys: Keys | None) -> Reading:
    if upload.size > MAX_BYTES:
        raise BadInput(
            sentences(msg("That file is larger than {most} MB.", most=MAX_BYTES // MEGABYTE), SPLIT_IT)
        )
    try:
        data = await upload.read()
        job = partial(question_files.read, data, upload.name, ask=ask, keys=keys)
        if len(data) <= SMALL_BYTES and not data.startswith(_ZIP):
            return await asyncio.to_thread(job)
        return await run_apart(job, READING_SECONDS)
    except (ChatError, UnreadableFile) as error:
        raise BadInput(sentences(msg("Nothing was imported."), str(error))) from None
    except TooMuch:
        too_slow = msg("Nothing was imported, as that file takes too long to read.")
        raise BadInput(sentences(too_slow, SPLIT_IT)) from None
