"""A desktop trainer for casino dealers."""
