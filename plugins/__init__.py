"""The plugins that ship with Rulewright. They use the public API only, and are found by their entry points."""
