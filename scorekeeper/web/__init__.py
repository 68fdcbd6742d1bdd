"""The dashboard and its HTTP calls."""
