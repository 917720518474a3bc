"""Several vendors' models on one question, merged with attribution and checked against the documents."""
