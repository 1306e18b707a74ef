"""A seeded workspace of mixed Chinese and English, of any size.

`python benchmarks/workspaces.py FOLDER [SCALE]` writes one. Words follow Zipf's law, as real text does.
"""

import json
import random
import sys
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

EXAMPLE = Path(__file__).parent.parent / "examples" / "harbor"
TODAY = date(2026, 11, 8)
NOW = f"{TODAY}T20:00"
HANDBOOK_CHARS, SECTIONS, DIARIES, ENTRIES = 190_000, 110, 1_000, 200
EMOTIONS = ["踏实", "好奇", "着急", "轻快", "犹豫"]

_HAN = (
    "服务端口数据备份部署配置日志缓存索引查询网络代理证书权限账户订单退款票价班次码头车道乘客打印终端升级回滚"
    "监控告警队列任务脚本目录文件版本分支合并测试构建发布迁移恢复同步导入出格式编解时间区超重试连接断开启动停止"
    "内磁盘容量阈值规则模板报表统计核对清理归档标签搜排序分页接签名密钥令牌会话登录注册通知短信邮件图片视频音"
)
_SYLLABLES = [a + b for a in [*"bcdfglmnprstv", "st", "tr", "pl"] for b in [*"aeiou", "ar", "en", "ing"]]
_ENGLISH_GLUE = [
    "the",
    "a",
    "of",
    "to",
    "and",
    "in",
    "is",
    "for",
    "with",
    "on",
    "after",
    "when",
    "it",
    "that",
]
_CHINESE_GLUE = [*"的了在是和把要不就也", "之后", "因为"]


class Writer:
    def __init__(self, seed=1):
        self.random = random.Random(seed)
        pick = self.random.choices
        self.english = list(dict.fromkeys("".join(pick(_SYLLABLES, k=2 + n % 2)) for n in range(6000)))
        self.chinese = list(dict.fromkeys("".join(pick(_HAN, k=2)) for _ in range(6000)))
        self._weights = list(accumulate(1 / (rank + 8) for rank in range(4000)))

    def words(self, count, chinese):
        known = self.chinese if chinese else self.english
        return self.random.choices(known[:4000], cum_weights=self._weights, k=count)

    def sentence(self):
        chance, chinese = self.random.random, self.random.random() < 0.55
        words = []
        for word in self.words(self.random.randint(4, 10), chinese):
            words += [word, self.random.choice(_CHINESE_GLUE if chinese else _ENGLISH_GLUE)][
                : 1 + (chance() < 0.5)
            ]
        if chance() < 0.15:
            words.append(f" `src/{self.words(1, False)[0]}.py:{self.random.randint(1, 900)}` ")
        return "".join(words).strip() + "。" if chinese else " ".join(words).strip().capitalize() + "."

    def title(self):
        chinese = self.random.random() < 0.6
        return ("" if chinese else " ").join(self.words(self.random.randint(2, 4), chinese))

    def block(self):
        kind, count = self.random.random(), self.random.randint(2, 6)
        if kind < 0.4:
            return "\n".join(f"- {self.sentence()}" for _ in range(count))
        if kind < 0.55:
            rows = (
                f"| {self.title()} | {self.random.randint(1024, 9999)} | {self.sentence()} |"
                for _ in range(count)
            )
            return "\n".join(["| Name | Port | Note |", "|---|---|---|", *rows])
        if kind < 0.65:
            return "\n".join(
                ["```sh", *(" ".join(["git", *self.words(4, False)]) for _ in range(count)), "```"]
            )
        return " ".join(self.sentence() for _ in range(count))

    def handbook(self, scale):
        parts, size = ["# Handbook"], 0
        for index in range(SECTIONS * scale):
            chapter, card = divmod(index, 11)
            parts.append(f"### {chapter}.{card} {self.title()}" if card else f"## {chapter}. {self.title()}")
            size += len(parts[-1]) + 2
            while size < HANDBOOK_CHARS * (index + 1) // SECTIONS:
                parts.append(self.block())
                size += len(parts[-1]) + 2
        return "\n\n".join(parts) + "\n"

    def diary(self, day):
        parts = [f"# {day}", "## 今天（19:00 更新）", self.sentence()]
        for hour in sorted(self.random.sample(range(8, 19), 3)):
            parts += [f"## {hour:02}:30 {self.title()}", f"情绪：{self.random.choice(EMOTIONS)}"]
            parts += [f"{self.sentence()} {self.sentence()}", f"岔路：{self.sentence()}"]
        return "\n\n".join(parts) + "\n"

    def entry(self, name, kind, number):
        return (
            f"---\nid: {name}\ntype: {kind}\nscope: workspace:bench\nkey: {name}\ntopic: Topic {number % 12}\n"
            f"tags: [{', '.join(self.words(2, False))}]\nstatus: active\ndate: {TODAY - timedelta(number % 300)}\n"
            "source: bench\nsupersedes: []\nsuperseded_by: null\nverify_when: null\n---\n\n"
            f"## 结论\n{self.sentence()}\n\n## 理由\n{self.sentence()}\n"
        )


def write_workspace(root, scale=1, notebook=".ofttold"):
    """Returns the `Writer`, whose words make queries."""
    writer = Writer()
    anchors = "".join(
        f"- **{writer.title()}** → `{TODAY - timedelta(n)}` 起｜{writer.sentence()}\n" for n in range(12)
    )
    files = {
        "MEMO.md": writer.handbook(scale),
        f"{notebook}/memory.md": f"## 常被提起\n\n{anchors}\n## 待办\n\n- [ ] {TODAY} 起 ｜ {writer.title()}\n",
        f"{notebook}/relationship.md": "## 情绪词表\n\n" + "".join(f"- `{word}`\n" for word in EMOTIONS),
        "memory/memory.config.json": json.dumps(
            {"version": 1, "scope": "workspace:bench", "injectBudget": 3072}
        ),
        "memory/.gitignore": "index.md\n",
    }
    for day in (TODAY - timedelta(back) for back in range(DIARIES * scale)):
        files[f"{notebook}/diary/journal/{day}.md"] = writer.diary(day)
    for number in range(ENTRIES * scale):
        folder, kind = [("facts", "fact"), ("decisions", "decision"), ("facts", "fact"), ("inbox", "fact")][
            number % 4
        ]
        files[f"memory/{folder}/entry-{number}.md"] = writer.entry(f"entry-{number}", kind, number)
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode())
    (root / ".git").mkdir(exist_ok=True)
    return writer


if __name__ == "__main__":
    write_workspace(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1)
