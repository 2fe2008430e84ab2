"""Announcements that a teacher writes now and the bot posts later."""
