"""The schemas' version, as the version of a Python distribution (PEP 440)."""

from __future__ import annotations

import re

from packaging.version import InvalidVersion, Version

_SEMVER = re.compile(
    r"[vV]?(?P<release>[0-9]+(?:\.[0-9]+)+)(?:-(?P<pre>[^+]+))?(?:\+(?P<build>.+))?"
)
_DATE = re.compile(r"[0-9]{4}(-[0-9]{2}){1,2}")


def python_version(version: str) -> tuple[str, bool]:
    """Return a version that pip takes, and whether it means the same as ``version``."""
    if _DATE.fullmatch(version):
        return str(Version(version.replace("-", "."))), True
    semver = _SEMVER.fullmatch(version)
    if semver is None:
        parsed = _parsed(version)
        return (str(parsed), True) if parsed else (f"0{_local(version)}", False)
    release, pre, build = semver["release"], semver["pre"], semver["build"] or ""
    parsed = _parsed(release + (f"-{pre}" if pre else "") + _local(build))
    # In SemVer 1.0.0-1 comes before 1.0.0, but PEP 440 reads it as coming after.
    if parsed and not parsed.is_postrelease:
        return str(parsed), True
    return f"{release}.dev0{_local(f'{pre}.{build}')}", False


def _parsed(text: str) -> Version | None:
    try:
        return Version(text)
    except InvalidVersion:
        return None


def _local(text: str) -> str:
    """Return the letters and digits of a text as a local version label."""
    words = re.findall(r"[A-Za-z0-9]+", text)
    return "+" + ".".join(words).lower() if words else ""
