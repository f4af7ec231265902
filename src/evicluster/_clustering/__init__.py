"""Distances to a tree, and a tree to clusters."""
