"""One module a place on the navigation rail, each with a `Screen(desk)`."""
