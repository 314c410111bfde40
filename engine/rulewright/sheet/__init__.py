"""A game's rule sheet, as Markdown, HTML, or a PDF with parts to cut out."""

from rulewright.sheet.document import Sheet, rule_sheet

__all__ = ["Sheet", "rule_sheet"]
