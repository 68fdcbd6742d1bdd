"""Failures that a person can do something about. Each message is one line that names the cause."""


class StorageError(Exception):
    """The data folder cannot be used, or something could not be saved."""


class ServeError(Exception):
    """The dashboard cannot be served."""
