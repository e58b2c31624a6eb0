"""``make bench``: each figure beside its target. Name parts to run only those."""

import subprocess
import sys
import tempfile
from pathlib import Path

from . import extraction, generation_speed, growth, published_crate, tool_speed


def codecs(folder):
    subprocess.run([sys.executable, "-m", f"{__package__}.codec_speed"], check=True)


PARTS = {
    "codecs": codecs,
    "generation": generation_speed.main,
    "growth": growth.main,
    "tools": tool_speed.main,
    "crate": published_crate.main,
    "extraction": extraction.main,
}

for part in sys.argv[1:] or PARTS:
    print(f"\n{part.title()}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        PARTS[part](Path(name))
