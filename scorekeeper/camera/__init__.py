"""From a camera's frames to the game's events."""
