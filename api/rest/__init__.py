"""The REST API. `guard` admits a request, `routes` derives most routes, and the rest are written by hand."""
