"""Reading: from YAML to a merged, validated Ruleset in which every value knows where it was written."""

from rulewright.reading.locating import Library, bundled
from rulewright.reading.params import show_value
from rulewright.reading.reader import read, read_text, with_params
from rulewright.reading.ruleset import Param, ParamValue, Ruleset
from rulewright.reading.schema import schema_text

__all__ = [
    "Library",
    "Param",
    "ParamValue",
    "Ruleset",
    "bundled",
    "read",
    "read_text",
    "schema_text",
    "show_value",
    "with_params",
]
