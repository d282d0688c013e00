"""Cards, money, chips, chance, files and errors: what everything else is made of."""
