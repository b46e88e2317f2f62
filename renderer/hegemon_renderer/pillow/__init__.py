"""Paints scenes with Pillow."""
