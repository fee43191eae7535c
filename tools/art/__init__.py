"""Helpers that generate the games' pictures, sounds and music."""
