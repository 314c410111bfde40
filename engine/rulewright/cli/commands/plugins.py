from rulewright.cli import options
from rulewright.cli.app import SHARING, app
from rulewright.cli.output import emit, say, table
from rulewright.hooks import list_plugins


@app.command(rich_help_panel=SHARING)
def plugins(as_json: options.Json = False) -> None:
    """List the installed plugins, which a ruleset can switch on under `plugins`."""
    rows = list_plugins()
    if as_json:
        return emit(rows)
    listing = table("name", "package", "hooks", "options", "about")
    for row in rows:
        package, hooks, settings = f"{row['package']} {row['version']}", row["hooks"], row["options"]
        listing.add_row(row["name"], package, ", ".join(hooks), ", ".join(settings), row["problem"] or row["about"])
    say(listing)
