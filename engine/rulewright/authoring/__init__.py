"""Tools for the author of a ruleset."""
