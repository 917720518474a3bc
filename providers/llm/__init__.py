"""Language models, through one client: paced, retried, validated, priced and recorded.

Gemini is the default.
"""
