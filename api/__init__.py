"""The doors. They translate, and hold no logic."""
