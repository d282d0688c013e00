"""One module a command, each with a click `command`. The context's `obj` is the path of the log."""
