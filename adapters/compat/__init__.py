"""The adapters' released names that have since moved or changed. New code never uses one."""

from engine.aliases import Aliases

ALIASES = Aliases(
    gone={
        # The browser room
        # Discord and Slack
        # Question files and storage
    },
    moved_out={
        # The browser room
        # Discord and Slack
        # Question files and storage
    },
    names={
        # The browser room
        # Discord and Slack
        # Question files and storage
    },
    members={
        # The browser room
        # Discord and Slack
        # Question files and storage
    },
)
