"""Compiling, threads, progress and memory."""
