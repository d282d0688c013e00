"""What happens next in a sitting, and what the window is to show meanwhile."""
