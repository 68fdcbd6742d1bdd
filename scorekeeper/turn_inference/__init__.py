"""Who played and who drew, from where their arms come from."""
