"""What every game is built from: acts, phases, wagers, pay tables and views."""
