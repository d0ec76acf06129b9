"""The steps that work on a whole task and its material, with their helpers.

No hook runs them, so these modules alone in `store` may import the layers above it.
"""
