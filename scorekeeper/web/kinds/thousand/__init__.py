"""Thousand's entry form and sheet."""
