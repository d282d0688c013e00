"""Teaching: the lessons of each game, their examples, and the flow that plays them."""
