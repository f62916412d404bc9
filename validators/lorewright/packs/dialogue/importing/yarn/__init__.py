"""Reads Yarn Spinner scripts."""
