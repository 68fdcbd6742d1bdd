"""The table as it is played at: its one writer, and the camera that reports to it."""
