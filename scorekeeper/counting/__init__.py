"""Counting a round's leftovers: pure values, which belong to the table and to no one screen."""
