"""The REST API. `app` assembles it, `guard` admits requests, and the others hold the routes by subject."""
