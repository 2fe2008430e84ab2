"""Pieces of English that the chat adapters released, and that are now parts of whole messages."""

BAD_PROXY = "Recess cannot use the proxy in {}_PROXY. Write it like http://proxy.example:8080."
HOW_TO_REINSTALL = "open the app at api.slack.com/apps and reinstall it under Install App"
