"""Holds the product to its promise: content that passes `validate` plays, with no crash or hang."""
