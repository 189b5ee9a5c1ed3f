"""Evaluates Python configs and test formats for jlit, which runs the scripts itself.

Every run of a Python suite waits for this code, so modules import only what they use at once.
"""
