"""A report as JUnit XML: one test case for each type."""

from __future__ import annotations

from xml.etree import ElementTree

from ...runtime.errors import printable
from ..report import Report


def junit_xml(report: Report, repeat: str) -> str:
    """``repeat`` is the command that runs the gate again."""
    suite = ElementTree.Element("testsuite", name="serdewire conform")

    def add(name: str, outcome: str = "", message: str = "", *lines: str) -> None:
        case = ElementTree.SubElement(
            suite, "testcase", classname="serdewire.conform", name=printable(name)
        )
        if outcome:
            element = ElementTree.SubElement(case, outcome, message=printable(message))
            element.text = "\n".join(map(printable, lines))

    tried = dict.fromkeys([*report.cases, *(m.type for m in report.mismatches)])
    for name in tried:
        found = [mismatch for mismatch in report.mismatches if mismatch.type == name]
        lines = [line for mismatch in found for line in mismatch.describe(repeat)]
        add(name, "failure" if found else "", lines[0] if found else "", *lines)
    for problem in report.problems:
        add(problem, "failure", problem)
    for message in report.refused_messages:
        add(message, "skipped", "the testee refuses this real message")
    skipped = dict.fromkeys(report.unmapped, "no Rust mapping") | report.unchecked
    for name, reason in skipped.items():
        if name not in tried:
            add(name, "skipped", reason)
    faults = [line for fault in report.crate_faults for line in fault.describe(repeat)]
    if faults:
        output = ElementTree.SubElement(suite, "system-out")
        output.text = "\n".join(map(printable, faults))
    counted = {"tests": "testcase", "failures": "*/failure", "skipped": "*/skipped"}
    for key, path in counted.items():
        suite.set(key, str(len(suite.findall(path))))
    suite.set("errors", "0")
    root = ElementTree.Element("testsuites", suite.attrib)
    root.append(suite)
    ElementTree.indent(root)
    text = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
