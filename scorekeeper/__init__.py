"""The referee, the journal and the dashboard."""
