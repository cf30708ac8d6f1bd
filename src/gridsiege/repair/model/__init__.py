"""Ask a language model for a fix, and hold its reply to the same tests as our own edits."""
