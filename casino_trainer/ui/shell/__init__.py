"""The window itself: starting it, who is signed in, and what its screens share."""
