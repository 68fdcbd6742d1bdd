"""Which cards a picture shows, and where."""
