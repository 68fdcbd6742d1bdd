"""Turns frames into observations."""
