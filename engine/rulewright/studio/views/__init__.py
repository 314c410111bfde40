"""The studio's pages. They show what a Bench holds, and pass on what the user does."""
