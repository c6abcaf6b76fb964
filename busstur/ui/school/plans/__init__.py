"""The lesson plans and the three weeks, and how a teacher adapts a lesson."""
