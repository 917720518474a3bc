"""E-mail, Slack, Teams, webhooks, ntfy and WhatsApp, through apprise."""
