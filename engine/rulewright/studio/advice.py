"""The lab's advice names the options of commands. Here it names the controls of the studio."""

_IN_THE_STUDIO = {
    "leave out --games": "leave ‘Games for each’ empty",
    "More --games": "A greater number in ‘Games for each’",
    "--effort usual": "‘At most about’ set to ‘A minute’",
    "--effort thorough": "‘At most about’ set to ‘Ten minutes’",
    "Raise --max-moves, or add a rule": "Add a rule",
    "add --trainings 6": "leave ‘Games for each’ empty",
    "'rulewright check' names": "The list below the rules names",
    "&#39;rulewright check&#39; names": "The list below the rules names",
}
_IN_A_REVIEW = {
    "--effort usual": "‘Effort’ set to ‘Usual’",
    "--effort thorough": "‘Effort’ set to ‘Thorough’",
    " To change it anyway, give an aim.": "",
}


def for_the_studio(text: str) -> str:
    """The text is a sentence, or a whole report."""
    return _reworded(text, _IN_THE_STUDIO)


def for_a_review(text: str) -> str:
    return for_the_studio(_reworded(text, _IN_A_REVIEW))


def _reworded(text: str, words: dict[str, str]) -> str:
    for advice, instead in words.items():
        text = text.replace(advice, instead)
    return text
