"""From a request to the handler of its command. It knows no feature."""
