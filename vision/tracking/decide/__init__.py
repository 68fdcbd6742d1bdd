"""Turns observations into sightings."""
