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
    headings = [key for key in ("name", "title", "author", "licence", "source") if any(row[key] for row in rows)]
    listing = table(*headings)
    for row in rows:
        listing.add_row(*(str(row[key]) for key in headings), style="red" if row["altered"] else None)
    say(listing)
    for row in rows:
        if row["altered"]:
            say(f"{row['name']} was altered after it was added. 'rulewright update {row['pack']}' restores it.", "red")
