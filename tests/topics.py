"""Memory as Claude Code and OpenClaw keep it, and findings with their fixes."""

from memo_lsp.checks import check_all
from memo_lsp.operations.calling import now
from memo_lsp.operations.checking import scope_of
from memo_lsp.operations.table import Context

INDEX = "memory/MEMORY.md"


def topic(name, description="What it is about", body="Some text.\n", more=""):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n\n{body}"


def write_topics(project, **bodies):
    """Files in `memory/`, all of them listed in its index."""
    project.write(INDEX, "".join(f"- [{stem}]({stem}.md)\n" for stem in bodies))
    for stem, body in bodies.items():
        project.write(f"memory/{stem}.md", body)


def write_daily(project, index="# Memory\n", day="# Today\n"):
    project.write("MEMORY.md", index)
    project.write("memory/2026-11-08.md", day)


def found(project, code):
    """The findings with this code, whole, and in past diaries too."""
    project.workspace.refresh()
    findings = check_all(scope_of(Context(project.workspace, now())), thorough=True)
    return [finding for finding in findings if finding.code == code]


def marked(project, code):
    """The text under each finding with this code, as far as its first line goes."""
    spans = [(finding.path, finding.span) for finding in found(project, code)]
    return [
        project.workspace.memory.document(path).lines[line][start : end if line == end_line else None]
        for path, (line, start, end_line, end) in spans
    ]


def take(project, fix):
    """Carry out a fix as an editor would."""
    if fix.command:
        return project.call(fix.command.name, **fix.command.arguments)
    return project.write(fix.path, project.workspace.memory.document(fix.path).text.apply(fix.edits).source)
