"""Making and running a campaign in a channel: /campaign, /host, the card and the gazette."""
