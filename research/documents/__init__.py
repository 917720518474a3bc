"""Research on documents, in four phases: map, extract evidence, cross-reference, synthesise."""
