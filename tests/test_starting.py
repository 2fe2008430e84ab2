"""A bot that is only starting loads nothing that it may never need."""

import subprocess
import sys

START = """
import sys
import adapters.discord.chat, adapters.slack, bot.app, bot.cli
from adapters import languages
from adapters.discord.commands import describe
from bot.features import build_catalogue

catalogue = build_catalogue()
describe(catalogue.commands, catalogue.groups)
print(languages._read.cache_info().currsize, *sys.modules)
"""
HEAVY = {
    *("PIL", "asyncpg", "fsrs", "jinja2", "mpmath", "numpy", "rapidfuzz", "segno", "xlsxwriter", "ziamath"),
    *("yaml", "adapters.question_files.recognise", "adapters.question_files.sheets"),
}


def test_no_heavy_library_file_reader_or_whole_language_is_loaded():
    started = subprocess.run([sys.executable, "-c", START], capture_output=True, text=True, check=True)
    languages, *modules = started.stdout.split()
    assert (languages, HEAVY & set(modules)) == ("0", set())
