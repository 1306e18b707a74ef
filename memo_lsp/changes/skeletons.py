"""The files that a new memory starts with. Guidance stands in quotes and comments, which are no memory."""

from __future__ import annotations

import json
from datetime import date

from ..index.store import CONFIG, INDEX, JOURNAL
from ..index.store.config import DEFAULT_BUDGET
from ..index.store.entry import FOLDERS
from .notebook.tiers import COLD, HOT, WARM
from .store.listings import JOURNAL_START

HANDBOOK = """\
# Handbook

> What an agent should be able to look up. It reads one section at a time, so keep each to one subject.

## 0. Quick facts

### 0.1 Machine

### 0.2 Ports

### 0.3 Interpreters

### 0.4 Directories

### 0.5 Commands

## 1. Traps

## 3. Projects

### 3.1 This project

> One card for each project, numbered 3.1, 3.2 and so on. A line that starts `Aliases:` gives it more names.

## 5. Playbooks

**P1 Add to this handbook** — find the section with `memo_search`, then add to it with `memo_append`.

## 6. Status
"""

# The headings are in the spelling that upstream reads.
NOTEBOOK = {
    "memory.md": """\
# Memory

## 常被提起

> Anchors: standing facts, one to a line. Those that the diary stops mentioning sink out of view.

## 我是谁

> Who I am here. Always in view.

## 硬约定

> Hard rules. Always in view, and first.

## 待办

> Tasks.
""",
    "index.md": f"# Diary index\n\n> One line a day, to find that day again.\n\n{HOT}\n\n{WARM}\n\n{COLD}\n",
    "relationship.md": """\
# Relationship

## 我是谁

## 情绪缓存区

- **现在**：`（未填）`

## 情绪词表

> The words that a diary may use for an emotion, in any language. Add words, but keep those already used.

- `平静` — calm: nothing is pressing
- `踏实` — sure: it was checked, and it holds
- `好奇` — curious: something new turned up
- `烦` — annoyed: the same obstacle again

## 情绪记忆
""",
    "detours.md": """\
# Detours

> A heading for each kind of mistake that has been made twice, and how to see it coming.
""",
    "snippets.md": "# Snippets\n\n> One-line scenes under a heading for each day, to write up in the diary.\n",
    "diary/journal/README.md": """\
# The diary

One file a day, named `YYYY-MM-DD.md`. The summary comes first, and is rewritten when a section is added.

```markdown
## 今天（17:40 更新）

What the day came to.

## 15:30 What happened

情绪：踏实

The account itself.

岔路：What I believed, and what proved true.
```
""",
    "diary/letter/README.md": """\
# Letters

Free-form letters, named `YYYY-MM-DD.md`. They are searched, and never checked.
""",
}

_STORE_README = """\
# Project memory

One conclusion to a file. Agents write only to `inbox/`, and a person decides what stands.

| Folder | Holds | Agents are told |
|---|---|---|
| `inbox/` | candidates | no |
| `facts/` | what was observed | yes |
| `decisions/` | what was chosen | yes |
| `archive/` | what no longer holds | no, but they can search it |

Run `memo-lsp review` to go through the inbox.
"""


def store_files(scope: str, today: date) -> dict[str, str]:
    """Teams share a store through git, so its generated index is ignored and its journal merges by union."""
    config = {"version": 1, "scope": scope, "injectBudget": DEFAULT_BUDGET, "createdAt": str(today)}
    return {
        CONFIG: json.dumps(config, indent=2, ensure_ascii=False) + "\n",
        "README.md": _STORE_README,
        JOURNAL: JOURNAL_START,
        ".gitignore": f"{INDEX}\n!*/{INDEX}\n",  # but not an entry of that name
        ".gitattributes": f"{JOURNAL} merge=union\n",
        # Git drops an empty folder, and takes one that a branch has emptied for one that was renamed.
        **{f"{folder}/.gitkeep": "" for folder in FOLDERS},
    }
