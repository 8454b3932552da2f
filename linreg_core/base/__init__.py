"""Shared vocabulary: progress, settings, numbers and translated text."""
