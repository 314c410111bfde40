"""A game as one page that plays in a browser, and a pack as a site of such pages."""

from rulewright.web.pack_zip import is_a_pack
from rulewright.web.page import game_page
from rulewright.web.site import write_site

__all__ = ["game_page", "is_a_pack", "write_site"]
