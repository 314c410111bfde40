from rulewright.cli import options
from rulewright.cli.app import PLAYING, app
from rulewright.cli.output import emit, say, show_problems, table


@app.command("list", rich_help_panel=PLAYING)
def list_(as_json: options.Json = False) -> None:
    """List the bundled rulesets, and those that you have added."""
    from rulewright.authoring.listing import list_rulesets

    rows, warnings = list_rulesets()
    show_problems(warnings)
    if as_json:
        return emit(rows)
    headings = ("name", "title", "author", "licence", "source")
    listing = table(*headings)
    for row in rows:
        listing.add_row(*(str(row[key]) for key in headings))
    say(listing)
