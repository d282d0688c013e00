"""The mock audition: whole rounds with no help, and a scorecard at the end."""
