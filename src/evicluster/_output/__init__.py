"""Clusterings and records to files."""
