"""The rules of UNO as pure functions over immutable values. Standard library only."""
