"""Rulewright: board games whose rules are data."""

from pathlib import Path

from rulewright.version import __version__

# In a checkout, rulesets/, schemas/ and plugins/ lie at the root; in a wheel, inside the package.
_package = Path(__file__).parent
if not (_package / "schemas").is_dir():
    __path__.append(str(_package.parent.parent))

__all__ = ["__version__"]
