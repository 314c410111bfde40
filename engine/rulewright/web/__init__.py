"""A game as one page that plays in a browser, and a pack as a site of such pages."""

from rulewright.web.page import game_page

__all__ = ["game_page"]
