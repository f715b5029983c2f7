"""The columns of the page, and the lists that lead to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from html import escape

from ...ir import Diagnostic
from .listing import Listing

# The words by which a line of a verdict is known, and its CSS class.
_DOUBTS = {"results differ": "different", "not checked": "unchecked"}


def _doubt(line: str) -> str:
    return next((kind for words, kind in _DOUBTS.items() if f": {words}: " in line), "")


class Column:
    def __init__(self, title: str, listing: Listing | None) -> None:
        self.title = title
        self.listing = listing  # None if the pass changed nothing.
        self.seconds: float | None = None
        self.rewrites: Counter[str] = Counter()
        self.verdicts: list[str] = []
        self.error: Diagnostic | None = None

    @property
    def classes(self) -> str:
        holds = {
            "empty": self.listing is None,
            "failed": self.error is not None,
            "unchecked": "unchecked" in map(_doubt, self.verdicts),
        }
        return " ".join(name for name, is_so in holds.items() if is_so)

    @property
    def complaint(self) -> str:
        error = self.error
        return "" if error is None else str(error).removeprefix("<unknown>:0: ")

    def html(self) -> str:
        listing = self.listing
        erased = " ".join(map(str, listing.erased if listing else ()))
        start = f'<section class="{self.classes}" data-erased="{erased}">'
        body = listing.html() if listing else ""
        return f"{start}<header>{self._header()}</header>{body}</section>\n"

    def _header(self) -> str:
        facts = [] if self.seconds is None else [f"{self.seconds * 1000:.1f} ms"]
        if not self.error:
            facts.append(self.listing.summary if self.listing else "no change")
        parts = [f"<h2>{escape(self.title)}</h2><p>{' · '.join(facts)}</p>"]
        if self.error:
            parts.append(f'<p class="error">{escape(self.complaint)}</p>')
        for line in self.verdicts:
            classes = f"verdict {_doubt(line)}".rstrip()
            parts.append(f'<p class="{classes}">{escape(line)}</p>')
        if total := self.rewrites.total():
            rows = [f"<li>{n} {escape(name)}</li>" for name, n in self.rewrites.most_common()]
            summary = f"<summary>{total} rewrite{'s' * (total > 1)}</summary>"
            parts.append(f"<details>{summary}<ul>{''.join(rows)}</ul></details>")
        if self.listing and self.listing.classes:
            parts.append('<button class="next">next change</button>')
        return "".join(parts)


def body_of(columns: Sequence[Column]) -> str:
    """The failures, the list of passes, and the columns."""

    def link(number: int, text: str, classes: str = "") -> str:
        return f'<li><button class="{classes}" data-to="{number}">{escape(text)}</button></li>'

    failures = [link(n, f"{c.title}: {c.complaint}") for n, c in enumerate(columns) if c.error]
    passes = [link(n, column.title, column.classes) for n, column in enumerate(columns)]
    return (
        f'<ul class="failures">{"".join(failures)}</ul>\n'
        f'<ol class="passes">{"".join(passes)}</ol>\n'
        f"<main>\n{''.join(column.html() for column in columns)}</main>"
    )
