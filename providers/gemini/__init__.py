"""Gemini, through google-genai: paced, retried, validated, priced and recorded."""
