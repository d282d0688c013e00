"""The one renderer: it draws any TableView."""
