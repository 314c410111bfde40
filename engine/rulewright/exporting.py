"""Lets a result show itself, though the report lies a layer above the lab that makes results."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from types import ModuleType
from typing import ClassVar


class Exportable:
    _writers: ClassVar[Callable[[], ModuleType]]  # `rulewright/__init__.py` hands these in

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        return str(Exportable._writers().to_html(self))

    def to_csv(self) -> str:
        """A row for each variant, level and metric. It starts with a byte order mark, so save it as UTF-8."""
        return str(Exportable._writers().to_csv(self))

    def _repr_html_(self) -> str:
        """In a frame, so that the page's style and the notebook's leave each other alone."""
        looks = 'title="Report" style="width:100%;height:44rem;border:0"'
        return f'<iframe {looks} sandbox="allow-scripts allow-downloads" srcdoc="{escape(self.to_html())}"></iframe>'
