"""Links between findings: AGREES, CONTRADICTS, EXTENDS and QUALIFIES."""
