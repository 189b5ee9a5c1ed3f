"""Evaluates Python configs for jlit, which runs the tests itself.

Every run of a Python suite waits for this code, so modules import only what they use at once.
"""
