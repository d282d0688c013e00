"""Tables, charts and documents."""
