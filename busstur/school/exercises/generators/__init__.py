"""One module a topic. Its `LEVELS` lists the kinds of exercise at each level."""
