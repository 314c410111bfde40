"""The small language of bit sets and whole numbers that all rules are lowered to. It knows no game word."""
