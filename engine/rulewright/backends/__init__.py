"""The two ways to run a core program. Neither knows a game word."""
