"""What names are made of. Python's word class lacks the vowel signs and accents that Hindi, Thai and others need."""

import unicodedata

_BLOCKS = (range(0x300, 0x1E00), range(0x3099, 0x309B), range(0xA800, 0xAC00))
MARKS = "".join(chr(code) for block in _BLOCKS for code in block if unicodedata.category(chr(code)) in ("Mn", "Mc"))
LETTER = rf"[\w{MARKS}]"
NO_LETTER = rf"[^\w{MARKS}]"
WORD = rf"{LETTER}+"
NAME = rf"[^\W\d]{LETTER}*"
