"""What Gemini adds to the local pass. It points at sentences by number, and code checks all that it says."""
