"""What an operator sets and watches: settings, storage, logs, health and metrics."""
