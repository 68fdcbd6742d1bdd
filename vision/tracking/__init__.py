"""Follows a table from frame to frame. Time comes from the frames, never from the clock."""
